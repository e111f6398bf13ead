"""Calling the compiled pieces. One call cannot be interrupted, so callers keep each one short."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...core.plays.play import MAX_MOVES
from ...engine.moves import LegalMoves, Move
from ...errors import RulesError
from ...games.rules import Rules
from ..expert_bot.network import weight_bytes
from ..expert_bot.remit import NO_NETWORK, network_for
from ..spot import outline_of
from . import pieces
from .expert import brain_of
from .players import OWN_CHOICE
from .records import EASY, EXPERT, LOWEST, MOVES, Array, tables_record


class Rounds(NamedTuple):
    places: Array  # By row, column and seat.
    decisions: Array  # By row and column.
    points: Array  # As the places.


class Matches(NamedTuple):
    """Which matches to deal, and the places by match and seat before their `first_round`."""

    key: int = 0
    first: int = 0
    first_round: int = 1
    previous: Array | None = None


def piece_names(seated: Sequence[int], needs_splitting: int) -> list[str]:
    """The loop, the lister and three bots. The lister takes the place of a bot with no seat."""
    hard = "splitting_hard" if needs_splitting else "hard"
    needed = {"lowest": LOWEST in seated, hard: max(seated) >= EASY, "expert": EXPERT in seated}
    return [
        "loop",
        "lister",
        *(name if is_seated else "lister" for name, is_seated in needed.items()),
    ]


def openers_for(legal: LegalMoves, moves: Sequence[Move | None]) -> list[int]:
    """Each move's place among the legal ones. None leaves the first move to the bot."""
    places = iter(legal.places(move for move in moves if move is not None))
    return [OWN_CHOICE if move is None else next(places) for move in moves]


class Runner:
    """The engine, set up for some rules and the codes of the seated bots. It serves one thread.

    `weights` take the place of Expert's own.
    """

    def __init__(self, rules: Rules, seated: Sequence[int], weights: bytes | None = None) -> None:
        names = piece_names(seated, outline_of(rules).needs_splitting)
        self._loop, *self._called = pieces.obtain(names)
        self._players, self._tables = rules.players, tables_record(rules)
        self._moves = np.empty(1, MOVES)
        self._moves["is_unjudged"] = 0
        network = network_for(rules) if EXPERT in seated else NO_NETWORK
        self.brain = brain_of((weights or weight_bytes(network)) if network != NO_NETWORK else b"")

    def play_on(
        self, states: Array, notes: Array, openers: Sequence[int], log: Array | None = None
    ) -> Rounds:
        """A row is one of the `states`, and a column one of the first moves."""
        return self._run(states, notes, openers, Matches(), (len(states), len(openers)), log)

    def play_matches(
        self, state: Array, notes: Array, which: Matches, shape: tuple[int, int], log: Array | None
    ) -> Rounds:
        """A row is a match, and a column a round."""
        return self._run(state, notes, [], which, shape, log)

    def judge(self, states: Array, notes: Array, made: Array, hands: Array) -> tuple[Array, Array]:
        """By row of `hands` and by state, Expert's margin for `made`, and the number of moves."""
        [judge] = pieces.obtain(["judge"])
        lister, *_, expert = self._called
        found = np.empty((*hands.shape[:2], 2), np.int64)
        records = self._tables, states, self._moves, notes, self.brain
        judge(*records, lister, expert, made, np.ascontiguousarray(hands), found)
        return found[..., 0], found[..., 1]

    def _run(
        self,
        states: Array,
        notes: Array,
        openers: Sequence[int],
        matches: Matches,
        shape: tuple[int, int],
        log: Array | None,
    ) -> Rounds:
        places, points = (np.empty((*shape, self._players), kind) for kind in (np.int8, np.int32))
        decisions = np.empty(shape, np.int32)
        previous = np.empty((0, 0)) if matches.previous is None else matches.previous
        is_done = self._loop(
            self._tables,
            np.ascontiguousarray(states),
            self._moves,
            notes,
            self.brain,
            *self._called,
            np.array(openers, np.int64),
            *matches[:3],
            np.array(previous, np.int8, order="C"),
            places,
            points,
            decisions,
            np.empty((*shape, 0), np.int64) if log is None else log,
        )
        if not is_done:
            raise RulesError(
                f"Under these rules, a hand came to have more than {MAX_MOVES:,} moves."
            )
        return Rounds(places, decisions, points)
