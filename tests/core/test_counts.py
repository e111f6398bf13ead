"""The arithmetic on cards as integers, against the same sums taken the long way."""

from math import comb

import pytest
from hypothesis import given
from hypothesis import strategies as st

from president_widget import Rules
from president_widget.bots import set_counts
from president_widget.core import counts
from president_widget.rules.rules import tables_for

held = st.lists(st.integers(0, 12), min_size=counts.RANKS, max_size=counts.RANKS)


def cards_of(numbers):
    return sum(number << 4 * rank for rank, number in enumerate(numbers))


@pytest.mark.slow
@given(held, st.integers(1, 20))
def test_cards_and_sets_are_counted(held, size):
    cards = cards_of(held)
    assert [counts.count(cards, rank) for rank in range(counts.RANKS)] == held
    assert counts.total(cards) == sum(held)
    assert counts.at_least(cards, size) == cards_of([number >= size for number in held])
    assert set_counts.sets_in(cards, size) == sum(comb(number, size) for number in held)


@given(held.filter(lambda held: 0 < sum(held) <= 80))
def test_each_card_is_found_by_its_index(held):
    row = [(rank, before) for rank, number in enumerate(held) for before in range(number)]
    cards = cards_of(held)
    assert [counts.nth_card(cards, index) for index in range(len(row))] == row
    assert (counts.lowest_rank(cards), counts.highest_rank(cards)) == (row[0][0], row[-1][0])


@given(st.sets(st.integers(0, 4 * counts.JOKER)), st.integers(1, 3))
def test_suits_are_kept_for_up_to_three_decks(cards, decks):
    minors, majors = (
        decks * sum(counts.as_suited(card)[half] for card in cards) for half in (0, 1)
    )
    suited = {divmod(card, 4) for card in cards if card < 4 * counts.JOKER}
    for suit in range(counts.SUITS):
        numbers = [decks * ((rank, suit) in suited) for rank in range(counts.RANKS)]
        assert counts.of_suit(minors, majors, suit) == cards_of(numbers)
    assert counts.suits_among(minors, majors) == sum({1 << suit for _, suit in suited})


def test_the_bots_order_of_ranks_is_the_cores():
    tables = tables_for(Rules())
    for is_reversed in (0, 1):
        for rank in range(set_counts.PLAIN_RANKS):
            at = counts.RANKS * is_reversed + rank
            assert set_counts.strength(rank, is_reversed) == tables.strength[at]
            assert set_counts.stronger(rank, is_reversed) == 15 * tables.stronger[at]
