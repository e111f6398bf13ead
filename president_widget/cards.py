"""Ranks, cards and decks, and how their names are read."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from numbers import Integral
from operator import attrgetter
from reprlib import repr as brief
from typing import NamedTuple, Self, TypeAlias, cast
from unicodedata import normalize

from .errors import NotationError

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
MAX_TEXT = 2_000
_ORDER = attrgetter("order")


class _Ordered(str):
    """Text that sorts by the game's order. Each value exists once."""

    __slots__ = ("order",)
    order: int

    @classmethod
    def _make(cls, text: str, **attributes: object) -> Self:
        made = str.__new__(cls, text)
        for name, value in attributes.items():
            object.__setattr__(made, name, value)
        return made

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError(f"A {type(self).__name__} cannot be changed.")

    def _order_of(self, other: str) -> int:
        is_alike = isinstance(other, _Ordered) and isinstance(other, Card) == isinstance(self, Card)
        return cast(_Ordered, other if is_alike else type(self)(other)).order

    def __lt__(self, other: str) -> bool:
        return self.order < self._order_of(other)

    def __le__(self, other: str) -> bool:
        return self.order <= self._order_of(other)

    def __gt__(self, other: str) -> bool:
        return self.order > self._order_of(other)

    def __ge__(self, other: str) -> bool:
        return self.order >= self._order_of(other)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def __repr__(self) -> str:
        return f"{'Card' if isinstance(self, Card) else 'Rank'}({str(self)!r})"


class Rank(_Ordered):
    """A rank. It equals its text and sorts 3 4 5 6 7 8 9 10 J Q K A 2 JK, against text too.

    `order` is its position in that row, from 0. The red joker, RJ, comes last. The ranks of
    Dalmuti's deck sort from 12 to 1.
    """

    __slots__ = ()

    def __new__(cls, text: str) -> Rank:
        rank = _RANK_SPELLINGS.get(str(text).strip().upper())
        if rank is None:
            why = "A pass has none" if text is None else f"The ranks are {' '.join(RANKS)}"
            raise NotationError(f"{brief(text)} is not a rank. {why}.")
        return rank


class Card(_Ordered):
    """A card, such as `Card("7H")`. It equals its text and sorts by `rank`, then `suit`.

    The suit is "C", "D", "H" or "S", and "" for a joker and in Dalmuti's deck.
    """

    __slots__ = ("rank", "suit")
    rank: Rank
    suit: str

    def __new__(cls, text: str) -> Card:
        card = STANDARD.name(" ".join(split_words(str(text)))).card
        if card is None:
            raise NotationError(f"{brief(text)} needs a suit to be a card, as in 7H or 10♠.")
        return card


Cards: TypeAlias = tuple[Card, ...]


class _NumberRank(Rank):
    """A rank of Dalmuti's deck, where "3" stands elsewhere in the row."""

    __slots__ = ()

    def __new__(cls, text: str) -> _NumberRank:
        return cast(_NumberRank, DALMUTI.name(str(text).strip()).rank)


class _NumberCard(Card):
    __slots__ = ()

    def __new__(cls, text: str) -> _NumberCard:
        return cast(_NumberCard, DALMUTI.name(str(text).strip()).card)


class CardName(NamedTuple):
    """A card as someone wrote it. Without a suit, `card` is None and any card of the rank fits."""

    rank: Rank
    card: Card | None


@dataclass(frozen=True, eq=False)
class Deck:
    """A kind of deck. A rank's or a card's `order` is its number in the core."""

    key: str
    ranks: tuple[Rank, ...]  # Low to high, without the jokers.
    pack: tuple[Card, ...]  # One deck, without the jokers.
    joker: Card
    names: Mapping[str, CardName]
    examples: str

    def name(self, word: str) -> CardName:
        name = self.names.get(word.upper())
        if name is None:
            raise NotationError(
                f"{brief(word)} is not a card. "
                f"Write cards like {self.examples}, with spaces between."
            )
        return name

    def rank_at(self, order: int) -> Rank:
        if order < len(self.ranks):
            return self.ranks[order]
        return self.joker.rank if order == self.joker.rank.order else RED_JOKER.rank

    def __reduce__(self) -> str:
        return self.key.upper()


def _suitless(kind: type[Card], rank: Rank) -> Card:
    return kind._make(rank, rank=rank, suit="", order=4 * rank.order)


RANKS = tuple(
    Rank._make(text, order=order) for order, text in enumerate([*"3456789", "10", *"JQKA2", "JK"])
)
JOKER_RANK = RANKS[-1]
STANDARD_DECK = tuple(
    Card._make(rank + suit, rank=rank, suit=suit, order=4 * rank.order + suit_order)
    for rank in RANKS[:-1]
    for suit_order, suit in enumerate(SUIT_SYMBOLS)
)
JOKER = _suitless(Card, JOKER_RANK)
RED_JOKER = _suitless(Card, Rank._make("RJ", order=JOKER_RANK.order + 1))

_RANK_SPELLINGS = {str(rank): rank for rank in (*RANKS, RED_JOKER.rank)}
_RANK_SPELLINGS |= {"T": RANKS[7], "JOKER": JOKER_RANK}
_SUIT_SPELLINGS = {"C": "C♣♧", "D": "D♦♢", "H": "H♥♡", "S": "S♠♤"}
_JOKERS = {JOKER.rank: JOKER, RED_JOKER.rank: RED_JOKER}
_NAMES = {text: CardName(rank, _JOKERS.get(rank)) for text, rank in _RANK_SPELLINGS.items()} | {
    text + suit: CardName(rank, card)
    for text, rank in _RANK_SPELLINGS.items()
    for card in STANDARD_DECK[4 * rank.order : 4 * rank.order + 4]
    for suit in _SUIT_SPELLINGS[card.suit]
}
STANDARD = Deck("standard", RANKS[:-1], STANDARD_DECK, JOKER, _NAMES, "7, 10S, Q♥ or JK")

_NUMBERS = [_suitless(_NumberCard, _NumberRank._make(str(12 - n), order=n)) for n in range(12)]
JESTER = _suitless(_NumberCard, _NumberRank._make("JK", order=JOKER_RANK.order))
DALMUTI = Deck(
    "dalmuti",
    tuple(card.rank for card in _NUMBERS),
    tuple(card for card in _NUMBERS for _ in range(int(card))),
    JESTER,
    {str(card): CardName(card.rank, card) for card in (*_NUMBERS, JESTER)}
    | dict.fromkeys(["JOKER", "JESTER"], CardName(JESTER.rank, JESTER)),
    "12, 7, 1 or JK",
)
DECKS = {deck.key: deck for deck in (STANDARD, DALMUTI)}

# Phones put a variation selector after a suit symbol, and pasting brings other invisible marks.
_WORD = re.compile(r"[^\s,;\ufe0e\ufe0f\ufeff\u200b]+")


def split_words(text: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise NotationError(f"That is too long for cards: the limit is {MAX_TEXT:,} characters.")
    return _WORD.findall(normalize("NFKC", text))


def words_of(cards: object) -> list[str]:
    """The words of text such as "7h, 7♠ K", or of a collection of cards and names."""
    if isinstance(cards, Iterable) and not isinstance(cards, str | bytes):
        cards = " ".join(map(str, islice(cards, MAX_TEXT + 1)))
    elif isinstance(cards, Integral) and not isinstance(cards, bool) and 1 <= int(cards) <= 12:
        cards = str(cards)
    if not isinstance(cards, str):
        raise NotationError(f'Expected cards, such as "7 7", but got {brief(cards)}.')
    return split_words(cards)


def read_cards(cards: object, deck: Deck = STANDARD) -> list[CardName]:
    return [deck.name(word) for word in words_of(cards)]


def is_numbered(card: object) -> bool:
    """Whether this is a card or a rank of Dalmuti's deck, which its text alone does not show."""
    return isinstance(card, _NumberCard | _NumberRank)


def is_joker(card: Card) -> bool:
    """Of either colour, or a jester."""
    return card.order >= JOKER.order


def take_named(stock: Sequence[Card], names: Sequence[CardName]) -> list[Card | None]:
    """The named cards of `stock`, with None for each that is missing.

    Names with a suit are served first, so that "7 7C" never spends the 7♣ on the plain 7.
    """
    copies: dict[Card, int] = {}
    for card in stock:
        copies[card] = copies.get(card, 0) + 1
    taken: list[Card | None] = [None] * len(names)
    for index, (_, named) in enumerate(names):
        if named and copies.get(named):
            copies[named] -= 1
            taken[index] = named
    for index, (rank, named) in enumerate(names):
        if not named and (free := next((c for c in stock if c.rank is rank and copies[c]), None)):
            copies[free] -= 1
            taken[index] = free
    return taken


def in_order(cards: Iterable[Card]) -> Cards:
    return tuple(sorted(cards, key=_ORDER))


def without(cards: Iterable[Card], gone: Iterable[Card]) -> Cards:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def counts_of(cards: Iterable[Card]) -> int:
    """Cards as the core counts them."""
    return sum([1 << (card.order & ~3) for card in cards])
