"""Cards as one integer: four bits count each rank, the 3s lowest and the jokers highest.

A rank is its `Rank.order`. But for `pack`, numba compiles these functions as they stand.
"""

from collections.abc import Iterable

from ..cards import JOKER, STANDARD_DECK, Card

JOKERS = JOKER.rank.order
RANKS = JOKERS + 1
ONE_OF_EACH = sum(1 << 4 * rank for rank in range(RANKS))

_ALL_RANKS = 15 * ONE_OF_EACH
_EVERY_OTHER = 0x0F0F0F0F0F0F0F
_PACKED = {card: 1 << 4 * card.rank.order for card in (*STANDARD_DECK, JOKER)}


def pack(cards: Iterable[Card]) -> int:
    return sum(map(_PACKED.__getitem__, cards))


def count(cards: int, rank: int) -> int:
    return cards >> 4 * rank & 15


def total(cards: int) -> int:
    """The number of cards: a number and the sum of its bytes are equal modulo 255."""
    return ((cards & _EVERY_OTHER) + (cards >> 4 & _EVERY_OTHER)) % 255


def at_least(cards: int, size: int) -> int:
    """One card of each rank that has `size` or more, found by carrying into its fourth bit."""
    return (cards + (8 - size) * ONE_OF_EACH) >> 3 & ONE_OF_EACH if size <= 8 else 0


def lowest_rank(cards: int) -> int:
    """The rank of a play: how many whole ranks lie below the lowest bit."""
    return total(((cards & -cards) - 1) >> 3 & ONE_OF_EACH)


def highest_rank(cards: int) -> int:
    rank = JOKERS
    while not cards >> 4 * rank:
        rank -= 1
    return rank


def strength(rank: int, flipped: int) -> int:
    return JOKERS - 1 - rank if flipped and rank != JOKERS else rank


def stronger(rank: int, flipped: int) -> int:
    """A mask that keeps the cards that outrank `rank`."""
    if flipped and rank != JOKERS:
        return (1 << 4 * rank) - 1 | 15 << 4 * JOKERS
    return _ALL_RANKS >> 4 * rank + 4 << 4 * rank + 4


def sets_in(cards: int, size: int) -> int:
    """The number of ways to choose `size` cards of one rank."""
    if size == 1:
        return total(cards)
    sets, ways, held = 0, 1, size
    ranks = at_least(cards, held)
    while ranks:
        sets += ways * (ranks % 15)
        ways = ways * held // (held - size + 1)
        held += 1
        ranks = at_least(cards, held)
    return sets
