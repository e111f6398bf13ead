"""Views as arrays and moves as numbers, the same in training and at the table."""

from collections.abc import Callable, Iterable
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ... import checks
from ...cards import RANKS, Card, in_order
from ...engine.moves import PASS, Move, ranks_of
from ...engine.moves.listing import every_choice, every_play
from ...engine.view import View
from ...errors import IllegalMove, PresidentError
from ...games.rules import Rules, tables_for, whole_deck
from ...words import name_of

Observation: TypeAlias = dict[str, NDArray[np.int8]]
Policy: TypeAlias = Callable[[Observation], SupportsIndex]


class Encoding:
    """One action for every move that some hand could make under these rules, suits apart."""

    def __init__(self, rules: Rules) -> None:
        deck, tables = in_order(whole_deck(rules)), tables_for(rules)
        sizes = sorted(set(rules.exchange[: rules.players // 2]) - {0})
        gifts = [gift for size in sizes for gift in every_choice(tables, deck, size)]
        self.moves = (PASS, *every_play(tables, deck), *gifts)
        self.players = rules.players
        self.features = 3 * len(RANKS) + 5 * rules.players + 2
        self.highest = len(deck)
        self._actions = {_key(move): action for action, move in enumerate(self.moves)}

    def action(self, move: Move) -> int:
        if _key(move) not in self._actions:
            raise PresidentError(f"The rules that this policy was made for have no move {move}.")
        return self._actions[_key(move)]

    def move(self, view: View, action: object) -> Move:
        """The legal move that an action stands for."""
        if isinstance(action, np.ndarray) and action.shape == ():
            action = action.item()
        number = checks.whole("An action", action, 0, len(self.moves) - 1)
        for move in view.legal_moves:
            if self.action(move) == number:
                return move
        meant = self.moves[number]
        name = " ".join(ranks_of(meant.cards)) or "pass"
        name = f"give back {name}" if meant.is_gift else name
        raise IllegalMove(f"Action {number} ({name}) is not legal now: see the action_mask.")

    def observe(self, view: View) -> Observation:
        if view.rules.players != self.players:
            raise PresidentError(
                f"This policy was made for {self.players} players, not {view.rules.players}."
            )
        seats = [(view.seat + step) % self.players for step in range(self.players)]
        features = [
            *_counts(view.hand),
            *_counts(view.unseen),
            *_counts(view.pile),
            *[view.hand_sizes[seat] for seat in seats],
            *[seat == view.pile_by for seat in seats],
            *[seat in view.queue for seat in seats],
            *[seat in view.sitting_out for seat in seats],
            *[view.previous.index(seat) + 1 if view.previous else 0 for seat in seats],
            view.reversed,
            view.phase == "exchange",
        ]
        mask = np.zeros(len(self.moves), np.int8)
        mask[[self.action(move) for move in view.legal_moves]] = 1
        return {"observation": np.array(features, np.int8), "action_mask": mask}


class PolicyBot:
    """A policy as a bot. It can be pickled if the policy can."""

    def __init__(self, encoding: Encoding, policy: Policy) -> None:
        self._encoding, self._policy = encoding, policy
        self.__name__ = name_of(policy)

    def __call__(self, view: View) -> Move:
        return self._encoding.move(view, self._policy(self._encoding.observe(view)))


def _key(move: Move) -> tuple[object, ...]:
    return move.is_gift, *ranks_of(move.cards)


def _counts(cards: Iterable[Card]) -> list[int]:
    counts = [0] * len(RANKS)
    for card in cards:
        counts[card.rank.order] += 1
    return counts
