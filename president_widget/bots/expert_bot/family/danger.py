"""How many answers to a play the rivals can be expected to hold, going by the unseen cards.

These are estimates for the network to learn from. They leave out rare answers, such as chops.
"""

from ....core.counts import (
    ALL_RANKS,
    JOKER,
    JOKER_RANKS,
    RANKS,
    SUITED_RANKS,
    SUITS,
    TWO,
    count,
    of_suit,
    one,
    total,
)
from ....core.machine import highest_bit
from ....core.plays.play import FLUSH, FULL_HOUSE, RUN, STRAIGHT, TWO_PAIRS
from ....core.plays.poker import HAND
from ....core.state import State
from ....core.tables import FLUSH_BY_SUIT, FULL_SET, SUITED_RUNS, Tables
from ...set_counts import sets_in
from .workspace import LARGEST, Workspace

# A *danger* is 0 if nothing answers. It is 9 for one answer, and 2 more for each doubling.
DANGERS, ONE_ANSWER = 20, 9
_CERTAIN = 1 << 28


def count_unseen(tables: Tables, state: State, workspace: Workspace) -> None:
    workspace.unseen = workspace.unplayed - workspace.hand
    workspace.unseen_minors = workspace.unplayed_minors - workspace.minors
    workspace.unseen_majors = workspace.unplayed_majors - workspace.majors
    unseen = total(workspace.unseen)
    for size in range(2 * (LARGEST + 1)):
        workspace.shares[size] = 0
    for seat in range(tables.players):
        share, held = _CERTAIN, 0 if seat == state.turn else min(workspace.sizes[seat], unseen)
        for size in range(1, min(held, LARGEST) + 1):
            share = share * (held - size + 1) // (unseen - size + 1)
            workspace.shares[size] += share
            if not state.sitting_out >> seat & 1:
                workspace.shares[LARGEST + 1 + size] += share


def danger_from(workspace: Workspace, ways: int, size: int, on_this_pile: int) -> int:
    """The danger of a play that so many choices of unseen cards would answer."""
    expected = (
        min(ways, _CERTAIN) * workspace.shares[(LARGEST + 1) * on_this_pile + min(size, LARGEST)]
    )
    sixteenths = min(16 * (expected >> 8) // (_CERTAIN >> 8), 1 << 10)
    return min(highest_bit(sixteenths * sixteenths | 1) + 1, DANGERS - 1) if expected else 0


def set_answers(
    tables: Tables,
    workspace: Workspace,
    is_reversed: int,
    rank: int,
    size: int,
    tie: int,
    lock: int,
) -> int:
    """The ways to answer a set. `tie` is the strength of its best suit, and `lock` may be 0."""
    unseen, ranks = workspace.unseen, tables.stronger[RANKS * is_reversed + rank]
    ranks |= one(rank) if tables.equal_rank else 0
    wild = total(unseen & tables.wild) if size > 1 else 0
    cards = unseen & 15 * ranks
    if lock:
        cards &= JOKER_RANKS
        for suit in range(SUITS):
            if lock >> suit & 1:
                cards += (
                    of_suit(workspace.unseen_minors, workspace.unseen_majors, suit) & 15 * ranks
                )
    ways, with_wild = 0, 1
    for used in range(min(wild, size - 1) + 1):
        ways += with_wild * sets_in(cards & ~tables.wild if size > 1 else cards, size - used)
        with_wild = with_wild * (wild - used) // (used + 1)
    if size > 1:
        ways += sets_in(cards & tables.wild, size)
    if tables.suits_break_ties and rank < JOKER and not lock:
        lower = alike = count(unseen, rank)
        for strength in range(max(tie + 1, 0), SUITS):
            suit = tables.suits_rising[strength]
            lower -= count(of_suit(workspace.unseen_minors, workspace.unseen_majors, suit), rank)
        ways += _choices(alike, size) - _choices(lower, size)
    return ways


def shape_answers(
    tables: Tables,
    workspace: Workspace,
    is_reversed: int,
    kind: int,
    size: int,
    rank: int,
    length: int,
    suits: int,
) -> int:
    """The ways to answer a play of several ranks. `suits` are a flush's own, or those of a lock."""
    above = workspace.unseen & 15 * tables.stronger[RANKS * is_reversed + rank] & SUITED_RANKS
    if kind == TWO_PAIRS:
        pairs, higher = sets_in(workspace.unseen, 2), sets_in(above, 2)
        return higher * (2 * pairs - higher) // 3 + sets_in(workspace.unseen, FULL_SET)
    if kind >= STRAIGHT:
        return _hand_answers(tables, workspace, kind, rank, suits, above)
    step = 1 if tables.runs_overlap else length
    first = length - 1 if is_reversed else rank + step
    last = rank - step if is_reversed else tables.highest_in_run
    wild = total(workspace.unseen & (tables.wild & JOKER_RANKS if kind == RUN else tables.wild))
    if kind != RUN or tables.runs != SUITED_RUNS:
        return _rows(workspace.unseen, wild, size // length, length, first, last)
    ways = 0
    for suit in range(SUITS):
        if not suits or suits >> suit & 1:
            cards = of_suit(workspace.unseen_minors, workspace.unseen_majors, suit)
            ways += _rows(cards, wild, 1, length, first, last)
    return ways


def _hand_answers(
    tables: Tables, workspace: Workspace, kind: int, rank: int, suits: int, above: int
) -> int:
    if kind > FULL_HOUSE:
        return sets_in(above, FULL_SET) * total(workspace.unseen)
    ways = tables.four_plus_one * sets_in(workspace.unseen, FULL_SET) * total(workspace.unseen)
    ways += sets_in(above if kind == FULL_HOUSE else workspace.unseen, 3) * sets_in(
        workspace.unseen, 2
    )
    if kind == FULL_HOUSE:
        return ways
    is_higher = kind == STRAIGHT
    for strength in range(SUITS):
        suit = tables.suits_rising[strength]
        cards = of_suit(workspace.unseen_minors, workspace.unseen_majors, suit)
        is_by_rank = kind == FLUSH and (tables.flushes != FLUSH_BY_SUIT or suits >> suit & 1 == 1)
        if is_higher or is_by_rank:
            ways += _choices(total(cards), HAND)
        if is_by_rank:
            ways -= _choices(total(cards & ALL_RANKS >> 4 * (RANKS - 1 - rank)), HAND)
            is_higher = True
    if kind == STRAIGHT:
        ways += _rows(workspace.unseen, 0, 1, HAND, max(rank + 1, HAND - 1), TWO)
    return ways


def _rows(cards: int, wild: int, width: int, length: int, first: int, last: int) -> int:
    """The runs that end on a rank from `first` to `last`, with at most one wild card."""
    ways = 0
    for top in range(first, last + 1):
        whole, one_short = 1, 0
        for rank in range(top - length + 1, top + 1):
            held = count(cards, rank)
            full = held if width == 1 else _choices(held, width)
            short = 1 if width == 1 else _choices(held, width - 1)
            one_short = min(one_short * full + whole * short, _CERTAIN)
            whole = min(whole * full, _CERTAIN)
        ways += whole + wild * one_short
    return ways


def _choices(cards: int, size: int) -> int:
    ways = int(size <= cards)
    for taken in range(size if ways else 0):
        ways = ways * (cards - taken) // (taken + 1)
    return ways
