"""The pieces that are compiled and cached, each when first needed. None depends on the rules.

The loop calls the others by their addresses. Linked into it, they would be optimised again at every
level of its calls, which takes several times as long.

numba's cache notices edits to this file alone, but its key includes what a function closes over.
So each piece closes over a fingerprint of the other sources.
"""

from functools import cache, partial
from typing import Any

import numba
import numpy as np

from ...core.chance import draw
from ...core.plays.listing import list_moves
from ...core.tables import MAX_CARDS
from ..hard_bot.weights import RACING_WEIGHTS, SPLITTING_WEIGHTS, WEIGHTS
from ..spot import spot_in
from ..weakest import lowest_choice
from . import jit
from .expert import BRAIN, expert_choice
from .hard import among_sets, by_splitting
from .margins import margin_of
from .players import OWN_CHOICE, Piece
from .playing import deal, play_round
from .records import DESK, MOVES, NOTES, STATE, TABLES, Array, Record

SOURCES = jit.fingerprint()
_TYPES = [numba.from_dtype(dtype) for dtype in (TABLES, STATE, MOVES, NOTES, BRAIN)]
_PIECE = numba.int64(*_TYPES)
as_piece = partial(numba.cfunc, _PIECE, error_model="numpy")
_RUN = numba.boolean(
    *[kind[::1] for kind in _TYPES],
    *[numba.types.FunctionType(_PIECE)] * 4,
    numba.int64[::1],
    *[numba.int64] * 3,
    numba.int8[:, ::1],
    numba.int8[:, :, ::1],
    numba.int32[:, :, ::1],
    numba.int32[:, ::1],
    numba.int64[:, :, ::1],
)
_JUDGE = numba.void(
    *[kind[::1] for kind in _TYPES],
    *[numba.types.FunctionType(_PIECE)] * 2,
    numba.int64[::1],
    *[numba.int64[:, :, ::1]] * 2,
)


@cache
def loop() -> Any:
    sources = SOURCES

    def run(
        rules: Array,
        states: Array,
        lists: Array,
        all_notes: Array,
        brains: Array,
        lister: Piece,
        lowest: Piece,
        hard: Piece,
        expert: Piece,
        openers: Array,
        key: int,
        first_match: int,
        first_round: int,
        previous: Array,
        places: Array,
        points: Array,
        decisions: Array,
        log: Array,
    ) -> bool:
        """Fill `places`, `points` and `decisions`, by row and column, and say whether it could.

        With `openers`, a row is one of `states` and a column one of these first moves. Without,
        a row is a match, after `previous`, and a column a round.
        """
        _ = sources
        deck, now, noted = np.empty(MAX_CARDS, np.int64), states[:1].copy(), all_notes[:1].copy()
        tables, state, moves, notes, brain = rules[0], now[0], lists[0], noted[0], brains[0]
        rows, columns, seats = places.shape
        for row in range(rows):
            for seat in range(seats if len(previous) else 0):
                state.places[seat] = previous[row, seat]
            for column in range(columns):
                index = OWN_CHOICE
                if len(openers):
                    now[0], noted[0], index = states[row], all_notes[row], openers[column]
                else:
                    seed = draw(key, first_match + row)
                    deal(tables, state, notes, deck, seed, first_round + column)
                before = state.decisions + state.declined
                pieces = (lister, lowest, hard, expert)
                if not play_round(
                    tables, state, moves, notes, brain, pieces, index, log[row, column]
                ):
                    return False
                decisions[row, column] = state.decisions + state.declined - before
                for seat in range(seats):
                    places[row, column, seat] = state.places[seat]
                    points[row, column, seat] = state.points[seat]
        return True

    return jit.cached(partial(numba.njit, _RUN, nogil=True, error_model="numpy"), run)


@cache
def judge() -> Any:
    sources = SOURCES

    def run(
        rules: Array,
        states: Array,
        lists: Array,
        all_notes: Array,
        brains: Array,
        lister: Piece,
        expert: Piece,
        made: Array,
        hands: Array,
        found: Array,
    ) -> None:
        """What Expert makes of the move `made` in each of `states`, if the mover had other `hands`.

        `hands` and `found` are by row and state. `margin_of` says what they hold.
        """
        _ = sources
        tables, moves, brain = rules[0], lists[0], brains[0]
        for row in range(len(hands)):
            for at in range(len(states)):
                state, notes, hand = states[at], all_notes[at], hands[row, at]
                brain.seen = made[at]
                margin = margin_of(tables, state, moves, notes, brain, lister, expert, hand)
                found[row, at, 0], found[row, at, 1] = margin, moves.count

    return jit.cached(partial(numba.njit, _JUDGE, nogil=True, error_model="numpy"), run)


@cache
def lister() -> Any:
    sources = SOURCES

    def list_them(
        tables: Record, state: Record, moves: Record, notes: Record, brain: Record
    ) -> int:
        _ = sources
        list_moves(tables, state, moves)
        return 0

    return jit.cached(as_piece, list_them)


@cache
def lowest() -> Any:
    sources = SOURCES

    def choose(tables: Record, state: Record, moves: Record, notes: Record, brain: Record) -> int:
        _ = sources
        return lowest_choice(tables, spot_in(tables, state, notes), moves)

    return jit.cached(as_piece, choose)


@cache
def hard() -> Any:
    sources = SOURCES

    def choose(tables: Record, state: Record, moves: Record, notes: Record, brain: Record) -> int:
        _ = sources
        return among_sets(tables, state, moves, notes, WEIGHTS)

    return jit.cached(as_piece, choose)


@cache
def splitting_hard() -> Any:
    """Takes the place of `hard` under rules that need it."""
    sources = SOURCES

    def choose(tables: Record, state: Record, moves: Record, notes: Record, brain: Record) -> int:
        _ = sources
        weights = RACING_WEIGHTS if tables.first_out_ends else SPLITTING_WEIGHTS
        return by_splitting(tables, state, moves, notes, weights, np.empty(1, DESK))

    return jit.cached(as_piece, choose)


@cache
def expert() -> Any:
    sources = SOURCES

    def choose(tables: Record, state: Record, moves: Record, notes: Record, brain: Record) -> int:
        _ = sources
        return expert_choice(tables, state, moves, notes, brain)

    return jit.cached(as_piece, choose)
