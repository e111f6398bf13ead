"""A score for each move, from the best split of the hand that it leaves. Both engines run this."""

from ....core.counts import RANKS, at_least, count, lowest_rank, one, total
from ....core.plays.play import RUN, SET, Moves, Play, kept
from ....core.state import INTERRUPT, PLAY, THROW_AWAY
from ....core.tables import FULL_SET, ONE_LAP, SUITED_RUNS, Tables
from ...spot import Spot, hand_size
from ..odds import ONE
from ..plan import Plan
from ..tactics import (
    CERTAIN,
    Outlook,
    answering,
    inherits_lead,
    lead_score,
    pass_score,
    play_score,
    retake_score,
    rivals_of,
)
from ..weights import Weights
from .desk import Desk
from .shapes import find_shapes
from .split import appraise_sets, appraise_shapes, clears, rank_among, split, ties_against
from .threats import tallness, threats_to


def choice_by_splitting(
    tables: Tables, spot: Spot, moves: Moves, weights: Weights, desk: Desk
) -> int:
    """The index of the first move with the best score."""
    desk.rivals, danger = rivals_of(spot)
    desk.unseen = spot.unseen
    for seat in range(spot.players):
        desk.sizes[seat] = hand_size(spot, seat)
    find_shapes(tables, desk, spot.hand, spot.minors, spot.majors)
    _appraise(tables, spot, desk, weights, spot.reversed)
    plan = split(tables, spot, desk, spot.hand, spot.minors, spot.majors)
    outlook = Outlook(plan, desk.rivals, danger)
    splits_by_suit = tables.runs == SUITED_RUNS or tables.five_card_hands != 0
    best = best_score = planned = 0
    for index in range(moves.count):
        move = kept(moves, index)
        is_reversed = spot.reversed ^ _revolts(spot, move)
        if is_reversed != desk.reversed:
            _appraise(tables, spot, desk, weights, is_reversed)
            planned = 0
        # Moves that differ in their suits alone are listed together, and mostly share a plan.
        if move.size and (move.cards != planned or splits_by_suit):
            minors, majors = spot.minors - move.minors, spot.majors - move.majors
            plan = split(tables, spot, desk, spot.hand - move.cards, minors, majors)
            planned = move.cards
        if spot.task != PLAY and spot.task != INTERRUPT:
            score = _parting_score(tables, spot, desk, weights, plan, move.cards)
        elif move.size:
            score = _score(tables, spot, desk, outlook, weights, plan, move)
        else:
            score = _waiting_score(tables, spot, desk, outlook, weights)
        if index == 0 or score > best_score:
            best, best_score = index, score
    return best


def _appraise(tables: Tables, spot: Spot, desk: Desk, weights: Weights, is_reversed: int) -> None:
    desk.reversed = is_reversed
    appraise_sets(tables, spot, desk, weights)
    appraise_shapes(tables, spot, desk, weights)


def _revolts(spot: Spot, move: Play) -> int:
    return int(
        spot.revolution != 0 and move.kind != 0 and move.size >= FULL_SET + (move.kind == RUN)
    )


def _score(
    tables: Tables,
    spot: Spot,
    desk: Desk,
    outlook: Outlook,
    weights: Weights,
    plan: Plan,
    play: Play,
) -> int:
    kind, rank, size, rest = play.kind, play.rank, play.size, spot.hand - play.cards
    if not rest:
        is_foul = rank_among(play.cards | play.counted, spot.forbidden_finish) >= 0
        return -4 * CERTAIN if is_foul else 4 * CERTAIN
    seats = answering(spot, outlook.rivals, rank, size)
    if clears(spot, kind, size, play.counted):
        seats = 0
    ties = ties_against(tables, spot, rank, play.tie) if size == 1 or play.tie < 0 else 0
    threats = threats_to(tables, desk, seats, kind, rank, size, play.length, ties)
    is_locked = play.suits != 0 and (
        spot.lock != 0 or (tables.suit_lock != 0 and play.suits == spot.pile_suits)
    )
    if is_locked:
        threats = (threats + 2) // 3
    tall = tallness(tables, desk, rank)
    score = play_score(spot, outlook, weights, plan, seats, rank, size, tall, threats)
    score += weights.high_suit * ONE * play.tie // 4
    if tables.first_out_ends:
        score += weights.shed_in_danger * size * outlook.danger
    if spot.pile_size and kind != SET:
        score += weights.answer_shape * ONE
    if kind == SET:
        if count(rest, rank):
            score += weights.split * ONE
        if threats and spot.passing != ONE_LAP and not is_locked:
            to_stronger = _threats_to_stronger(tables, desk, rest, rank, size)
            score += retake_score(spot, weights, plan, threats, to_stronger)
    return score


def _threats_to_stronger(tables: Tables, desk: Desk, hand: int, rank: int, size: int) -> int:
    """To the hand's safest stronger set of this size. Without one, more than any."""
    least, ranks = ONE * ONE, at_least(hand, size) & tables.stronger[RANKS * desk.reversed + rank]
    while ranks:
        least = min(least, desk.set_threats[16 * lowest_rank(ranks) + size])
        ranks &= ranks - 1
    return least


def _waiting_score(
    tables: Tables, spot: Spot, desk: Desk, outlook: Outlook, weights: Weights
) -> int:
    score = pass_score(spot, outlook, weights)
    if inherits_lead(spot, outlook.rivals):
        kind, rank, size = spot.pile_kind, spot.pile_rank, spot.pile_size
        threats = threats_to(tables, desk, spot.queue, kind, rank, size, spot.pile_length, 0)
        score += lead_score(outlook, weights, outlook.plan, threats)
    return score


def _parting_score(
    tables: Tables, spot: Spot, desk: Desk, weights: Weights, plan: Plan, cards: int
) -> int:
    """How good it is to part with these cards: the hand kept, less the help to the other seat."""
    score = plan.worth if plan.finishers else plan.worth - CERTAIN
    if spot.task == THROW_AWAY:
        return score
    score -= weights.wild * total(cards & tables.wild) * ONE
    while cards:
        rank = lowest_rank(cards)
        given = count(cards, rank)
        score += weights.gift_height * given * tallness(tables, desk, rank)
        score += weights.gift_pair * (given - 1) * ONE
        cards -= given * one(rank)
    return score
