"""Walk the solver's tree in the compiled engine, with a table of the positions that it has met.

The table's entries lie one after another, and those with the same hash are chained. An entry holds
its whole key, which is compared, so a hash only says where to look.
"""

from typing import NamedTuple

import numpy as np

from president_widget.bots.situation import RuleSummary, situation_in
from president_widget.bots.weakest import lowest_choice
from president_widget.core.keys import MAX_KEY, write_key
from president_widget.core.machine import low_product
from president_widget.core.plays.listing import NOT_PLAIN, list_moves, list_plain, plain_plays
from president_widget.core.plays.play import PASS, Play, kept
from president_widget.core.round import advance, move_on
from president_widget.core.state import BUSY, PLAY
from president_widget.solver.search import (
    MAX_DEPTH,
    MOVES_OF_POSITION,
    priority,
    push,
    verdict,
)

from .machine import copy_record
from .playing import follow
from .record_types import STATE, Record
from .sharing import inlined, with_methods

# For the moves of all the positions on the line. Only the first few of each are put in order.
_MAX_OPTIONS, _MOST_SORTED = 1 << 15, 64
# The table has 48 MB. When it is full, it starts afresh.
_TABLE, _FEWEST_CHAINS, _MOST_CHAINS = 6 << 20, 1 << 8, 1 << 20
# An entry starts with one number: where the next of its chain is, and the lengths of the rest.
_NEXT, _KEY_SHIFT, _VALUES_SHIFT = (1 << 24) - 1, 24, 32
_MIXER = 0x2545F4914F6CDD1D
# As the number of a position's options: its seat has no move, and is passed over.
_MOVE_ON = -1

WALK = [
    # With nothing `used`, the table is empty.
    *[(name, np.int64) for name in ("budget", "used", "entries", "chains")],
    # Of these, `lowest` needs only `has_shapes`.
    *[(name, np.int64) for name in RuleSummary._fields],
    ("states", STATE, MAX_DEPTH),
    ("keys", [("length", np.int64), ("hash", np.int64), ("key", np.int64, MAX_KEY + 1)], MAX_DEPTH),
    # By depth, where its options begin in `order` and in `plays`.
    ("firsts", np.int64, MAX_DEPTH + 1),
    ("order", np.int64, _MAX_OPTIONS),
    ("plays", np.int64, (_MAX_OPTIONS, len(Play._fields))),
    ("heads", np.int32, _MOST_CHAINS),
    ("table", np.int64, _TABLE),
]


@with_methods
class StateTree(NamedTuple):
    """A `Tree` on the module's records."""

    tables: Record
    moves: Record
    walk: Record

    def state(self, search: Record) -> Record:
        return self.walk.states[search.depth]

    def judge(self, search: Record) -> int:
        return verdict(self.tables, self.walk.states[search.depth], search)

    def list_options(self, search: Record) -> int:
        return _list_options(self.tables, self.moves, self.walk, search)

    def step(self, search: Record, option: int) -> None:
        _step(self.tables, self.walk, search, option)

    def recall(self, search: Record) -> bool:
        return _recall(self.tables, self.walk, search)

    def remember(self, search: Record) -> None:
        if search.options[search.depth] > 1:
            _remember(self.walk, search)


def _list_options(tables: Record, moves: Record, walk: Record, search: Record) -> int:
    state, first = walk.states[search.depth], walk.firsts[search.depth]
    plays, moves.count = plain_plays(tables, state), 0
    if plays == NOT_PLAIN:
        list_moves(tables, state, moves)
    else:
        list_plain(state, plays, moves)
    search.positions += moves.count // MOVES_OF_POSITION
    start, count = 0, moves.count
    if first + count >= _MAX_OPTIONS:
        return 0
    if count > 1 and search.against_lowest and state.turn != search.seat:
        start, count = lowest_choice(tables, situation_in(tables, state, walk), moves), 1
    walk.order[first] = _MOVE_ON
    for index in range(count):
        play, at = kept(moves, start + index), first + index
        for field in range(len(play)):
            walk.plays[at, field] = play[field]
        entry = priority(tables, state, play) * _MAX_OPTIONS + at
        while at > first and index < _MOST_SORTED and walk.order[at - 1] > entry:
            walk.order[at] = walk.order[at - 1]
            at -= 1
        walk.order[at] = entry
    walk.firsts[search.depth + 1] = first + max(count, 1)
    return int(max(count, 1))


def _step(tables: Record, walk: Record, search: Record, option: int) -> None:
    """Seats that can plainly only pass do so here, which spares their positions a look."""
    state, entry = walk.states[search.depth + 1], walk.order[walk.firsts[search.depth] + option]
    copy_record(state, walk.states[search.depth])
    if entry == _MOVE_ON:
        move_on(tables, state)
    else:
        advance(tables, state, kept(walk, entry & _MAX_OPTIONS - 1))
    if state.task == BUSY:
        follow(tables, state)
    while state.task == PLAY and state.pile_size and not plain_plays(tables, state):
        advance(tables, state, PASS)
        search.positions += 1


def _recall(tables: Record, walk: Record, search: Record) -> bool:
    own, table = walk.keys[search.depth], walk.table
    length = write_key(tables, walk.states[search.depth], own.key) + 1
    goal = search.kind | search.against_lowest << 2 | search.seat << 4 | search.places << 8
    own.key[length - 1] = goal | search.least_points << 20
    own.length, own.hash = length, _hash(own.key, 0, length)
    at = walk.heads[own.hash & walk.chains - 1]
    while at:
        same = 0 if table[at] >> _KEY_SHIFT & 255 == length else length + 1
        while same < length and table[at + 1 + same] == own.key[same]:
            same += 1
        if same == length:
            for index in range(table[at] >> _VALUES_SHIFT):
                push(search, table[at + 1 + length + index])
            return True
        at = table[at] & _NEXT
    return False


def _remember(walk: Record, search: Record) -> None:
    own, start = walk.keys[search.depth], search.starts[search.depth]
    size = 1 + own.length + search.top - start
    if walk.used + size > _TABLE:
        forget(walk)
    if walk.entries == walk.chains < _MOST_CHAINS:
        _rechain(walk, 4 * walk.chains)
    at = walk.used
    walk.table[at] = own.length << _KEY_SHIFT | search.top - start << _VALUES_SHIFT
    for index in range(own.length):
        walk.table[at + 1 + index] = own.key[index]
    for index in range(search.top - start):
        walk.table[at + 1 + own.length + index] = search.values[start + index]
    _chain(walk, at, own.hash)
    walk.used, walk.entries = at + size, walk.entries + 1


def forget(walk: Record) -> None:
    """Empty the table. It starts small, so that a small search touches little memory."""
    # No entry lies at 0, which ends a chain.
    walk.used, walk.entries = 1, 0
    _rechain(walk, _FEWEST_CHAINS)


def _rechain(walk: Record, chains: int) -> None:
    walk.chains, at = chains, 1
    for chain in range(chains):
        walk.heads[chain] = 0
    while at < walk.used:
        length = walk.table[at] >> _KEY_SHIFT & 255
        _chain(walk, at, _hash(walk.table, at + 1, length))
        at += 1 + length + (walk.table[at] >> _VALUES_SHIFT)


@inlined
def _chain(walk: Record, at: int, hashed: int) -> None:
    chain = hashed & walk.chains - 1
    walk.table[at] = walk.table[at] & ~_NEXT | walk.heads[chain]
    walk.heads[chain] = at


@inlined
def _hash(numbers: Record, start: int, length: int) -> int:
    bits = 0
    for index in range(start, start + length):
        bits = low_product(bits ^ numbers[index], _MIXER)
        bits ^= bits >> 32 & 0xFFFFFFFF
    return low_product(bits, _MIXER) >> 40
