"""Hard's judgement: a score for each move, from the hand that it leaves and the pile it may win.

Both engines run these very functions. numba compiles them as they stand, so they use integers
alone and build no lists. `survey` runs once for a decision, and a score once for each move.
"""

from typing import NamedTuple

from ...core.counts import JOKER, at_least, count, highest_rank, lowest_rank, total
from ...core.tables import EQUAL_SKIPS, FREE_PASSING, FULL_SET, ONE_LAP
from ..packed import PLAIN_RANKS, stronger
from ..spot import Spot, hand_size, next_of
from .odds import ONE, Shares, height, shares_of, survival, threat
from .weights import Weights

# More than all the weights can add up to.
CERTAIN = 1 << 30


class Plan(NamedTuple):
    """A hand as a row of plays, each group whole and the riskiest last, where it needs no luck."""

    worth: int
    threats: int  # To all the groups.
    last: int  # The threat to the riskiest group that may end the hand...
    last_rank: int
    next_to_last: int  # ...and to the one that would take its place.
    finishers: int  # The groups that may end the hand.
    forbidden: int  # The groups that may not.


class Outlook(NamedTuple):
    """What is the same for every move of one decision."""

    plan: Plan
    rivals: int
    shares: Shares
    danger: int  # How near the shortest rival hand is to going out.


def survey(spot: Spot, weights: Weights) -> Outlook:
    rivals, shortest = 0, ONE
    for seat in range(spot.players):
        size = hand_size(spot, seat)
        if size and seat != spot.seat:
            rivals |= 1 << seat
            shortest = min(shortest, size)
    shares = shares_of(spot, rivals)
    plan = _plan(spot, shares, weights, spot.reversed, spot.hand)
    return Outlook(plan, rivals, shares, ONE // shortest)


def move_score(spot: Spot, outlook: Outlook, weights: Weights, cards: int) -> int:
    """How good it is to play these cards, or with none to pass."""
    if not cards:
        return _pass_score(spot, outlook, weights)
    rank, size = lowest_rank(cards), total(cards)
    if cards == spot.hand:
        ranks = 1 << rank | (1 << JOKER if count(cards, JOKER) else 0)
        return -4 * CERTAIN if ranks & spot.forbidden_finish else 4 * CERTAIN
    is_reversed = spot.reversed ^ 1 if spot.revolution and size >= FULL_SET else spot.reversed
    plan = _plan_after(spot, outlook, weights, is_reversed, cards, rank)
    answering = _answering(spot, outlook, rank, size)
    shares = outlook.shares if answering == outlook.rivals else shares_of(spot, answering)
    threats = threat(spot, shares, is_reversed, rank, size)

    score = plan.worth + _lead_score(outlook, weights, plan, threats)
    score += weights.nearly_out * survival(plan.threats - plan.last)
    score += weights.forbidden * ONE * plan.forbidden // max(1, plan.finishers)
    if not plan.finishers:
        score -= 2 * CERTAIN
    if count(spot.hand - cards, rank):
        score += weights.split * ONE
    if spot.equal_rank == EQUAL_SKIPS and spot.pile_size and rank == spot.pile_rank:
        score += weights.skip * ONE
    tall, beaten = height(spot, is_reversed, rank), ONE - survival(threats)
    if not spot.pile_size:
        score += weights.lead_high * tall + weights.lead_unbeaten * (ONE - beaten)
        score += weights.lead_many * (ONE - ONE // size)
    if threats:
        if outlook.danger >= ONE // (size + 1):
            score += beaten * _blocking(spot, weights, answering, size, tall) // ONE
        if spot.passing != ONE_LAP:
            rest = spot.hand - cards
            score += (
                beaten
                * _retaking(spot, outlook, weights, plan, is_reversed, rest, rank, size)
                // ONE
            )
    return score


def gift_score(spot: Spot, outlook: Outlook, weights: Weights, cards: int) -> int:
    """How good it is to give these cards back: the hand kept, less the help to the other seat."""
    score = 0
    while cards:
        rank = lowest_rank(cards)
        held, given = count(spot.hand, rank), count(cards, rank)
        score += _group(spot, outlook.shares, weights, 0, rank, held - given)[0]
        score -= _group(spot, outlook.shares, weights, 0, rank, held)[0]
        score += weights.gift_height * given * height(spot, 0, rank)
        score += weights.gift_pair * (given - 1) * ONE
        cards -= given << 4 * rank
    return score


def _group(
    spot: Spot, shares: Shares, weights: Weights, is_reversed: int, rank: int, size: int
) -> tuple[int, int]:
    """The worth of holding a group, and the threat to it. Low groups are worth less than none."""
    if not size:
        return 0, 0
    tall, threats = height(spot, is_reversed, rank), threat(spot, shares, is_reversed, rank, size)
    top, control = tall * tall * tall // (ONE * ONE), survival(threats) * tall // ONE
    worth = weights.single * ONE + weights.single_height * tall + weights.single_top * top
    if size == 1:
        worth += weights.single_control * control
    elif tall > ONE * 3 // 4:
        # High cards can win a pile each.
        alone = survival(threat(spot, shares, is_reversed, rank, 1)) * tall // ONE
        apart = size * (worth + weights.single_control * alone)
        worth = max(apart, _set_worth(weights, size, tall, top, control))
    else:
        worth = _set_worth(weights, size, tall, top, control)
    if spot.bombs and size >= FULL_SET:
        worth += weights.bomb * (ONE - top)
    if spot.clearing_ranks >> rank & 1:
        worth += weights.clearer * size * ONE
    if spot.wild_jokers and rank == JOKER:
        worth += weights.wild * size * ONE
    return worth, threats


def _set_worth(weights: Weights, size: int, tall: int, top: int, control: int) -> int:
    if size == 2:
        worth = weights.pair * ONE + weights.pair_height * tall
        return worth + weights.pair_top * top + weights.pair_control * control
    worth = weights.triple * ONE + weights.triple_height * tall
    return worth + weights.triple_top * top + weights.triple_control * control


def _plan(spot: Spot, shares: Shares, weights: Weights, is_reversed: int, hand: int) -> Plan:
    plan = Plan(0, 0, 0, -1, 0, 0, 0)
    for rank in range(PLAIN_RANKS):
        size = hand >> 4 * rank & 15
        if size:
            worth, threats = _group(spot, shares, weights, is_reversed, rank, size)
            plan = _with_group(spot, plan, rank, worth, threats)
    return plan


def _with_group(spot: Spot, plan: Plan, rank: int, worth: int, threats: int) -> Plan:
    old_worth, old_threats, last, last_rank, next_to_last, finishers, forbidden = plan
    if spot.forbidden_finish >> rank & 1:
        forbidden += 1
    else:
        finishers += 1
        if threats > last:
            last, last_rank, next_to_last = threats, rank, last
        else:
            next_to_last = max(next_to_last, threats)
    return Plan(
        old_worth + worth,
        old_threats + threats,
        last,
        last_rank,
        next_to_last,
        finishers,
        forbidden,
    )


def _plan_after(
    spot: Spot, outlook: Outlook, weights: Weights, is_reversed: int, cards: int, rank: int
) -> Plan:
    """The plan for the hand that a play leaves. Most plays change just one group of the old one."""
    plan, shares, held = outlook.plan, outlook.shares, count(spot.hand, rank)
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
    return _with_group(spot, plan, rank, worth, threats)


def _answering(spot: Spot, outlook: Outlook, rank: int, size: int) -> int:
    """The seats that will get a turn after a play."""
    seats = outlook.rivals & ~spot.sitting_out
    if spot.pile_size and rank == spot.pile_rank:
        if spot.complete_set and spot.streak + size >= FULL_SET:
            return 0
        if spot.equal_rank == EQUAL_SKIPS and seats:
            return seats ^ 1 << next_of(spot, seats, spot.seat)
    return seats


def _lead_score(outlook: Outlook, weights: Weights, plan: Plan, threats: int) -> int:
    """What the chance of leading next is worth, and of never giving the lead up again."""
    if plan.finishers and threats + plan.threats == plan.last:
        return CERTAIN
    need = ONE - survival(plan.last // 4)
    worth = weights.lead * ONE + weights.lead_for_weakest * need
    worth += weights.lead_in_danger * outlook.danger
    worth += weights.run_out * survival(plan.threats - plan.last)
    return survival(threats) * worth // ONE


def _blocking(spot: Spot, weights: Weights, answering: int, size: int, tall: int) -> int:
    """A rival goes out only on a play of as many cards as it holds, and sooner on a low one."""
    score, first = 0, next_of(spot, answering, spot.seat)
    for seat in range(spot.players):
        if answering >> seat & 1:
            held = hand_size(spot, seat)
            if held < size:
                score += weights.outnumbers * ONE
            elif held == size or (spot.larger_sets and held == size + 1):
                weight = weights.lets_out + (weights.lets_next_out if seat == first else 0)
                score += weight * (ONE - tall) // held
    return score


def _retaking(
    spot: Spot,
    outlook: Outlook,
    weights: Weights,
    plan: Plan,
    is_reversed: int,
    rest: int,
    rank: int,
    size: int,
) -> int:
    """What it is worth to hold a stronger set of the same size, to win the pile back with."""
    ranks = at_least(rest, size) & stronger(rank, is_reversed)
    if not ranks:
        return 0
    best = lowest_rank(ranks) if is_reversed and not count(ranks, JOKER) else highest_rank(ranks)
    worth = (weights.retake if spot.pile_size else weights.lead_retake) * ONE
    worth += weights.retake_and_run * survival(plan.threats - plan.last)
    return survival(threat(spot, outlook.shares, is_reversed, best, size)) * worth // ONE


def _pass_score(spot: Spot, outlook: Outlook, weights: Weights) -> int:
    plan, owner = outlook.plan, hand_size(spot, spot.pile_by)
    held, unseen = total(spot.hand), total(spot.unseen)
    score = plan.worth + weights.wait * ONE
    score += weights.wait_long_hand * (ONE - ONE // (plan.finishers + plan.forbidden))
    score += weights.wait_behind * ONE * held // (held + unseen)
    score += weights.wait_in_danger * outlook.danger
    score += weights.wait_nearly_out * survival(plan.threats - plan.last)
    score += weights.forbidden * ONE * plan.forbidden // max(1, plan.finishers)
    if owner:
        score += weights.wait_for_owner * ONE // owner
    elif next_of(spot, outlook.rivals | 1 << spot.seat, spot.pile_by) == spot.seat:
        # The pile's owner is out, so the lead comes here if nobody beats it.
        shares = shares_of(spot, spot.queue)
        threats = threat(spot, shares, spot.reversed, spot.pile_rank, spot.pile_size)
        score += _lead_score(outlook, weights, plan, threats)
    if not spot.queue:
        score += weights.wait_as_last * ONE
    if not outlook.rivals & outlook.rivals - 1:
        score += weights.wait_heads_up * ONE
    if spot.pile_size > 1:
        score += weights.wait_on_set * ONE
    if spot.passing != FREE_PASSING:
        score += weights.wait_for_good * ONE
    if spot.president == spot.seat:
        score += weights.wait_as_president * outlook.danger
    return score
