"""The legal gifts or discards of a long hand, made one at a time since there may be millions."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import groupby
from operator import eq
from typing import Any, SupportsIndex

from ...cards import Card, Cards, in_order
from ...core.plays.choices import MAX_CHOICES, count_choices, nth_choice, with_card
from ...core.plays.play import PASS, Play, already_listed
from ...errors import RulesError
from .listing import with_cards
from .move import Move, deck_of, move_of, read_move
from .notation import Context, LegalMoves, held_cards


class Choices(LegalMoves):
    """It reads like the tuple of all of them, but holds none: each is made when it is asked for."""

    _context: Context

    def __new__(cls, context: Context, size: int) -> Choices:
        return super().__new__(cls)

    def __init__(self, context: Context, size: int) -> None:
        self._context, self.size = context, size
        # In the order of the choices, which has the weakest suit first.
        self._hand = tuple(sorted(context.hand, key=self._place))
        self._held = self._play(context.hand)
        self._count = count_choices(context.tables, self._held, size, [0] * (size + 1))
        if self._count > MAX_CHOICES:
            raise RulesError(
                f"A hand of {len(context.hand)} cards has more than {MAX_CHOICES:,} ways to "
                f"choose {size}."
            )

    def __getnewargs__(self) -> tuple[Context, int]:
        return self._context, self.size

    def move_for(self, play: Play) -> Move:
        """The move that is one of the core's choices."""
        return with_cards(self._context.tables, self._context.hand, already_listed([play]))[0]

    def find(self, move: object) -> Move | None:
        written = read_move(move, deck_of(self._hand))
        if written is None:
            return None
        cards = held_cards(self._hand, written)
        is_choice = len(cards) == self.size and not any(other for _, other in written)
        return self._move(cards) if is_choice else None

    def places(self, moves: Iterable[Move]) -> list[int]:
        return [bisect_left(self, self._order(move), key=self._order) for move in moves]

    def index(self, move: Any, start: SupportsIndex = 0, stop: SupportsIndex | None = None) -> int:
        if isinstance(move, Move):
            [place] = self.places([move])
            if place in range(self._count)[start:stop] and self[place] == move:
                return place
        raise ValueError(f"{move!r} is not among these moves.")

    def count(self, move: object) -> int:
        try:
            self.index(move)
        except ValueError:
            return 0
        return 1

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: SupportsIndex | slice) -> Any:
        places = range(self._count)
        if isinstance(index, slice):
            return tuple(map(self._nth, places[index]))
        return self._nth(places[index])

    def __iter__(self) -> Iterator[Move]:
        groups = [tuple(alike) for _, alike in groupby(self._hand, self._place)]
        return map(self._move, _choices_among(groups, self.size))

    def __reversed__(self) -> Iterator[Move]:
        return map(self._nth, reversed(range(self._count)))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Choices) and self._hand == other._hand:
            return (self.size, self._count) == (other.size, other._count)
        return isinstance(other, tuple) and len(self) == len(other) and all(map(eq, self, other))

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(tuple(self))

    def __add__(self, other: tuple[Any, ...]) -> tuple[Any, ...]:
        return tuple(self) + other

    def __radd__(self, other: tuple[Any, ...]) -> tuple[Any, ...]:
        return other + tuple(self)

    def __repr__(self) -> str:
        return f"<{self._count:,} choices of {self.size} cards, from {self[0]} to {self[-1]}>"

    def _nth(self, index: int) -> Move:
        ways = [0] * (self.size + 1)
        return self.move_for(nth_choice(self._context.tables, self._held, self.size, ways, index))

    def _move(self, cards: Cards) -> Move:
        return move_of(deck_of(cards), self._play(cards), in_order(cards))

    def _play(self, cards: Cards) -> Play:
        tables = self._context.tables
        return reduce(lambda play, card: with_card(tables, play, card.order), cards, PASS)

    def _place(self, card: Card) -> tuple[int, int]:
        """It is the same for cards that the rules do not tell apart."""
        tables = self._context.tables
        return card.rank.order, tables.suit_strength[card.order & 3] * tables.reads_suits

    def _order(self, move: Move) -> list[tuple[int, int]]:
        return sorted(map(self._place, move.cards))


def _choices_among(groups: Sequence[Cards], size: int) -> Iterator[Cards]:
    if not size:
        yield ()
        return
    later = sum(map(len, groups))
    for at, group in enumerate(groups):
        later -= len(group)
        for taken in range(min(len(group), size), max(size - later - 1, 0), -1):
            for rest in _choices_among(groups[at + 1 :], size - taken):
                yield group[:taken] + rest
