"""The pieces that are compiled and cached, each when first needed: the engine, Hard and Expert.

The engine calls the two bots by their addresses. Linked into it, they would be optimised again at
every level of its calls, which takes several times as long.

numba's cache notices edits to this file alone, but its key includes what a function closes over.
So each piece closes over a fingerprint of the other sources.
"""

from functools import cache, partial
from typing import Any

import numba
import numpy as np

from ...bots.hard_bot.weights import WEIGHTS
from . import jit
from .bits import draw
from .expert import BRAIN, Brain, expert_move
from .legality import MAX_MOVES, list_moves
from .players import Judge, choose, hard_move
from .round import MAX_CARDS, advance, start
from .state import STATE, Array, State

OWN_CHOICE = -1
SOURCES = jit.fingerprint()
_JUDGE = numba.int64(
    numba.from_dtype(STATE), numba.int64[::1], numba.int64, numba.from_dtype(BRAIN)
)
_as_judge = partial(numba.cfunc, _JUDGE)


@cache
def engine() -> Any:
    sources = SOURCES

    def run(
        states: Array,
        openers: Array,
        key: np.uint64,
        first_match: int,
        first_round: int,
        previous: Array,
        places: Array,
        decisions: Array,
        log: Array,
        hard: Judge,
        expert: Judge,
        brains: Array,
    ) -> None:
        """Fill `places` and `decisions`, by row and column.

        With `openers`, a row is one of `states` and a column one of these first moves. Without,
        a row is a match under the rules of `states[0]`, after `previous`, and a column a round.
        `log` takes as many of each round's moves as it has room for.
        """
        _ = sources
        moves, deck = np.empty(MAX_MOVES + 1, np.int64), np.empty(MAX_CARDS, np.int64)
        current = np.empty(1, STATE)
        current[0] = states[0]
        state, brain = current[0], brains[0]
        rows, columns, seats = places.shape
        for row in range(rows):
            if len(previous):
                for seat in range(seats):
                    state.places[seat] = previous[row, seat]
            for column in range(columns):
                if len(openers):
                    current[0] = states[row]
                    move = openers[column]
                else:
                    start(state, draw(key, first_match + row), first_round + column, deck)
                    move = OWN_CHOICE
                before = state.decisions
                while state.turn >= 0:
                    if move == OWN_CHOICE:
                        move = choose(state, moves, list_moves(state, moves), hard, expert, brain)
                    if state.decisions < log.shape[2]:
                        log[row, column, state.decisions] = move
                    advance(state, move)
                    move = OWN_CHOICE
                decisions[row, column] = state.decisions - before
                for seat in range(seats):
                    places[row, column, seat] = state.places[seat]

    return jit.cached(partial(numba.njit, nogil=True), run)


@cache
def hard() -> Any:
    sources = SOURCES

    def judge(state: State, moves: Array, count: int, brain: Brain) -> int:
        _ = sources
        return hard_move(state, moves, count, WEIGHTS)

    return jit.cached(_as_judge, judge)


@cache
def expert() -> Any:
    sources = SOURCES

    def judge(state: State, moves: Array, count: int, brain: Brain) -> int:
        _ = sources
        return expert_move(state, moves, count, brain)

    return jit.cached(_as_judge, judge)


@cache
def nobody() -> Any:
    """Takes the place of a bot that has no seat, to spare compiling it."""

    def judge(state: State, moves: Array, count: int, brain: Brain) -> int:
        return 0

    return jit.cached(_as_judge, judge)
