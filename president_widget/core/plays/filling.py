"""Every choice of cards from a hand that fills a pattern."""

from ..counts import (
    ALL_RANKS,
    ALL_SUITS,
    JOKER,
    SUITS,
    as_suited,
    at_least,
    count,
    lowest_rank,
    one,
)
from ..hands import copies
from ..state import State
from ..tables import LARGEST_SIZE, Tables
from .legality import is_worth_trying
from .play import MAX_MOVES, NO_KIND, Moves, Pattern, chosen, keep
from .reading import offer_readings


def has_size(sizes: int, size: int) -> bool:
    return sizes >> min(size, LARGEST_SIZE) & 1 == 1


def offer_choices(tables: Tables, state: State, moves: Moves, size: int) -> None:
    """Any cards of the hand, to hand over or to throw away."""
    offer_pattern(tables, state, moves, Pattern(NO_KIND, size, 0, 0, ALL_RANKS, ALL_SUITS, 0))


def offer_pattern(tables: Tables, state: State, moves: Moves, pattern: Pattern) -> None:
    """Offer the choices in dictionary order, with natural cards before wild ones."""
    if pattern.kind and not moves.is_unjudged and not is_worth_trying(tables, state, pattern):
        return
    end = _gather(tables, state, moves, pattern)
    most = pattern.counted | pattern.wild
    index = depth = cards = minors = majors = 0
    while moves.count <= MAX_MOVES:
        if depth < pattern.size and moves.room[index] >= pattern.size - depth:
            # Take the next card, unless the pattern has enough of its rank.
            card, step = moves.pool[index], 1
            index += 1
            if count(cards, card >> 2) == count(most, card >> 2):
                continue
            moves.picked[depth] = index
        else:
            if depth == pattern.size and pattern.kind:
                offer_readings(tables, state, moves, pattern, chosen(depth, cards, minors, majors))
            elif depth == pattern.size:
                keep(moves, chosen(depth, cards, minors, majors))
            if not depth:
                return
            # Put the last card back, and go on from the next one that differs from it.
            index = moves.picked[depth - 1]
            card, step = moves.pool[index - 1], -1
            while index < end and moves.pool[index] == card:
                index += 1
        depth += step
        cards += step * one(card >> 2)
        if tables.reads_suits:
            minor, major = as_suited(card)
            minors, majors = minors + step * minor, majors + step * major


def _gather(tables: Tables, state: State, moves: Moves, pattern: Pattern) -> int:
    """Fill the pool with the cards that could serve, and `room` with how many from each on can."""
    hand, most = state.hands[state.turn], pattern.counted | pattern.wild
    ranks = at_least(hand & ~pattern.wild, 1) & at_least(pattern.counted, 1)
    end = _add_ranks(tables, state, moves, 0, ranks, pattern.suits)
    end = _add_ranks(tables, state, moves, end, at_least(hand & pattern.wild, 1), ALL_SUITS)
    moves.room[end] = later = 0
    for index in range(end - 1, -1, -1):
        rank = moves.pool[index] >> 2
        moves.room[index] = moves.room[index + 1] + int(count(later, rank) < count(most, rank))
        later += one(rank)
    return end


def _add_ranks(tables: Tables, state: State, moves: Moves, end: int, ranks: int, suits: int) -> int:
    seat = state.turn
    hand, minors, majors = state.hands[seat], state.minors[seat], state.majors[seat]
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        has_suits = tables.reads_suits != 0 and rank < JOKER
        for index in range(SUITS if has_suits else 1):
            suit = tables.suits_rising[index] if has_suits else 0
            if suits >> suit & 1:
                for _ in range(copies(tables, hand, minors, majors, 4 * rank + suit)):
                    moves.pool[end] = 4 * rank + suit
                    end += 1
    return end
