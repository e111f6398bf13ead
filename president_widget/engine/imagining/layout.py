"""One way that the cards may have gone, with blanks for those that the seat has not seen."""

from __future__ import annotations

from collections import Counter
from random import Random
from typing import NamedTuple

from . import trades
from .knowledge import Knowledge
from .routes import ANY, Link, Network, Route
from .trades import UnseenTrade, shuffled

_BLANK = -1


class Deal(NamedTuple):
    """A layout filled in."""

    layout: Layout
    cards: list[int]  # By route. The hands as they are now come first, seat by seat.
    exchanges: list[tuple[list[int], list[int]]]  # Each unseen trade's tribute and gift.
    asked: dict[int, list[int]]  # By event, a card of the rank that an unseen trade asked for.


class Layout:
    """Its lists of numbers are places in a deal's `cards`."""

    def __init__(
        self, knowledge: Knowledge, network: Network, routes: list[Route], stock: Counter[int]
    ) -> None:
        self._knowledge, self._stock = knowledge, sorted(stock.elements())
        holders = [seat for seat, size in enumerate(knowledge.view.hand_sizes) if size]
        rank = {link: seat for seat in holders for link in network.held[seat]}
        routes = sorted(routes, key=lambda route: rank.get(route.links[-1], len(network.held)))
        along: dict[Link, list[int]] = {}
        self._cards = [_BLANK] * len(routes)
        blanks: dict[int, list[int]] = {}
        for place, (links, allowed) in enumerate(routes):
            for link in links:
                along.setdefault(link, []).append(place)
            if links[0].allowed == links[-1].allowed == ANY:
                blanks.setdefault(allowed, []).append(place)
            else:
                self._cards[place] = allowed.bit_length() - 1
        self._free = blanks.pop(ANY, [])
        self._limited = sorted(
            blanks.items(), key=lambda entry: sum(entry[0] >> card & 1 for card in self._stock)
        )
        # For the seats of an unseen trade, these are the cards after it.
        self.dealt = [along.get(link, []) for link in network.dealt[:-1]]
        self.given = {at: along.get(link, []) for at, link in network.gifts.items()}
        free = set(self._free)
        self._loose = [[place for place in hand if place in free] for hand in self.dealt]
        self._bound = [[place for place in hand if place not in free] for hand in self.dealt]

    def fill(self, rng: Random, is_typical: bool) -> Deal | None:
        """Deal the unseen cards, or give None at a dead end.

        Seats that may ask for any card are taken to have got the best, if the deal `is_typical`.
        """
        cards, stock = self._cards.copy(), shuffled(self._stock, rng)
        for allowed, places in self._limited:
            fitting = [card for card in stock if allowed >> card & 1]
            if len(fitting) < len(places):
                return None
            for place, card in zip(places, fitting, strict=False):
                cards[place] = card
            # Shuffled anew, or the cards that did not fit would now lie together.
            others = [card for card in stock if not allowed >> card & 1]
            stock = shuffled(fitting[len(places) :] + others, rng)
        for place, card in zip(self._free, stock, strict=True):
            cards[place] = card
        deal = Deal(self, cards, [], {})
        for trade in self._knowledge.trades:
            if not self._exchange(deal, trade, rng, is_typical):
                return None
        return deal

    def _exchange(self, deal: Deal, trade: UnseenTrade, rng: Random, is_typical: bool) -> bool:
        cards, is_asked = deal.cards, self._knowledge.tables.tribute
        is_best = trade.paid and (is_typical or not is_asked)
        if is_best and self._loose[trade.lower]:
            self._split(cards, trade, rng)
        upper = [cards[place] for place in self.dealt[trade.upper]]
        lower = [cards[place] for place in self.dealt[trade.lower]]
        story = (trades.best_for_worst if is_best else trades.any_for_any)(trade, upper, lower, rng)
        if story is None:
            return False
        deal.exchanges.append(story)
        if is_asked:
            tribute, gift = story
            dealt = swapped(lower, tribute, gift)
            asked = trades.asked_for(trade, dealt, tribute, self._knowledge.card)
            if asked is None:
                return False
            deal.asked.update(asked)
        return True

    def _split(self, cards: list[int], trade: UnseenTrade, rng: Random) -> None:
        lower, upper = self._loose[trade.lower], self._loose[trade.upper]
        floor = max([cards[place] for place in self._bound[trade.lower]], default=-1)
        shown = sorted([cards[place] for place in self._bound[trade.upper]])
        pool = [cards[place] for place in lower + upper]
        pool = trades.split(pool, len(lower), floor, shown, trade.paid, rng)
        if self.given:
            # Some of the routes lead on to other seats, and must not get the best cards.
            pool = shuffled(pool[: len(lower)], rng) + shuffled(pool[len(lower) :], rng)
        for place, card in zip(lower + upper, pool, strict=True):
            cards[place] = card


def swapped(hand: list[int], gained: list[int], lost: list[int]) -> list[int]:
    return list((Counter(hand + gained) - Counter(lost)).elements())
