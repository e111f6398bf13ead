"""All that an experiment keeps of its matches: sums of whole numbers.

Each match gives one number per figure. Totals, squares, and products between variants are enough
for every mean, paired difference and interval. They add up exactly, in any order.
Matches with a user's code in them also leave a checksum, by which a replay is known to be true.
"""

from __future__ import annotations

from array import array
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations_with_replacement, pairwise, product
from operator import add, mul
from typing import Any

from ..scoring import tiers_of
from .plans import Plan
from .played import Played

# ("points", seat), ("wins", seat), ("title", seat, tier), ("passage", tier, tier), ("length",)
Key = tuple[Any, ...]
# For each figure, its number in each match.
Columns = dict[Key, list[int]]


@dataclass(frozen=True)
class Sums:
    matches: int
    # By (variant, key), and by (variant, the same or a later variant, key).
    totals: dict[Key, int]
    # By variant and match.
    checksums: tuple[array[int], ...]

    def __add__(self, other: Sums) -> Sums:
        totals = {key: self.totals[key] + total for key, total in other.totals.items()}
        checksums = tuple(map(add, self.checksums, other.checksums))
        return Sums(self.matches + other.matches, totals, checksums)


def scales(plan: Plan) -> dict[Key, int]:
    """The figures of a plan, each with what divides a match's number to give a mean or a share."""
    seats, holders = range(plan.rules.players), Counter(tiers_of(plan.rules))
    passages = plan.rounds - (plan.previous is None)
    return {
        **{("points", seat): plan.rounds for seat in seats},
        **{("wins", seat): 1 for seat in seats},
        **{("title", seat, t): plan.rounds for seat in seats for t in holders},
        **{
            ("passage", old, new): passages * holders[old]
            for old, new in product(holders, holders)
            if passages
        },
        ("length",): plan.rounds,
    }


def sum_matches(plans: Sequence[Plan], first: int, count: int) -> Sums:
    """Play the same matches under every plan."""
    variants, checksums = [], []
    for plan in plans:
        played = plan.play(first, count)
        variants.append(_columns(plan, played))
        checksums.append(array("Q", played.checksums))
    totals: dict[Key, int] = {}
    for index, columns in enumerate(variants):
        for key, column in columns.items():
            totals[index, key] = sum(column)
    for one, other in combinations_with_replacement(range(len(plans)), 2):
        for key in variants[one].keys() & variants[other].keys():
            totals[one, other, key] = sum(map(mul, variants[one][key], variants[other][key]))
    return Sums(count, totals, tuple(checksums))


def _columns(plan: Plan, played: Played) -> Columns:
    counts = [_count_match(plan, *match) for match in zip(*played[:3], strict=True)]
    return {key: [match[key] for match in counts] for key in scales(plan)}


def previous_places(plan: Plan) -> list[list[int]]:
    """The places of the round before the first one played, if there was one."""
    order = plan.previous
    return [[order.index(seat) + 1 for seat in range(len(order))]] if order else []


def _count_match(
    plan: Plan, places: list[list[int]], decisions: list[int], points: list[list[int]]
) -> Counter[Key]:
    tier_of = [0, *tiers_of(plan.rules)]
    counts: Counter[Key] = Counter({("length",): sum(decisions)})
    for row, gains in zip(places, points, strict=True):
        for seat, place in enumerate(row):
            counts["title", seat, tier_of[place]] += 1
            counts["points", seat] += gains[seat]
    for before, after in pairwise(previous_places(plan) + places):
        counts.update(
            ("passage", tier_of[a], tier_of[b]) for a, b in zip(before, after, strict=True)
        )
    scores = [counts["points", seat] for seat in range(plan.rules.players)]
    counts.update(("wins", seat) for seat, score in enumerate(scores) if score == max(scores))
    return counts
