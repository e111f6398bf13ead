"""The worth of each play in a hand, and the best way found to split it. Both engines run this."""

from ....core.counts import (
    JOKER,
    ONE_OF_EACH,
    SUITS,
    at_least,
    count,
    lowest_rank,
    of_suit,
    total,
)
from ....core.machine import count_bits
from ....core.plays.play import MULTI_RUN, RUN, SET
from ....core.tables import FULL_SET, Tables
from ...situation import Situation
from ..odds import ONE, survival
from ..plan import NO_PLAN, Plan, set_worth, with_group
from ..weights import Weights
from .rated_plays import ANY_SUIT, RatedPlays
from .threats import tallness, threats_to


def ties_against(tables: Tables, situation: Situation, rank: int, tie: int) -> int:
    """How many unseen cards of a play's own rank may beat it."""
    unseen = count(situation.unseen, rank)
    if situation.equal_rank or tie < 0:
        return unseen
    higher = 0
    for strength in range(tie + 1, SUITS if tables.suits_break_ties and rank < JOKER else 0):
        higher += not count(
            of_suit(situation.minors, situation.majors, tables.suits_rising[strength]), rank
        )
    return min(unseen, higher)


def clears(situation: Situation, kind: int, size: int, counted: int) -> bool:
    is_bomb = situation.bombs != 0 and kind == SET and size >= FULL_SET
    return is_bomb or rank_among(counted, situation.clearing_ranks) >= 0


def rank_among(cards: int, ranks: int) -> int:
    """A rank of these cards that has its bit in `ranks`, or -1."""
    cards = at_least(cards, 1) if ranks else 0
    while cards:
        if ranks >> lowest_rank(cards) & 1:
            return lowest_rank(cards)
        cards &= cards - 1
    return -1


def appraise_sets(
    tables: Tables, situation: Situation, rated: RatedPlays, weights: Weights
) -> None:
    ranks = at_least(situation.hand, 1)
    while ranks:
        rank, card = lowest_rank(ranks), ranks & -ranks
        ranks -= card
        tall, tie, at = tallness(tables, rated, rank), 0, 16 * rank
        for strength in range(SUITS if tables.suits_break_ties else 0):
            if count(
                of_suit(situation.minors, situation.majors, tables.suits_rising[strength]), rank
            ):
                tie = strength
        ties = ties_against(tables, situation, rank, tie)
        rated.set_worth[at] = 0
        for size in range(1, count(situation.hand, rank) + 1):
            seats = 0 if clears(situation, SET, size, card) else rated.rivals
            threats = threats_to(tables, rated, seats, SET, rank, size, 1, ties if size == 1 else 0)
            rated.set_threats[at + size] = threats
            worth = set_worth(
                situation, weights, rank, size, tall, threats, rated.set_threats[at + 1]
            )
            if card & tables.wild:
                # It is no burden, since it can join another play.
                worth = max(0, worth) + weights.wild * size * ONE
            elif size > tables.largest_set:
                worth = rated.set_worth[at + size - 1] + rated.set_worth[at + 1]
            rated.set_worth[at + size] = worth


def appraise_shapes(
    tables: Tables, situation: Situation, rated: RatedPlays, weights: Weights
) -> None:
    for index in range(rated.shapes):
        kind, rank, cards = rated.kind[index], rated.rank[index], rated.cards[index]
        size, is_row = total(cards), kind in (RUN, MULTI_RUN)
        length = count_bits(at_least(cards, 1)) if is_row else 1
        seats = 0 if clears(situation, kind, size, cards) else rated.rivals
        threats = threats_to(tables, rated, seats, kind, rank, size, length, 0)
        if is_row:
            worth = weights.run * ONE + weights.run_control * survival(threats)
            worth += weights.run_height * tallness(tables, rated, rank)
            worth += weights.run_size * (size - 3) * ONE
        else:
            worth = weights.poker * ONE + weights.poker_control * survival(threats)
        rated.worth[index], rated.threats[index] = worth, threats


def split(
    tables: Tables, situation: Situation, rated: RatedPlays, hand: int, minors: int, majors: int
) -> Plan:
    """Take out the shape that gains most, for as long as one gains. The rest are sets."""
    plan = NO_PLAN
    while True:
        index = _best_shape(rated, hand, minors, majors)
        if index < 0:
            break
        cards, suit = rated.cards[index], rated.suit[index]
        rank = rank_among(cards, situation.forbidden_finish)
        rank = rated.rank[index] if rank < 0 else rank
        plan = with_group(situation, plan, rank, rated.worth[index], rated.threats[index])
        hand -= cards
        if suit != ANY_SUIT:
            minors -= 0 if suit & 2 else cards << 2 * (suit & 1)
            majors -= cards << 2 * (suit & 1) if suit & 2 else 0
    ranks, has_naturals = at_least(hand, 1), hand & ~tables.wild != 0
    while ranks:
        rank, is_wild = lowest_rank(ranks), ranks & -ranks & tables.wild != 0
        ranks &= ranks - 1
        at = 16 * rank + count(hand, rank)
        threats = 0 if is_wild and has_naturals else rated.set_threats[at]
        plan = with_group(situation, plan, rank, rated.set_worth[at], threats)
    return plan


def _best_shape(rated: RatedPlays, hand: int, minors: int, majors: int) -> int:
    best, best_gain = -1, 0
    for index in range(rated.shapes):
        cards, suit = rated.cards[index], rated.suit[index]
        if _lacks(hand, cards) or (
            suit != ANY_SUIT and _lacks(of_suit(minors, majors, suit), cards)
        ):
            continue
        gain = rated.worth[index]
        while cards:
            rank = lowest_rank(cards)
            taken, at = cards >> 4 * rank & 15, 16 * rank + (hand >> 4 * rank & 15)
            gain += rated.set_worth[at - taken] - rated.set_worth[at]
            cards -= taken << 4 * rank
        if gain > best_gain:
            best, best_gain = index, gain
    return best


def _lacks(hand: int, cards: int) -> bool:
    """Whether taking the cards from the hand would borrow from a higher rank."""
    return (hand - cards ^ hand ^ cards) & ONE_OF_EACH << 4 != 0
