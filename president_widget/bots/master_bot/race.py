"""Try some moves on the same deals, and drop each as soon as it is clearly behind."""

from dataclasses import dataclass, field
from math import fsum, sqrt
from operator import mul, sub
from typing import NamedTuple

from ...game.moves import Move
from .stakes import Worth
from .trials import Trials

# To replace Expert's move, another must in effect win so many more deals than it loses, and so
# many more for each logit of Expert's doubt.
_HANDICAP, _HANDICAP_OF_DOUBT = 1.5, 0.5
# Expert's opinion tells about as much as so many deals.
_PRIOR_DEALS = 36
# Neighbours in a chain are alike, so each tells about this share of what a deal on its own would.
_INDEPENDENCE = 0.4
# A move is dropped once it is so many standard errors behind the leader...
_CLEARLY = 1.5
# ...or once so many deals have shown no difference at all.
_SAME_DEALS = 160
_LARGEST_BATCH = 64


@dataclass
class _Contender:
    move: Move
    handicap: float
    worths: list[float] = field(default_factory=list)  # By deal.
    score: float = 0  # Its latest lead over the leader, in points.


class _Lead(NamedTuple):
    deals: float  # Those won less those lost, with the handicaps.
    spread: float  # The points by which the two moves typically differ in a deal.


def race(
    doubts: dict[Move, float], trials: Trials, worth: Worth, budget: float
) -> dict[Move, float]:
    """The moves from the best on, each with the points by which it seems to fall short of that.

    The first of the `doubts` is Expert's move, which stands unless another is shown better.
    """
    left = everyone = [
        _Contender(move, _HANDICAP + _HANDICAP_OF_DOUBT * doubt if index else 0)
        for index, (move, doubt) in enumerate(doubts.items())
    ]
    weights: list[float] = []
    count = 1
    while count > 0 and len(left) > 1:
        before = trials.work
        new_weights, ends = trials.play([each.move for each in left], count)
        weights += new_weights
        for each, points in zip(left, ends, strict=True):
            each.worths += map(worth, points)
        left = _still_in(left, weights)
        # A deal's cost is taken from the last batch, unless that was cheaper than the mean.
        cost = max((trials.work - before) / len(new_weights), trials.work / len(weights))
        count = min(3 * len(weights), _LARGEST_BATCH, int((budget - trials.work) / cost))
    ranked = sorted(everyone, key=lambda each: (each is not left[0], -each.score))
    return {each.move: each.score for each in ranked}


def _still_in(contenders: list[_Contender], weights: list[float]) -> list[_Contender]:
    """Those that may yet be the best, the leader first. This also updates the scores."""
    total = fsum(weights)
    # As many independent deals of equal weight as would tell as much.
    deals = _INDEPENDENCE * total * total / fsum(map(mul, weights, weights))

    def lead(one: _Contender, over: _Contender) -> _Lead:
        gains = list(map(sub, one.worths, over.worths))
        weighted = list(map(mul, weights, gains))
        spread = sqrt(fsum(map(mul, weighted, gains)) / total)
        won = deals * fsum(weighted) / total / spread if spread else 0
        return _Lead(won - one.handicap + over.handicap, spread)

    leader, *others = sorted(contenders, key=lambda each: each.handicap)
    for each in others:
        if lead(each, leader).deals > 0:
            leader = each
    kept, leader.score = [leader], 0
    for each in contenders:
        if each is not leader:
            ahead, spread = lead(each, leader)
            each.score = min(0, ahead * spread / (deals + _PRIOR_DEALS))
            has_hope = ahead > -_CLEARLY * sqrt(deals + _PRIOR_DEALS)
            if has_hope and (spread or len(weights) < _SAME_DEALS):
                kept.append(each)
    return kept
