"""How many answers to a play the rivals can be expected to hold, in 256ths. Both engines run this.

These are estimates from the unseen ranks and the sizes of the hands.
"""

from ....core.counts import JOKER, RANKS, TWO, at_least, count, lowest_rank, one, total
from ....core.machine import count_bits
from ....core.plays.play import FLUSH, FULL_HOUSE, MULTI_RUN, RUN, SET, STRAIGHT, TWO_PAIRS
from ....core.plays.poker import HAND
from ....core.tables import SUITED_RUNS, Tables
from ..odds import ONE
from ..rated_plays import RatedPlays

_FINE = ONE**3


def height_of(tables: Tables, rated: RatedPlays, rank: int) -> int:
    """The fraction of the unseen cards that a rank beats, with equal ones counting half."""
    above = total(rated.unseen & 15 * tables.stronger[RANKS * rated.reversed + rank])
    return ONE - ONE * (2 * above + count(rated.unseen, rank)) // max(1, 2 * total(rated.unseen))


def threats_to(
    tables: Tables,
    rated: RatedPlays,
    seats: int,
    kind: int,
    rank: int,
    size: int,
    length: int,
    ties: int,
) -> int:
    """From some seats. `ties` is how many unseen cards of the play's own rank would beat it."""
    able = held = 0
    for seat in range(tables.players):
        if seats >> seat & 1 and rated.sizes[seat] >= size:
            able, held = able + 1, held + rated.sizes[seat]
    if not able:
        return 0
    held //= able
    stronger = tables.stronger[RANKS * rated.reversed + rank]
    if kind in (SET, TWO_PAIRS):
        answers = (rated.unseen & 15 * stronger) + ties * one(rank)
        chance = _sets(tables, rated, answers, size if kind == SET else 2, held)
        if kind == TWO_PAIRS:
            chance = chance * (held - 3) // (held + 3)
        elif tables.chops and rank == TWO and size <= 2:
            chance += _FINE * held * held // (4_000 * size)
    elif kind in (RUN, MULTI_RUN):
        chance = _rows(tables, rated, stronger, size // length, length, held)
    else:
        chance = _poker_hands(kind, ONE - height_of(tables, rated, rank), held)
    return (able * chance + ONE * ONE - 1) // (ONE * ONE)


def _holds(copies: int, size: int, held: int, unseen: int) -> int:
    """About the chance that a hand of `held` cards has `size` of so many copies."""
    if copies < size:
        return 0
    ways = _FINE
    for taken in range(size):
        ways = ways * (copies - taken) * (held - taken) // ((taken + 1) * max(1, unseen - taken))
    # A hand with more than enough has been counted several times.
    surplus = (copies - size) * (held - size) * size
    return min(_FINE, 1 + ways * unseen * (size + 1) // max(1, unseen * (size + 1) + surplus))


def _sets(tables: Tables, rated: RatedPlays, answers: int, size: int, held: int) -> int:
    unseen, chance, ranks = total(rated.unseen), 0, at_least(answers, 1)
    wild = rated.unseen & tables.wild if size > 1 else 0
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        copies = count(answers, rank) + (total(wild) - count(wild, rank) if rank < JOKER else 0)
        chance += _holds(copies, size, held, unseen)
    return chance


def _rows(
    tables: Tables, rated: RatedPlays, stronger: int, width: int, length: int, held: int
) -> int:
    unseen, wild = total(rated.unseen), total(rated.unseen & tables.wild)
    chance, ranks = 0, at_least(rated.unseen, width) & (16 << 4 * tables.highest_in_run) - 1
    lasts = ranks & stronger
    for step in range(1, length):
        lasts &= ranks << 4 * step
    if lasts:
        copies = total(rated.unseen & 15 * ranks) // count_bits(ranks)
        is_suited = tables.runs == SUITED_RUNS and width == 1
        each = _holds(1 if is_suited else copies, width, held, unseen)
        chance = count_bits(lasts) * _FINE
        for _ in range(length):
            chance = chance * each // _FINE
        chance = 1 + chance * (2 + wild) // 2 * (max(1, copies - 1) if is_suited else 1)
    # A wild card may fill a gap.
    return chance + wild * (_FINE >> 8 if stronger & ranks else 0)


def _poker_hands(kind: int, above: int, held: int) -> int:
    """From how often thirteen cards hold a better hand, in 256ths, and fewer cards less often."""
    if kind == STRAIGHT:
        often = 230 + above // 2
    elif kind == FLUSH:
        often = 130 + above // 2
    elif kind == FULL_HOUSE:
        often = 12 + above // 2
    else:
        often = 3 + above // 32
    spare = min(held, 16) - HAND + 1
    return 1 + often * ONE * ONE * spare * spare // 81
