"""Count and find the choices of cards to give or discard, where they are too many to list.

They are counted, and each is found by its place in the order of `filling.offer_choices`. `held` is
the hand, and `ways` is room to work in: by size, the number of ways to choose so many cards.
"""

from ..counts import RANKS, SUITS, total
from ..hands import copies
from ..state import GIVE_BACK, GIVE_ON, THROW_AWAY, State
from ..tables import Tables
from .play import PASS, Moves, Play, chosen, keep, one_card

MOST_LISTED = 1_000
# In a browser, a length must fit into 31 bits.
MAX_CHOICES = 2_000_000_000


def has_many_choices(tables: Tables, state: State, ways: list[int]) -> bool:
    """Two cards are always listed: they come up in every exchange, and counting takes time."""
    is_choosing = state.task == GIVE_BACK or state.task == GIVE_ON or state.task == THROW_AWAY
    if not is_choosing or state.owed <= 2:
        return False
    return count_choices(tables, hand_in_turn(state), state.owed, ways) > MOST_LISTED


def hand_in_turn(state: State) -> Play:
    cards = state.hands[state.turn]
    return chosen(total(cards), cards, state.minors[state.turn], state.majors[state.turn])


def count_choices(tables: Tables, held: Play, size: int, ways: list[int]) -> int:
    for each in range(size + 1):
        ways[each] = int(each == 0)
    for place in range(SUITS * RANKS):
        alike = _copies(tables, held, _card_at(tables, place))
        for each in range(size if alike else 0, 0, -1):
            for taken in range(1, min(alike, each) + 1):
                ways[each] += ways[each - taken]
    return ways[size]


def nth_choice(tables: Tables, held: Play, size: int, ways: list[int], index: int) -> Play:
    count_choices(tables, held, size, ways)
    choice = PASS
    for place in range(SUITS * RANKS):
        card, missing = _card_at(tables, place), size - choice.size
        alike = _copies(tables, held, card)
        # Undo this card's part in the count, which leaves the ways among the cards above it.
        for each in range(1, missing + 1 if alike else 0):
            for taken in range(1, min(alike, each) + 1):
                ways[each] -= ways[each - taken]
        taken = min(alike, missing)
        while index >= ways[missing - taken]:
            index -= ways[missing - taken]
            taken -= 1
        for _ in range(taken):
            choice = with_card(tables, choice, card)
    return choice


def offer_one_more(tables: Tables, held: Play, choice: Play, moves: Moves) -> None:
    """Each way to add a card to a choice, for those who make theirs card by card."""
    for place in range(SUITS * RANKS):
        card = _card_at(tables, place)
        if _copies(tables, held, card) > _copies(tables, choice, card):
            keep(moves, with_card(tables, choice, card))


def with_card(tables: Tables, choice: Play, card: int) -> Play:
    added = one_card(tables, card)
    minors, majors = choice.minors + added.minors, choice.majors + added.majors
    return chosen(choice.size + 1, choice.cards + added.cards, minors, majors)


def _card_at(tables: Tables, place: int) -> int:
    return (place & ~3) + tables.suits_rising[place & 3]


def _copies(tables: Tables, some: Play, card: int) -> int:
    return copies(tables, some.cards, some.minors, some.majors, card)
