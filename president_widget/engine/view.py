"""What one seat may know."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import chain
from random import Random
from typing import TypeAlias

from ..cards import JOKER, Card, Rank, strength
from ..core.chance import Stream, draw
from ..games.rules import Rules
from .display import Hand
from .events import Event, seen_by
from .moves import NO_MOVES, LegalMoves, Move, MoveLike
from .position import Phase, Position

# The deal, two tributes and two gifts: no later event has anything to hide.
_PRIVATE_EVENTS = 5


@dataclass(eq=False, repr=False)
class View:
    """A snapshot of the game as one seat knows it. It holds no other hand, and not the seed.

    It has the `seat`, its `hand`, everyone's `hand_sizes`, and this round's `events` as it saw
    them. `trick` is the plays on the pile, oldest first. `queue` is the seats still to decide, the
    one in turn first, and `sitting_out` those that are done with this pile. `previous` is last
    round's seats from first to last, or None. `legal_moves` is empty out of turn.

    `rules`, `round`, `phase`, `turn`, `pile`, `pile_by`, `reversed`, `places`, `titles` and
    `scores` are as in the `Game`.
    """

    seat: int
    hand: Hand
    hand_sizes: tuple[int, ...]
    rules: Rules
    round: int
    phase: Phase
    turn: int | None
    queue: tuple[int, ...]
    sitting_out: frozenset[int]
    trick: tuple[Move, ...]
    pile: tuple[Card, ...]
    pile_by: int | None
    reversed: bool
    legal_moves: LegalMoves
    places: tuple[int | None, ...]
    previous: tuple[int, ...] | None
    titles: tuple[str | None, ...]
    scores: tuple[int, ...]
    events: tuple[Event, ...]
    _in_play: tuple[Card, ...]
    _chance: tuple[int, int]
    _stream: Stream | None = None

    @cached_property
    def unseen(self) -> Hand:
        """The cards in play that this seat neither holds nor saw played, low to high."""
        # Counted in a list, since Counter arithmetic is four times slower and bots ask every move.
        seen = [0] * (JOKER.order + 1)
        for card in chain(self.hand, *[e.cards for e in self.events if e.kind == "play"]):
            seen[card.order] += 1
        unseen = []
        for card in self._in_play:
            if seen[card.order]:
                seen[card.order] -= 1
            else:
                unseen.append(card)
        return Hand(unseen)

    # Not a cached_property, which takes a lock on Python 3.11.
    @property
    def rng(self) -> Random:
        """A bot's only source of chance, fixed by the seed and this moment of the match."""
        if self._stream is None:
            self._stream = Stream(draw(*self._chance))
        return self._stream

    def strength(self, rank: str) -> int:
        """How strong a rank is in the order now in force: 0 is the weakest, 13 the joker."""
        return strength(rank if isinstance(rank, Rank) else Rank(rank), self.reversed)

    def __repr__(self) -> str:
        return f"<View of seat {self.seat}: {self.hand}; pile: {' '.join(self.pile) or 'empty'}>"


Bot: TypeAlias = Callable[[View], MoveLike]


def view_of(position: Position, seat: int, legal_moves: LegalMoves | None = None) -> View:
    setup, events, tally, turn = position.setup, position.events, position.tally, position.turn
    if setup.trades:
        events = _as_seen(events[:_PRIVATE_EVENTS], seat) + events[_PRIVATE_EVENTS:]
    if legal_moves is None:
        legal_moves = position.legal_moves if seat == turn else NO_MOVES
    # In the order of the fields: a view is made for every move, and keywords double its cost.
    return View(
        seat,
        Hand(position.hands[seat]),
        tuple(map(len, position.hands)),
        setup.rules,
        setup.number,
        position.phase,
        turn,
        position.queue,
        position.sitting_out,
        position.trick,
        position.pile,
        position.pile_by,
        position.reversed,
        legal_moves,
        position.places,
        setup.opening.previous,
        tally.titles,
        tally.scores,
        events,
        setup.in_play,
        (setup.bots_key, len(position.history)),
    )


@lru_cache(maxsize=64)
def _as_seen(events: tuple[Event, ...], seat: int) -> tuple[Event, ...]:
    return tuple(seen_by(event, seat) for event in events)
