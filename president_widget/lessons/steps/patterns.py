"""Moves as a teacher names them. "7 7" is any two 7s, and "7H 7S" those two where suits count."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from reprlib import repr as brief
from typing import Any

from ...cards import Card, CardName, Rank, take_named
from ...errors import NotationError
from ...game.moves import Move, ranks_of
from ...game.moves.move import Written, read_move
from ...game.moves.notation import Context, find
from ...rules.rules import Rules, deck_for, tables_for


@dataclass(frozen=True)
class MovePattern:
    """The moves that have these `cards`, which are low to high. With none, it is a pass."""

    cards: tuple[Written, ...]
    rules: Rules = field(compare=False, repr=False)
    ranks: tuple[Rank, ...] = field(compare=False, repr=False)

    @property
    def names(self) -> list[CardName]:
        return [name for name, _ in self.cards]

    @property
    def detail(self) -> int:
        """How many very cards and readings of wild cards it names."""
        return sum(bool(name.card) + bool(stands_for) for name, stands_for in self.cards)

    def fits(self, move: Move) -> bool:
        if move.asked:
            return self.ranks == (move.asked,)
        if not self.fits_cards(move.cards):
            return False
        if not any(stands_for for _, stands_for in self.cards):
            return True
        # The engine knows which declarations come to the same thing.
        tables = tables_for(self.rules)
        return bool(find([move], Context(move.cards, tables, tables.reads_suits, 0, 0), str(self)))

    def fits_cards(self, cards: Sequence[Card]) -> bool:
        return self.ranks == ranks_of(cards) and not _lacking(self.names, cards)

    def covers(self, other: MovePattern) -> bool:
        """Whether it says no more than `other` does. A refused move is known only as text."""
        very = [name.card for name in other.names if name.card]
        return (
            self.ranks == other.ranks
            and not _lacking([name for name in self.names if name.card], very)
            and not _declared(self) - _declared(other)
        )

    def missing_from(self, hand: Iterable[Card]) -> list[CardName]:
        return _lacking(self.names, hand)

    def __str__(self) -> str:
        words = ("=".join(_text(name) for name in written if name) for written in self.cards)
        return " ".join(words) or "pass"


def read_pattern(rules: Rules, move: object) -> MovePattern:
    """Suits are dropped where no rule reads them."""
    written = read_move(move, deck_for(rules))
    if written == []:
        raise NotationError(f'Expected cards, such as "7 7", or "pass", but got {brief(move)}.')
    keep_suits = tables_for(rules).reads_suits

    def kept(name: CardName) -> CardName:
        return name if keep_suits and name.card and name.card.suit else CardName(name.rank, None)

    cards = [Written(kept(name), other and kept(other)) for name, other in written or ()]
    cards.sort(key=lambda entry: (entry.name.rank.order, _text(entry.name), str(entry.stands_for)))
    return MovePattern(tuple(cards), rules, tuple(name.rank for name, _ in cards))


Line = tuple[MovePattern, ...]
# The key of a step's `mistakes` that stands for every wrong move without a key of its own.
OTHER: Line = ()


def line_text(line: Line) -> str:
    return " then ".join(map(str, line)) or "other"


def explanation(
    mistakes: Mapping[Line, str], before: Sequence[Move], last: Move | MovePattern
) -> str | None:
    """A teacher's words for the learner's moves. Of several entries, the most exact one wins."""
    fitting = [
        line
        for line in mistakes
        if len(line) == len(before) + 1
        and all(map(MovePattern.fits, line, before))
        and (line[-1].fits(last) if isinstance(last, Move) else line[-1].covers(last))
    ]
    best = max(fitting, key=lambda line: sum(p.detail for p in line), default=None)
    return mistakes[best] if best else None


def _text(name: CardName) -> str:
    return str(name.card or name.rank)


def _declared(pattern: MovePattern) -> Counter[Any]:
    return Counter((name.rank, other.rank) for name, other in pattern.cards if other)


def _lacking(names: list[CardName], cards: Iterable[Card]) -> list[CardName]:
    found = take_named(list(cards), names)
    return [name for name, card in zip(names, found, strict=True) if card is None]
