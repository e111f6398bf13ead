"""Hard's choice where every play is a set of the standard ranks, so each rank is one group.

Both engines run these very functions, so they use integers alone and build no lists.
"""

from ...core.counts import JOKER, at_least, count, highest_rank, lowest_rank, one, total
from ...core.plays.play import Moves, kept
from ...core.state import INTERRUPT, PLAY, THROW_AWAY
from ...core.tables import FULL_SET, ONE_LAP
from ..packed import stronger
from ..spot import Spot
from .odds import ONE, find_shares, height, threat
from .plan import NO_PLAN, Plan, set_worth, with_group
from .splitting.desk import Desk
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


def choice_among_sets(spot: Spot, moves: Moves, weights: Weights, desk: Desk) -> int:
    """The index of the first move with the best score."""
    desk.rivals, danger = rivals_of(spot)
    find_shares(spot, desk.rivals, desk.shares)
    _appraise(spot, desk, weights, spot.reversed)
    outlook = Outlook(_plan(spot, desk, spot.hand), desk.rivals, danger)
    best, best_score = 0, 0
    for index in range(moves.count):
        cards = kept(moves, index).cards
        if spot.task != PLAY and spot.task != INTERRUPT:
            score = _gift_score(spot, desk, weights, cards)
        elif cards:
            score = _set_score(spot, outlook, desk, weights, cards)
        else:
            score = pass_score(spot, outlook, weights)
            if inherits_lead(spot, desk.rivals):
                rank, size = spot.pile_rank, spot.pile_size
                threats = _threat_from(spot, desk, spot.queue, spot.reversed, rank, size)
                score += lead_score(outlook, weights, outlook.plan, threats)
        if index == 0 or score > best_score:
            best, best_score = index, score
    return best


def _appraise(spot: Spot, desk: Desk, weights: Weights, is_reversed: int) -> None:
    """Write down each set that the hand holds, with its worth and the threat to it."""
    desk.reversed, left = is_reversed, spot.hand
    while left:
        rank = lowest_rank(left)
        left -= one(rank)
        at, size = 16 * rank, count(spot.hand - left, rank)
        tall = desk.heights[rank] = height(spot, is_reversed, rank)
        threats = desk.set_threats[at + size] = threat(spot, desk.shares, is_reversed, rank, size)
        worth = set_worth(spot, weights, rank, size, tall, threats, desk.set_threats[at + 1])
        if spot.wild_jokers and rank == JOKER:
            worth += weights.wild * size * ONE
        desk.set_worth[at + size], desk.set_worth[at] = worth, 0


def _set_score(spot: Spot, outlook: Outlook, desk: Desk, weights: Weights, cards: int) -> int:
    rank, size, rest = lowest_rank(cards), total(cards), spot.hand - cards
    if not rest:
        ranks = 1 << rank | (1 << JOKER if count(cards, JOKER) else 0)
        return -4 * CERTAIN if ranks & spot.forbidden_finish else 4 * CERTAIN
    is_reversed = spot.reversed ^ 1 if spot.revolution and size >= FULL_SET else spot.reversed
    if is_reversed != desk.reversed:
        _appraise(spot, desk, weights, is_reversed)
    plan = _plan_after(spot, outlook.plan, desk, cards, rank)
    seats, tall = answering(spot, outlook.rivals, rank, size), desk.heights[rank]
    if seats == outlook.rivals and size <= count(spot.hand, rank):
        threats = desk.set_threats[16 * rank + size]
    else:
        threats = _threat_from(spot, desk, seats, is_reversed, rank, size)
    score = play_score(spot, outlook, weights, plan, seats, rank, size, tall, threats)
    score += weights.split * ONE * (count(rest, rank) > 0)
    ranks = at_least(rest, size) & stronger(rank, is_reversed)
    if ranks and threats and spot.passing != ONE_LAP:
        is_lowest = is_reversed and not count(ranks, JOKER)
        best = lowest_rank(ranks) if is_lowest else highest_rank(ranks)
        score += retake_score(spot, weights, plan, threats, desk.set_threats[16 * best + size])
    return score


def _threat_from(spot: Spot, desk: Desk, seats: int, is_reversed: int, rank: int, size: int) -> int:
    find_shares(spot, seats, desk.some_shares)
    return threat(spot, desk.some_shares, is_reversed, rank, size)


def _gift_score(spot: Spot, desk: Desk, weights: Weights, cards: int) -> int:
    """How good it is to part with these cards: the hand kept, less the help to the other seat."""
    score = 0
    while cards:
        rank = lowest_rank(cards)
        at, given = 16 * rank + count(spot.hand, rank), count(cards, rank)
        score += desk.set_worth[at - given] - desk.set_worth[at]
        if spot.task != THROW_AWAY:
            score += weights.gift_height * given * desk.heights[rank]
            score += weights.gift_pair * (given - 1) * ONE
        cards -= given << 4 * rank
    return score


def _plan(spot: Spot, desk: Desk, hand: int) -> Plan:
    plan, ranks = NO_PLAN, at_least(hand, 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        at = 16 * rank + count(hand, rank)
        plan = with_group(spot, plan, rank, desk.set_worth[at], desk.set_threats[at])
    return plan


def _plan_after(spot: Spot, plan: Plan, desk: Desk, cards: int, rank: int) -> Plan:
    """The plan for the hand that a play leaves. Most plays change just one group of the old one."""
    if desk.reversed != spot.reversed or cards >> 4 * rank > 15:
        return _plan(spot, desk, spot.hand - cards)
    held, left = 16 * rank + count(spot.hand, rank), 16 * rank + count(spot.hand - cards, rank)
    forbidden = spot.forbidden_finish >> rank & 1
    plan = Plan(
        plan.worth - desk.set_worth[held],
        plan.threats - desk.set_threats[held],
        plan.next_to_last if rank == plan.last_rank else plan.last,
        -1,
        0,
        plan.finishers - 1 + forbidden,
        plan.forbidden - forbidden,
    )
    if left == 16 * rank:
        return plan
    return with_group(spot, plan, rank, desk.set_worth[left], desk.set_threats[left])
