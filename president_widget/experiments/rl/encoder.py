"""The public way from views to arrays and from actions to moves. It needs only numpy."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ... import checks
from ...game.match_file import format_for
from ...game.view import Bot, View
from ...rules.hooks import mentions
from ...rules.rules import Rules, as_rules
from ..extras import need

if TYPE_CHECKING:
    from .encoding import Encoding, Observation, Policy


class Encoder:
    """Views as arrays and moves as numbers, as in `decisions_table` and `env`.

    `actions` is the name of each action, and `features` the length of an observation. Where the
    moves are too many to number, a move is several actions: its cards, and then "done".
    """

    def __init__(self, rules: Rules | str | None = None) -> None:
        need("numpy", "Encoder")
        self._encoding = _encoding_for(as_rules(rules))
        self.actions: tuple[str, ...] = self._encoding.names
        self.features: int = self._encoding.features

    def encode(self, view: View) -> Observation:
        """A dict of two arrays of int8: "observation" and "action_mask", for a first action."""
        if not isinstance(view, View):
            checks.refuse("What is encoded", "a View, such as game.view(game.turn)", view)
        return self._encoding.observe(view)

    def bot(self, policy: Policy) -> Bot:
        """A bot, from a function that takes such a dict and gives a legal action."""
        from .encoding import PolicyBot

        if not callable(policy):
            checks.refuse("A policy", "a function from an observation to an action", policy)
        return PolicyBot(self._encoding, policy)


def _encoding_for(rules: Rules) -> Encoding:
    """The rules of the first file format have few enough moves to number them all."""
    from .card_by_card import CardByCard
    from .whole_moves import WholeMoves

    asks_more = any({"Give", "Discard", "Lock"} & set(mentions(rule)) for rule in rules.extra)
    is_plain = format_for(rules.replace(titles=Rules().titles, points=Rules().points)) == 1
    return WholeMoves(rules) if is_plain and not asks_more else CardByCard(rules)
