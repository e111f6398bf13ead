"""Add up each entry's points, wins and faults. A deal in all rotations is one observation."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations
from math import inf, sqrt
from typing import NamedTuple

from ..experiments.estimates import Estimate, Moments, student
from .deals import rotated
from .players import Failure
from .scorebook import KEPT_FAULTS, PlayedDeal, Scorebook


class Incident(NamedTuple):
    """A fault, at a move of a game. One that kept an entry from loading has neither."""

    failure: Failure
    game: int | None = None
    move: int = 0


@dataclass(slots=True)
class _Sums:
    size: int = 0
    total: int = 0
    squares: int = 0

    def add(self, value: int) -> None:
        self.size, self.total = self.size + 1, self.total + value
        self.squares += value * value

    def moments(self, scale: int) -> Moments:
        return Moments(self.size, self.total, self.squares, scale)


@dataclass(slots=True)
class _Meetings:
    """The deals that one entry shared with another."""

    above: _Sums
    points: int = 0
    products: int = 0  # Of its points and the other's.


class Totals:
    """Entries are known here by their index in the scorebook."""

    def __init__(self, book: Scorebook) -> None:
        entries = range(len(book.head.names))
        self.seats, self.deals = book.head.terms.rules.players, 0
        self.incidents: list[list[Incident]] = [[] for _ in entries]
        self.fault_counts: list[Counter[str]] = [Counter() for _ in entries]
        self._points, self._wins = [_Sums() for _ in entries], [_Sums() for _ in entries]
        self._meetings: dict[tuple[int, int], _Meetings] = defaultdict(lambda: _Meetings(_Sums()))
        for entry, _, fault in book.retired.values():
            if fault:
                self._note(entry, Incident(fault))
        for deal in book.deals():
            self._add(deal)
        self._meetings = dict(self._meetings)

    def rounds(self, entry: int) -> int:
        return self._points[entry].size * self.seats

    def points(self, entry: int) -> Moments:
        return self._points[entry].moments(self.seats)

    def wins(self, entry: int) -> Moments:
        return self._wins[entry].moments(self.seats)

    def above(self, entry: int, other: int) -> Estimate | None:
        """The share of their rounds together in which it had the better place."""
        met = self._meetings.get((entry, other))
        return met.above.moments(2 * self.seats).share() if met else None

    def margin_of_gap(self, entry: int, other: int) -> float:
        """Of the difference in points. At a shared table, one's gain is often the other's loss."""
        one, two = self.points(entry), self.points(other)
        if min(one.size, two.size) < 2:
            return inf
        variance = one.error**2 + two.error**2
        if ours := self._meetings.get((entry, other)):
            theirs, mean, other_mean = self._meetings[other, entry], one.value, two.value
            shared = (
                ours.products / self.seats**2
                - (mean * theirs.points + other_mean * ours.points) / self.seats
                + ours.above.size * mean * other_mean
            )
            variance -= 2 * shared / sqrt(one.size * (one.size - 1) * two.size * (two.size - 1))
        return student(0.95, min(one.size, two.size) - 1) * sqrt(max(variance, 0))

    def _add(self, deal: PlayedDeal) -> None:
        points = dict.fromkeys(deal.table, 0)
        places: dict[int, list[int]] = {entry: [] for entry in deal.table}
        for rotation, played in enumerate(deal.rounds):
            seated = rotated(deal.table, rotation)
            for entry, place, gained in zip(seated, played.places, played.points, strict=True):
                points[entry] += gained
                places[entry].append(place)
            for move, seat, failure in played.faults:
                self._note(
                    seated[seat], Incident(failure, self.deals * self.seats + rotation, move)
                )
        for entry in deal.table:
            self._points[entry].add(points[entry])
            self._wins[entry].add(places[entry].count(1))
        for one, two in combinations(deal.table, 2):
            # In halves, since seats that are left with cards may share a place.
            halves = sum(
                [(a < b) + (a <= b) for a, b in zip(places[one], places[two], strict=True)]
            )
            for entry, other, above in ((one, two, halves), (two, one, 2 * self.seats - halves)):
                met = self._meetings[entry, other]
                met.above.add(above)
                met.points += points[entry]
                met.products += points[entry] * points[other]
        self.deals += 1

    def _note(self, entry: int, incident: Incident) -> None:
        kept, (kind, message, _) = self.incidents[entry], incident.failure
        self.fault_counts[entry][kind] += 1
        if message and sum(each.failure.kind == kind for each in kept) < KEPT_FAULTS:
            kept.append(incident)
