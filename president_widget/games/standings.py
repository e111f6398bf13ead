"""What the places of a round are worth."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from .rules import Rules

FIRST, SECOND, MIDDLE, SECOND_LAST, LAST = range(5)


class Standing(NamedTuple):
    """The result of one round: `places`, `titles` and `points`, each by seat."""

    places: tuple[int, ...]
    titles: tuple[str, ...]
    points: tuple[int, ...]


def tier(place: int, players: int) -> int:
    """Which of the five titles and points a place takes."""
    if place == 1:
        return FIRST
    if place == players:
        return LAST
    if players == 3:
        return MIDDLE
    return {2: SECOND, players - 1: SECOND_LAST}.get(place, MIDDLE)


def standing_of(places: Sequence[int], rules: Rules) -> Standing:
    tiers = [tier(place, rules.players) for place in places]
    return Standing(
        tuple(places), tuple(rules.titles[t] for t in tiers), tuple(rules.points[t] for t in tiers)
    )
