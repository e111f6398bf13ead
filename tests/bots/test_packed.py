"""The arithmetic on packed cards, against the same sums taken the long way."""

from math import comb

from hypothesis import given
from hypothesis import strategies as st

from president_widget.bots import packed
from president_widget.cards import RANKS, strength

counts = st.lists(st.integers(0, 8), min_size=len(RANKS), max_size=len(RANKS))


def cards_of(counts):
    return sum(count << 4 * rank for rank, count in enumerate(counts))


@given(counts, st.integers(1, 12))
def test_sets_are_counted(counts, size):
    assert packed.total(cards_of(counts)) == sum(counts)
    assert packed.sets_in(cards_of(counts), size) == sum(comb(count, size) for count in counts)
    assert packed.at_least(cards_of(counts), size) == cards_of([count >= size for count in counts])


def test_stronger_ranks_are_the_engines():
    for is_reversed in (False, True):
        for rank in RANKS:
            above = [15 * (strength(r, is_reversed) > strength(rank, is_reversed)) for r in RANKS]
            assert packed.stronger(rank.order, is_reversed) == cards_of(above)
            assert packed.strength(rank.order, is_reversed) == strength(rank, is_reversed)


@given(counts.filter(any))
def test_the_lowest_and_the_highest_rank_are_found(counts):
    held, cards = [rank for rank, count in enumerate(counts) if count], cards_of(counts)
    assert (packed.lowest_rank(cards), packed.highest_rank(cards)) == (held[0], held[-1])
