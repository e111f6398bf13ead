"""Arithmetic on packed cards, sets of seats and random bits.

`rank_of`, `size_of` and `ranks_with` answer as `lowest_rank`, `total` and `at_least` do in
`bots.packed`, but in a few instructions and without a branch, since every move needs them.
"""

import numpy as np
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros

from ...bots.packed import JOKERS, ONE_OF_EACH
from ...core import chance
from .jit import inlined

_GAMMA = np.uint64(chance.GAMMA)


@inlined
def lowest_bit(bits: int) -> int:
    return int(trailing_zeros(bits))  # type: ignore[call-arg]


@inlined
def highest_bit(bits: int) -> int:
    return 63 - int(leading_zeros(bits))  # type: ignore[call-arg]


@inlined
def rank_of(cards: int) -> int:
    """The lowest rank among some cards, which is the rank of a play."""
    return lowest_bit(cards) >> 2


@inlined
def size_of(cards: int) -> int:
    """How many cards there are, up to the 15 that no play or gift reaches."""
    return (cards * ONE_OF_EACH) >> 4 * JOKERS & 15


@inlined
def ranks_with(cards: int, count: int) -> int:
    """One card of each rank that has at least `count` cards."""
    # No rank has more than eight, so nothing carries into the next.
    return (cards + (8 - min(max(count, 1), 8)) * ONE_OF_EACH) >> 3 & ONE_OF_EACH * (count <= 8)


@inlined
def next_seat(seats: int, start: int) -> int:
    """The first of a set of seats, clockwise from `start` itself."""
    later = seats >> start << start
    return lowest_bit(later if later else seats)


@inlined
def draw(key: np.uint64, counter: int) -> np.uint64:
    """`chance.draw`, with the machine's own wrapping in place of masks."""
    bits = key + np.uint64(counter + 1) * _GAMMA
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


@inlined
def below(bits: np.uint64, limit: int) -> int:
    return int(np.int64(bits >> np.uint64(32)) * limit) >> 32


@inlined
def fraction(bits: np.uint64) -> float:
    """`Stream.random`."""
    return float(np.int64(bits >> np.uint64(11))) / (1 << 53)
