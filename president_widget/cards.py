"""Ranks, cards and decks, and how their names are read."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from itertools import islice
from numbers import Integral
from operator import attrgetter
from reprlib import repr as brief
from typing import NamedTuple, Self
from unicodedata import normalize

from .errors import NotationError

SUIT_SYMBOLS = {"C": "♣", "D": "♦", "H": "♥", "S": "♠"}
MAX_TEXT = 2_000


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

    def __lt__(self, other: str) -> bool:
        return self.order < type(self)(other).order

    def __le__(self, other: str) -> bool:
        return self.order <= type(self)(other).order

    def __gt__(self, other: str) -> bool:
        return self.order > type(self)(other).order

    def __ge__(self, other: str) -> bool:
        return self.order >= type(self)(other).order

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class Rank(_Ordered):
    """A rank. It equals its text and sorts 3 4 5 6 7 8 9 10 J Q K A 2 JK, against text too.

    `order` is its position in that row, from 0.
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

    The suit is "C", "D", "H" or "S", and "" for a joker.
    """

    __slots__ = ("rank", "suit")
    rank: Rank
    suit: str

    def __new__(cls, text: str) -> Card:
        card = _read_name(" ".join(split_words(str(text)))).card
        if card is None:
            raise NotationError(f"{brief(text)} needs a suit to be a card, as in 7H or 10♠.")
        return card


RANKS = tuple(
    Rank._make(text, order=order) for order, text in enumerate([*"3456789", "10", *"JQKA2", "JK"])
)
JOKER_RANK = RANKS[-1]
STANDARD_DECK = tuple(
    Card._make(rank + suit, rank=rank, suit=suit, order=4 * rank.order + suit_order)
    for rank in RANKS[:-1]
    for suit_order, suit in enumerate(SUIT_SYMBOLS)
)
JOKER = Card._make("JK", rank=JOKER_RANK, suit="", order=len(STANDARD_DECK))


class CardName(NamedTuple):
    """A card as someone wrote it. Without a suit, `card` is None and any card of the rank fits."""

    rank: Rank
    card: Card | None


_RANK_SPELLINGS = {str(rank): rank for rank in RANKS} | {"T": RANKS[7], "JOKER": JOKER_RANK}
_SUIT_SPELLINGS = {"C": "C♣♧", "D": "D♦♢", "H": "H♥♡", "S": "S♠♤", "": ""}
_NAMES = {
    text: CardName(rank, JOKER if rank is JOKER_RANK else None)
    for text, rank in _RANK_SPELLINGS.items()
} | {
    text + suit: CardName(rank, card)
    for card in STANDARD_DECK
    for text, rank in _RANK_SPELLINGS.items()
    if rank is card.rank
    for suit in _SUIT_SPELLINGS[card.suit]
}
# Phones put a variation selector after a suit symbol, and pasting brings other invisible marks.
_WORD = re.compile(r"[^\s,;\ufe0e\ufe0f\ufeff\u200b]+")


def split_words(text: str) -> list[str]:
    if len(text) > MAX_TEXT:
        raise NotationError(f"That is too long for cards: the limit is {MAX_TEXT:,} characters.")
    return _WORD.findall(normalize("NFKC", text))


def _read_name(word: str) -> CardName:
    name = _NAMES.get(word.upper())
    if name is None:
        raise NotationError(
            f"{brief(word)} is not a card. Write cards like 7, 10S, Q♥ or JK, with spaces between."
        )
    return name


def read_cards(cards: object) -> list[CardName]:
    """Read text such as "7h, 7♠ K", or a collection of cards and names."""
    if isinstance(cards, Iterable) and not isinstance(cards, str | bytes):
        cards = " ".join(map(str, islice(cards, MAX_TEXT + 1)))
    elif isinstance(cards, Integral) and 2 <= int(cards) <= 10:
        cards = str(cards)
    if not isinstance(cards, str):
        raise NotationError(f'Expected cards, such as "7 7", but got {brief(cards)}.')
    return [_read_name(word) for word in split_words(cards)]


def take_named(stock: list[Card], names: list[CardName]) -> list[Card | None]:
    """Remove the named cards from `stock`, with None in the result for each that is missing.

    Names with a suit are served first, so that "7 7C" never spends the 7♣ on the plain 7.
    """
    taken: list[Card | None] = [None] * len(names)
    for index, name in sorted(enumerate(names), key=lambda entry: entry[1].card is None):
        for position, card in enumerate(stock):
            if card.rank is name.rank and (name.card is None or name.card is card):
                taken[index] = stock.pop(position)
                break
    return taken


def in_order(cards: Iterable[Card]) -> tuple[Card, ...]:
    return tuple(sorted(cards, key=attrgetter("order")))


def without(cards: Iterable[Card], gone: Iterable[Card]) -> tuple[Card, ...]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return tuple(left)


def build_deck(decks: int, jokers: int) -> list[Card]:
    return [*STANDARD_DECK * decks, *[JOKER] * jokers]


def strength(rank: Rank, reversed_ranks: bool) -> int:
    """From 0 for the weakest rank to 13 for the joker, which no revolution moves."""
    if reversed_ranks and rank is not JOKER_RANK:
        return JOKER_RANK.order - 1 - rank.order
    return rank.order


@cache
def stronger_ranks(rank: Rank, reversed_ranks: bool) -> frozenset[Rank]:
    bar = strength(rank, reversed_ranks)
    return frozenset(other for other in RANKS if strength(other, reversed_ranks) > bar)
