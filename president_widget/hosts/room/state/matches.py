"""A match of a room, with who played each of its rounds."""

from __future__ import annotations

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from ....game.match import Match
from ....game.position import Position
from .people import Person
from .seats import RoomSeat, Who


class Stint(NamedTuple):
    """From this decision of the match on, until the next stint, `who` moved for a seat."""

    start: int
    who: Who


class SeatResult(NamedTuple):
    """What one seat made of one finished round."""

    who: Who
    round: int
    seat: int
    points: int


@dataclass(frozen=True, eq=False)
class RoomMatch:
    # With its table, this is its id.
    number: int
    match: Match
    # Both by seat. They are empty where nothing says who played.
    stints: tuple[tuple[Stint, ...], ...] = ()
    sitters: tuple[Who, ...] = ()

    def followed(self, match: Match, seats: Sequence[RoomSeat]) -> RoomMatch:
        """The same, once the game stands at `match` and the seats are as given."""
        stints = tuple(
            _continued(old, Stint(match.decisions, seat.mover))
            for old, seat in zip(self.stints or [()] * len(seats), seats, strict=True)
        )
        sitters = tuple(seat.sitter for seat in seats)
        if self.sitters and match.position.standing:
            # A result keeps its names, though somebody who is to play the next round shows at once.
            sitters = tuple(
                new if isinstance(new, Person) and not match.winners else old
                for old, new in zip(self.sitters, sitters, strict=True)
            )
        is_same = match is self.match and (stints, sitters) == (self.stints, self.sitters)
        return self if is_same else RoomMatch(self.number, match, stints, sitters)

    @cached_property
    def results(self) -> list[SeatResult]:
        return [result for seat in range(len(self.stints)) for result in self._results_of(seat)]

    @property
    def unearned(self) -> list[tuple[int, int]]:
        """The finished rounds, with their seats, that somebody other than the sitter played."""
        return [
            (result.round, seat)
            for seat, sitter in enumerate(self.sitters)
            if self.stints[seat] != (Stint(0, sitter),)
            for result in self._results_of(seat)
            if result.who != sitter
        ]

    def everyone(self) -> list[Who]:
        return [*self.sitters, *(stint.who for stints in self.stints for stint in stints)]

    def _results_of(self, seat: int) -> Iterator[SeatResult]:
        for end in self.match.rounds:
            if end.standing:
                who = _player_of(end, seat, self.stints[seat])
                yield SeatResult(who, end.setup.number, seat, end.standing.points[seat])


def _continued(stints: tuple[Stint, ...], now: Stint) -> tuple[Stint, ...]:
    """A rewind drops the stints that it took back."""
    if stints and stints[-1].who == now.who and stints[-1].start < now.start:
        return stints
    kept = tuple(stint for stint in stints if stint.start < now.start)
    if kept and kept[-1].who == now.who:
        return kept
    return (*kept, now) if kept else (Stint(0, now.who),)


def _player_of(end: Position, seat: int, stints: tuple[Stint, ...]) -> Who:
    """Whoever made most of a seat's plays in a round. A tie goes to the one who was there first."""

    def stint_at(decision: int) -> Stint:
        return stints[bisect_right(stints, decision, key=lambda stint: stint.start) - 1]

    first = end.setup.before.decisions
    plays = Counter({stint_at(first).who: 0})
    if stint_at(first + len(end.history)).start > first:
        plays.update(
            stint_at(index).who
            for index, decision in enumerate(end.history, first)
            if decision.seat == seat and not decision.move.is_pass
        )
    return max(plays, key=plays.__getitem__)
