"""Trying moves on the same deals, and dropping each as soon as it is clearly behind."""

from dataclasses import dataclass, field
from math import fsum, sqrt
from operator import mul, sub

from ...game.moves import Move
from .evidence import equal_deals
from .stakes import Worth
from .trials import Trials

# To replace Expert's move, another must in effect win so many more deals than it loses, and so
# many more for each logit of Expert's doubt.
_HANDICAP, _HANDICAP_OF_DOUBT = 2.0, 1.0
# Expert's opinion tells about as much as so many deals.
_PRIOR_DEALS = 40
# A move is dropped once it is so many standard errors behind the leader...
_CLEARLY = 1.7
# ...or once so many deals have shown no difference at all.
_SAME_DEALS = 96
_LARGEST_BATCH = 48


@dataclass
class _Entry:
    move: Move
    handicap: float
    worths: list[float] = field(default_factory=list)  # By deal.


def race(doubts: dict[Move, float], trials: Trials, worth: Worth, budget: float) -> Move:
    """The best of some moves. The first is Expert's, and stands unless another is shown better."""
    entries = [
        _Entry(move, _HANDICAP + _HANDICAP_OF_DOUBT * doubt if index else 0)
        for index, (move, doubt) in enumerate(doubts.items())
    ]
    weights: list[float] = []
    playouts, count = 0, 1
    while count and len(entries) > 1:
        played = trials.play([entry.move for entry in entries], count)
        weights += played.weights
        for entry, points in zip(entries, played.points, strict=True):
            entry.worths += map(worth, points)
        playouts += count * len(entries)
        entries = _still_in(entries, weights)
        affordable = (budget - trials.work) / (trials.work / playouts * len(entries))
        count = max(0, min(3 * len(weights), _LARGEST_BATCH, int(affordable)))
    return entries[0].move


def _still_in(entries: list[_Entry], weights: list[float]) -> list[_Entry]:
    """Those that may yet be the best, the leader first."""
    deals, total = equal_deals(weights), fsum(weights)

    def lead(entry: _Entry, over: _Entry) -> tuple[float, bool]:
        """In deals won less deals lost, with the handicaps, and whether the two ever differed."""
        gains = list(map(sub, entry.worths, over.worths))
        weighted = list(map(mul, weights, gains))
        square = fsum(map(mul, weighted, gains)) * total
        won = deals * fsum(weighted) / sqrt(square) if square else 0
        return won - entry.handicap + over.handicap, square > 0

    leader, *others = sorted(entries, key=lambda entry: entry.handicap)
    for entry in others:
        if lead(entry, leader)[0] > 0:
            leader = entry
    kept = [leader]
    for entry in entries:
        if entry is not leader:
            ahead, differs = lead(entry, leader)
            has_hope = ahead > -_CLEARLY * sqrt(deals + _PRIOR_DEALS)
            if has_hope and (differs or deals < _SAME_DEALS):
                kept.append(entry)
    return kept
