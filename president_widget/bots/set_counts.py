"""More arithmetic on counts, for the judgement of games with sets alone and the standard ranks.

Both engines run this.
"""

from ..core.counts import ALL_RANKS, JOKER, JOKER_RANKS, ONE_OF_EACH, at_least, total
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
    if (cards | cards + 3 * ONE_OF_EACH) & 8 * ONE_OF_EACH:
        return _sets_in_many(cards, size)
    # No rank has more than four cards, so its bits tell, with no loop whose end must be guessed.
    fours = count_bits(cards & 4 * ONE_OF_EACH)
    threes, twos = count_bits(cards & cards >> 1 & ONE_OF_EACH), count_bits(cards & 2 * ONE_OF_EACH)
    by_size = total(cards) | twos + 2 * threes + 6 * fours << 8 | threes + 4 * fours << 16
    return (by_size | fours << 24) >> 8 * min(size - 1, 4) & 255


def _sets_in_many(cards: int, size: int) -> int:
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
