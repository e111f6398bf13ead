"""Shuffle the deck, deal it, and find who leads first."""

from .chance import below, draw
from .counts import RANKS, SUITS, as_suited, one
from .hands import card_of_strength
from .state import NOBODY, State
from .tables import Tables


def shuffle(tables: Tables, key: int, deck: list[int]) -> int:
    """Put the deck in this deal's order, and return the seat that gets the first card."""
    for index in range(tables.deck_size):
        deck[index] = tables.deck[index]
    for index in range(tables.deck_size - 1, 0, -1):
        other = below(draw(key, index), index + 1)
        deck[index], deck[other] = deck[other], deck[index]
    return below(draw(key, 0), tables.players)


def give_out(tables: Tables, state: State, deck: list[int], first: int) -> None:
    """Deal one card at a time, clockwise, and set aside what is left."""
    for offset in range(tables.players):
        cards = minors = majors = 0
        for index in range(offset, tables.dealt, tables.players):
            cards += one(deck[index] >> 2)
            if tables.reads_suits:
                minor, major = as_suited(deck[index])
                minors, majors = minors + minor, majors + major
        seat = first + offset - (tables.players if first + offset >= tables.players else 0)
        state.hands[seat], state.minors[seat], state.majors[seat] = cards, minors, majors


def first_leader(tables: Tables, deck: list[int], first: int) -> int:
    """The first seat to be dealt `first_lead` or, if nobody was, the lowest card."""
    for strength in range(-1, SUITS * RANKS):
        card = tables.first_lead if strength < 0 else card_of_strength(tables, strength)
        for index in range(tables.dealt):
            if deck[index] == card:
                return (first + index) % tables.players
    return NOBODY
