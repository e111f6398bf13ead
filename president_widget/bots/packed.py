"""More arithmetic on counts, for the judgement of games with sets alone and the standard ranks.

numba compiles these functions as they stand.
"""

from ..core.counts import ALL_RANKS, JOKER, JOKER_RANKS, at_least, total
from ..core.machine import count_bits

# The ranks that Hard's plans and Expert's facts go through: a red joker is not among them.
PLAIN_RANKS = JOKER + 1


def strength(rank: int, is_reversed: int) -> int:
    return JOKER - 1 - rank if is_reversed and rank < JOKER else rank


def stronger(rank: int, is_reversed: int) -> int:
    """A mask that keeps the cards that outrank `rank`."""
    if is_reversed and rank < JOKER:
        return (1 << 4 * rank) - 1 | JOKER_RANKS
    return ALL_RANKS >> 4 * rank + 4 << 4 * rank + 4


def sets_in(cards: int, size: int) -> int:
    """The number of ways to choose `size` cards of one rank."""
    if size == 1:
        return total(cards)
    sets, ways, held = 0, 1, size
    ranks = at_least(cards, held)
    while ranks:
        sets += ways * count_bits(ranks)
        ways = ways * held // (held - size + 1)
        held += 1
        ranks = at_least(cards, held)
    return sets
