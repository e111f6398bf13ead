"""Advice for a person, from a bot or from a lesson."""

from typing import NamedTuple

from .. import words
from ..game.moves import Move
from ..game.moves.move import shown

# What it is to choose cards, outside the exchange.
_VERBS = {"give": "Give away", "discard": "Discard", "call": "Call a revolution with"}


class Hint(NamedTuple):
    """A `move` for the seat in turn, and the `reason` for it. `str(hint)` says both.

    A lesson's first hint can be a nudge in words, whose `move` is None.
    """

    move: Move | None
    reason: str

    def __str__(self) -> str:
        return _said(self, "Give back")


class _HintInPhase(Hint):
    """Still a pair of a move and a reason."""

    verb: str

    def __str__(self) -> str:
        return _said(self, self.verb)


def in_phase(hint: Hint, phase: str) -> Hint:
    """The same hint, in the words of this phase."""
    if phase not in _VERBS:
        return hint
    worded = _HintInPhase(*hint)
    worded.verb = _VERBS[phase]
    return worded


def _said(hint: Hint, choosing: str) -> str:
    move, reason = hint
    if move is None:
        return reason
    if move.asked:
        return f"Ask for {words.of_rank(1, move.asked)}. {reason}"
    if move.is_pass:
        return f"Pass. {reason}"
    return f"{choosing if move.is_gift else 'Play'} {shown(move)}. {reason}"
