"""Moves: what they are, which a hand could make, and which cards some text means."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import combinations_with_replacement, groupby
from typing import TypeAlias

from .. import words
from ..cards import JOKER, JOKER_RANK, Card, Rank, in_order, read_cards, split_words, take_named
from ..errors import IllegalMove, NotationError, PresidentError


def _says_pass(move: object) -> bool:
    return isinstance(move, str) and [word.lower() for word in split_words(move)] == ["pass"]


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Move:
    """A play of `cards`, a pass (no cards) or, with `is_gift`, the cards given back.

    `rank` is the rank that a play counts as, and None for a pass or a gift.
    `str(move)` is text that `Game.play` reads back.
    """

    cards: tuple[Card, ...]
    is_gift: bool
    rank: Rank | None = field(compare=False)

    def __init__(self, cards: Iterable[str] = (), *, is_gift: bool = False) -> None:
        names = [] if _says_pass(cards) else read_cards(cards)
        held = in_order(name.card or Card(name.rank) for name in names)
        object.__setattr__(self, "cards", held)
        object.__setattr__(self, "is_gift", is_gift)
        # Jokers sort last, so a wild joker takes the rank of the cards beside it.
        object.__setattr__(self, "rank", held[0].rank if held and not is_gift else None)

    @property
    def is_pass(self) -> bool:
        """Whether this move is a pass."""
        return not self.cards

    def __str__(self) -> str:
        return " ".join(self.cards) or "pass"

    def __repr__(self) -> str:
        return f"<Move {self}>"


PASS = Move()
MoveLike: TypeAlias = Move | str | Iterable[str]


@lru_cache(maxsize=16_384)
def move_of(cards: tuple[Card, ...], is_gift: bool = False) -> Move:
    return Move(cards, is_gift=is_gift)


def ranks_of(cards: Iterable[Card]) -> tuple[Rank, ...]:
    return tuple([card.rank for card in cards])


def by_rank(hand: Iterable[Card]) -> dict[Rank, tuple[Card, ...]]:
    """The groups of a sorted hand, low to high."""
    # Not with groupby, which compares ranks slowly: this runs after every play.
    groups: dict[Rank, tuple[Card, ...]] = {}
    for card in hand:
        rank = card.rank
        groups[rank] = groups[rank] + (card,) if rank in groups else (card,)
    return groups


@lru_cache(maxsize=256)
def possible_plays(hand: tuple[Card, ...], wild: bool, reversed_ranks: bool) -> tuple[Move, ...]:
    """One play per choice of ranks: weakest rank first, then fewest cards, then fewest jokers."""
    groups = by_rank(hand)
    jokers = groups.pop(JOKER_RANK, ())
    spare = len(jokers) if wild else 0
    plays: list[Move] = []
    for group in reversed(groups.values()) if reversed_ranks else groups.values():
        plays += _plays_of_group(group, spare)
    return (*plays, *_plays_of_group(jokers, 0))


@lru_cache(maxsize=4_096)
def _plays_of_group(group: tuple[Card, ...], wild_jokers: int) -> tuple[Move, ...]:
    return tuple(
        move_of(group[: size - jokers] + (JOKER,) * jokers)
        for size in range(1, len(group) + wild_jokers + 1)
        for jokers in range(max(0, size - len(group)), min(wild_jokers, size - 1) + 1)
    )


def possible_gifts(hand: tuple[Card, ...], size: int) -> Iterator[Move]:
    """One gift per choice of ranks, in dictionary order from the lowest."""
    for groups in combinations_with_replacement(by_rank(hand).values(), size):
        cards = tuple([card for g, run in groupby(groups) for card in g[: len(list(run))]])
        if len(cards) == size:
            yield move_of(cards, True)


def pick(hand: tuple[Card, ...], move: object) -> tuple[Card, ...]:
    """The cards of this hand that a move means, low to high. A pass has none."""
    if isinstance(move, Move):
        if move.is_pass:
            return ()
        move = move.cards
    elif _says_pass(move):
        return ()
    names = read_cards(move)
    if not names:
        raise NotationError('Name the cards to play, such as "7 7", or write "pass".')
    taken = take_named(list(hand), names)
    for (rank, card), found in zip(names, taken, strict=True):
        if found:
            continue
        held = ranks_of(hand).count(rank)
        if card and held >= sum(name.rank is rank for name in names):
            how = "do not hold that many of" if card in hand else "do not hold"
            raise IllegalMove(f"You {how} the {words.symbols([card])}.")
        only = f"only {words.counted(held, words.rank_word(rank))}"
        raise IllegalMove(f"You hold {only if held else words.of_rank(0, rank)}.")
    return in_order(filter(None, taken))


class LegalMoves(tuple[Move, ...]):
    """The moves open to a seat. `in` accepts whatever `Game.play` does, in any suits held."""

    _hand: tuple[Card, ...] = ()

    def __contains__(self, move: object) -> bool:
        try:
            ranks = ranks_of(pick(self._hand, move))
        except PresidentError:
            return False
        return any(ranks_of(legal.cards) == ranks for legal in self)


def offered(hand: tuple[Card, ...], moves: Iterable[Move]) -> LegalMoves:
    legal = LegalMoves(moves)
    legal._hand = hand
    return legal


NO_MOVES = LegalMoves()
