"""The immutable state of a round."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple, TypeAlias, TypeVar

from ..cards import Card
from ..games.hooks import Hooks
from ..games.rules import Rules
from ..games.standings import Standing
from .events import Decision, Event
from .moves import NO_MOVES, LegalMoves, Move

Cards: TypeAlias = tuple[Card, ...]
Phase: TypeAlias = Literal["exchange", "play", "round_over", "match_over"]
Item = TypeVar("Item")


class Trade(NamedTuple):
    """Two seats that exchange `size` cards."""

    upper: int
    lower: int
    size: int


class Opening(NamedTuple):
    """The cards with which a round starts. Without a `turn`, the exchange comes first."""

    hands: tuple[Cards, ...]
    previous: tuple[int, ...] | None = None
    turn: int | None = None
    pile: Cards = ()
    pile_by: int | None = None


class Tally(NamedTuple):
    """What finished rounds add up to."""

    titles: tuple[str | None, ...]
    scores: tuple[int, ...]
    presidencies: tuple[int, ...]
    decisions: int = 0


@dataclass(frozen=True, slots=True)
class Setup:
    """All that stays the same through a round."""

    number: int
    rules: Rules
    opening: Opening
    before: Tally
    bots_key: int
    hooks: Hooks
    trades: tuple[Trade, ...]
    in_play: Cards


class Position(NamedTuple):
    """One moment of a round, with all that led to it."""

    setup: Setup
    phase: Phase
    hands: tuple[Cards, ...]
    places: tuple[int | None, ...]
    events: tuple[Event, ...]
    history: tuple[Decision, ...] = ()
    # The seats that must decide, the one in turn first.
    queue: tuple[int, ...] = ()
    # The seats that join no queue until the pile clears.
    sitting_out: frozenset[int] = frozenset()
    trick: tuple[Move, ...] = ()
    pile_by: int | None = None
    reversed: bool = False
    legal_moves: LegalMoves = NO_MOVES
    # The moves that a house rule took out of `legal_moves`, with its reasons.
    forbidden: Mapping[Move, str] | None = None
    standing: Standing | None = None

    @property
    def turn(self) -> int | None:
        return self.queue[0] if self.queue else None

    @property
    def pile(self) -> Cards:
        return self.trick[-1].cards if self.trick else ()

    @property
    def task(self) -> str:
        """What the seat in turn must do, as a verb."""
        return "give back" if self.phase == "exchange" else "answer" if self.trick else "lead"

    @property
    def tally(self) -> Tally:
        """The totals, which count this round once it is over."""
        before, standing = self.setup.before, self.standing
        if standing is None:
            return before
        return Tally(
            standing.titles,
            tuple(a + b for a, b in zip(before.scores, standing.points, strict=True)),
            tuple(n + (p == 1) for n, p in zip(before.presidencies, standing.places, strict=True)),
            before.decisions + len(self.history),
        )

    def changed(self, **fields: object) -> Position:
        """As `_replace`, in half the time, since every move needs it."""
        values: list[object] = list(self)
        for name in fields:
            values[_FIELD_AT[name]] = fields[name]
        return tuple.__new__(Position, values)

    def holders_from(self, seat: int) -> list[int]:
        """The seats that hold cards, clockwise from `seat` itself."""
        hands = self.hands
        return [other for other in _clockwise(seat, len(hands)) if hands[other]]

    def noting(self, kind: str, seat: int | None = None, place: int | None = None) -> Position:
        event = Event(kind, self.setup.number, seat, place=place)
        return self.changed(events=(*self.events, event))

    def with_hand(self, seat: int, hand: Cards) -> Position:
        return self.changed(hands=replaced(self.hands, seat, hand))


_FIELD_AT = {name: index for index, name in enumerate(Position._fields)}


def replaced(by_seat: tuple[Item, ...], seat: int, item: Item) -> tuple[Item, ...]:
    items = list(by_seat)
    items[seat] = item
    return tuple(items)


@cache
def _clockwise(seat: int, players: int) -> tuple[int, ...]:
    return (*range(seat, players), *range(seat))
