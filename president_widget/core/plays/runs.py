"""Runs of three or more ranks in a row: of single cards, or of pairs and larger sets."""

from ..counts import ALL_SUITS, JOKER_RANKS, SUITS, count, of_suit, one, total
from ..state import State
from ..tables import MIXED_RUNS, RUNS_OF_PAIRS, Tables
from .filling import has_size, offer_pattern
from .play import MULTI_RUN, RUN, Moves, Pattern

SHORTEST_RUN = 3


def offer_runs(tables: Tables, state: State, moves: Moves, sizes: int) -> None:
    seat = state.turn
    wild = tables.wild & JOKER_RANKS if tables.limited_wild_ranks else tables.wild
    if tables.runs == MIXED_RUNS:
        _offer_rows(tables, state, moves, sizes, state.hands[seat], 1, ALL_SUITS, wild)
        return
    for index in range(SUITS):
        suit = tables.suits_rising[index]
        cards = of_suit(state.minors[seat], state.majors[seat], suit)
        _offer_rows(tables, state, moves, sizes, cards, 1, 1 << suit, wild)


def offer_multi_runs(tables: Tables, state: State, moves: Moves, sizes: int) -> None:
    hand = state.hands[state.turn]
    widest = 2 if tables.multi_runs == RUNS_OF_PAIRS else min(total(hand) // SHORTEST_RUN, 15)
    for width in range(2, widest + 1):
        _offer_rows(tables, state, moves, sizes, hand, width, ALL_SUITS, tables.wild)


def _offer_rows(
    tables: Tables,
    state: State,
    moves: Moves,
    sizes: int,
    cards: int,
    width: int,
    suits: int,
    wild: int,
) -> None:
    """Each row of `width` cards to a rank that these cards make, with the hand's wild ones."""
    spare = total(state.hands[state.turn] & wild)
    cards &= ~wild
    if total(cards) + spare < SHORTEST_RUN * width:
        return
    kind = RUN if width == 1 else MULTI_RUN
    for low in range(tables.highest_in_run - SHORTEST_RUN + 2):
        missing = counted = 0
        for rank in range(low, tables.highest_in_run + 1):
            missing += max(0, width - count(cards, rank))
            if missing > spare:
                break
            counted += width * one(rank)
            length = rank - low + 1
            if length >= SHORTEST_RUN and has_size(sizes, width * length):
                pattern = Pattern(kind, width * length, rank, length, counted, suits, wild)
                offer_pattern(tables, state, moves, pattern)
