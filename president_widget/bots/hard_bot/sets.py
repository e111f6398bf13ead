"""Hard's choice where every play is a set of the standard ranks, so each rank is one group.

numba compiles these functions as they stand, so they use integers alone and build no lists.
"""

from ...core.counts import JOKER, at_least, count, highest_rank, lowest_rank, total
from ...core.plays.play import Moves, kept
from ...core.state import INTERRUPT, PLAY, THROW_AWAY
from ...core.tables import FULL_SET, ONE_LAP
from ..packed import PLAIN_RANKS, stronger
from ..spot import Spot
from .odds import ONE, Shares, height, shares_of, threat
from .plan import HIGH, NO_PLAN, Plan, set_worth, with_group
from .tactics import (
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
from .weights import Weights


def choice_among_sets(spot: Spot, moves: Moves, weights: Weights) -> int:
    """The index of the first move with the best score."""
    rivals, danger = rivals_of(spot)
    shares = shares_of(spot, rivals)
    outlook = Outlook(_plan(spot, shares, weights, spot.reversed, spot.hand), rivals, danger)
    best, best_score = 0, 0
    for index in range(moves.count):
        cards = kept(moves, index).cards
        if spot.task != PLAY and spot.task != INTERRUPT:
            score = _gift_score(spot, shares, weights, cards)
        elif cards:
            score = _set_score(spot, outlook, shares, weights, cards)
        else:
            score = pass_score(spot, outlook, weights)
            if inherits_lead(spot, rivals):
                waiting = shares_of(spot, spot.queue)
                threats = threat(spot, waiting, spot.reversed, spot.pile_rank, spot.pile_size)
                score += lead_score(outlook, weights, outlook.plan, threats)
        if index == 0 or score > best_score:
            best, best_score = index, score
    return best


def _set_score(spot: Spot, outlook: Outlook, shares: Shares, weights: Weights, cards: int) -> int:
    rank, size, rest = lowest_rank(cards), total(cards), spot.hand - cards
    if not rest:
        ranks = 1 << rank | (1 << JOKER if count(cards, JOKER) else 0)
        return -4 * CERTAIN if ranks & spot.forbidden_finish else 4 * CERTAIN
    is_reversed = spot.reversed ^ 1 if spot.revolution and size >= FULL_SET else spot.reversed
    plan = _plan_after(spot, outlook.plan, shares, weights, is_reversed, cards, rank)
    seats = answering(spot, outlook.rivals, rank, size)
    theirs = shares if seats == outlook.rivals else shares_of(spot, seats)
    threats, tall = threat(spot, theirs, is_reversed, rank, size), height(spot, is_reversed, rank)
    score = play_score(spot, outlook, weights, plan, seats, rank, size, tall, threats)
    if count(rest, rank):
        score += weights.split * ONE
    ranks = at_least(rest, size) & stronger(rank, is_reversed)
    if ranks and threats and spot.passing != ONE_LAP:
        is_lowest = is_reversed and not count(ranks, JOKER)
        best = lowest_rank(ranks) if is_lowest else highest_rank(ranks)
        to_best = threat(spot, shares, is_reversed, best, size)
        score += retake_score(spot, weights, plan, threats, to_best)
    return score


def _gift_score(spot: Spot, shares: Shares, weights: Weights, cards: int) -> int:
    """How good it is to part with these cards: the hand kept, less the help to the other seat."""
    score = 0
    while cards:
        rank = lowest_rank(cards)
        held, given = count(spot.hand, rank), count(cards, rank)
        score += _group(spot, shares, weights, spot.reversed, rank, held - given)[0]
        score -= _group(spot, shares, weights, spot.reversed, rank, held)[0]
        if spot.task != THROW_AWAY:
            score += weights.gift_height * given * height(spot, spot.reversed, rank)
            score += weights.gift_pair * (given - 1) * ONE
        cards -= given << 4 * rank
    return score


def _group(
    spot: Spot, shares: Shares, weights: Weights, is_reversed: int, rank: int, size: int
) -> tuple[int, int]:
    """The worth of holding a group, and the threat to it."""
    if not size:
        return 0, 0
    tall, threats = height(spot, is_reversed, rank), threat(spot, shares, is_reversed, rank, size)
    to_one = threat(spot, shares, is_reversed, rank, 1) if size > 1 and tall > HIGH else 0
    worth = set_worth(spot, weights, rank, size, tall, threats, to_one)
    if spot.wild_jokers and rank == JOKER:
        worth += weights.wild * size * ONE
    return worth, threats


def _plan(spot: Spot, shares: Shares, weights: Weights, is_reversed: int, hand: int) -> Plan:
    plan = NO_PLAN
    for rank in range(PLAIN_RANKS):
        size = hand >> 4 * rank & 15
        if size:
            worth, threats = _group(spot, shares, weights, is_reversed, rank, size)
            plan = with_group(spot, plan, rank, worth, threats)
    return plan


def _plan_after(
    spot: Spot,
    plan: Plan,
    shares: Shares,
    weights: Weights,
    is_reversed: int,
    cards: int,
    rank: int,
) -> Plan:
    """The plan for the hand that a play leaves. Most plays change just one group of the old one."""
    held = count(spot.hand, rank)
    if is_reversed != spot.reversed or cards >> 4 * rank > 15:
        return _plan(spot, shares, weights, is_reversed, spot.hand - cards)
    worth, threats = _group(spot, shares, weights, is_reversed, rank, held)
    forbidden = spot.forbidden_finish >> rank & 1
    plan = Plan(
        plan.worth - worth,
        plan.threats - threats,
        plan.next_to_last if rank == plan.last_rank else plan.last,
        -1,
        0,
        plan.finishers - 1 + forbidden,
        plan.forbidden - forbidden,
    )
    left = held - count(cards, rank)
    if not left:
        return plan
    worth, threats = _group(spot, shares, weights, is_reversed, rank, left)
    return with_group(spot, plan, rank, worth, threats)
