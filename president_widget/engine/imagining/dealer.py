"""Dealing the cards that a seat cannot see, in agreement with all that it knows."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import islice
from random import Random
from typing import NamedTuple

from ...cards import in_order
from ...core import chance
from ...errors import PresidentError
from ..events import Event, seen_by
from ..match import Match
from ..moves.listing import put_hands
from ..position import Cards, Position, Tally
from ..view import View
from .knowledge import Knowledge
from .layout import Deal, Layout, swapped
from .replay import replay

# Where unseen gifts leave the routes of the cards open, the deals share this many layouts.
_LAYOUTS = 128
# The first few tries are for the likeliest kind of deal, and the rest for any that will do.
_FIRST_TRIES, _MOST_TRIES = 8, 2_000


class Hands(NamedTuple):
    """All that differs between two deals, for an engine that keeps no record of the round."""

    held: bytes  # The `order` of each card, seat by seat.
    handed: dict[int, bytes]  # By seat, what it handed over in an exchange that was not seen.


class Dealer:
    """Makes rounds that look just like this one to a seat, and to any `others` of that moment.

    It has nothing but their views, so nothing of the real hidden cards can reach a deal. Each
    deal follows from its seed. `before` is the totals of the earlier rounds, if they are at hand.
    """

    def __init__(self, view: View, *others: View, before: Tally | None = None) -> None:
        self.view, self._before = view, before
        self._knowledge = knowledge = Knowledge([view, *others])
        self._forks = _LAYOUTS if knowledge.has_forks else 1
        self._layouts: dict[int, Layout] = {}
        self._held = sum(view.hand_sizes)
        self._orders = bytes(
            knowledge.card[number].order if number in knowledge.card else 0 for number in range(256)
        )

    def match(self, seed: int) -> Match:
        return Match(seed, (), self.position(seed), {})

    def position(self, seed: int) -> Position:
        """A whole round that could have happened, with its own deal, tributes and gifts."""
        rng = Random(seed)
        for tries in range(_MOST_TRIES):
            deal = self._deal(rng, tries)
            if deal and (position := self._replayed(deal, seed, tries)):
                return position
        raise _no_deal()

    @cached_property
    def differs_in_hands_alone(self) -> bool:
        """Whether any one `position` with another seed's `hands` is as good as that seed's own."""
        view, kinds = self.view, {event.kind for event in self.view.events}
        if "no_lead" in kinds or not all(rule._is_data for rule in view.rules.extra):
            return False
        return bool(view.legal_moves) or ("play" in kinds and not self._knowledge.tables.judged)

    def hands(self, seed: int) -> Hands:
        """The cards of `position(seed)`, many times sooner, if it `differs_in_hands_alone`."""
        deal, orders, handed = self._first_deal(seed), self._orders, {}
        for trade, (paid, gift) in zip(self._knowledge.trades, deal.exchanges, strict=True):
            handed[trade.lower] = bytes(paid).translate(orders)
            handed[trade.upper] = bytes(gift).translate(orders)
        return Hands(bytes(deal.cards[: self._held]).translate(orders), handed)

    def redealt(self, position: Position, seed: int) -> Position:
        """One of this dealer's positions, with the hands and the events of `position(seed)`.

        It is quick, and good for playing on but not for going back: its `history` stays.
        """
        tables = self._knowledge.tables
        if tables.tribute or not self.view.legal_moves or not self.differs_in_hands_alone:
            return self.position(seed)
        deal = self._first_deal(seed)
        cards = iter(deal.cards)
        hands = tuple(self._named(islice(cards, size)) for size in self.view.hand_sizes)
        state, events = position.state.copy(), tuple(self._events(deal))
        put_hands(tables, state, hands)
        private = events[: len(position.seen[0])] if position.seen else ()
        seen = tuple(tuple([seen_by(e, seat) for e in private]) for seat in range(len(hands)))
        setup = replace(position.setup, bots_key=chance.bots_key(seed, self.view.round))
        return replace(position, setup=setup, state=state, hands=hands, events=events, seen=seen)

    def _first_deal(self, seed: int) -> Deal:
        rng = Random(seed)
        for tries in range(_MOST_TRIES):
            if deal := self._deal(rng, tries):
                return deal
        raise _no_deal()

    def _deal(self, rng: Random, tries: int) -> Deal | None:
        fork = int(rng.random() * self._forks)
        if fork not in self._layouts:
            self._layouts[fork] = self._layout(Random(chance.draw(fork, 0)))
        return self._layouts[fork].fill(rng, tries < _FIRST_TRIES)

    def _layout(self, rng: Random) -> Layout:
        knowledge = self._knowledge
        for tries in range(_MOST_TRIES):
            network = knowledge.network(rng, trusts_the_lead=tries < 4 * _FIRST_TRIES)
            stock = knowledge.stock.copy()
            if routes := network.routes(stock, rng, doubt=0 if tries < _FIRST_TRIES else 0.3):
                layout = Layout(knowledge, network, routes, stock)
                if any(layout.fill(rng, is_typical=False) for _ in range(_FIRST_TRIES)):
                    return layout
        raise _no_deal()

    def _replayed(self, deal: Deal, seed: int, tries: int) -> Position | None:
        dealt = [[deal.cards[place] for place in hand] for hand in deal.layout.dealt]
        for trade, (tribute, gift) in zip(self._knowledge.trades, deal.exchanges, strict=True):
            dealt[trade.upper] = swapped(dealt[trade.upper], gift, tribute)
            dealt[trade.lower] = swapped(dealt[trade.lower], tribute, gift)
        hands, events = tuple(map(self._named, dealt)), self._events(deal)
        return replay(self.view, hands, events, seed, self._before, tries < _FIRST_TRIES)

    def _events(self, deal: Deal) -> list[Event]:
        """With all cards filled in. A miss gets one of the rank that was asked for."""
        knowledge = self._knowledge
        chosen = {at: [deal.cards[p] for p in gift] for at, gift in deal.layout.given.items()}
        for trade, (tribute, gift) in zip(knowledge.trades, deal.exchanges, strict=True):
            chosen |= {at: gift if e.kind == "gift" else tribute for at, e in trade.events.items()}
        events = list(knowledge.events)
        for at, event in enumerate(events):
            if cards := deal.asked.get(at) or chosen.get(at):
                events[at] = event._replace(cards=self._named(cards))
            elif event.kind == "miss":
                events[at] = event._replace(cards=(knowledge.missed(event),))
        return events

    def _named(self, cards: Iterable[int]) -> Cards:
        return in_order(map(self._knowledge.card.__getitem__, cards))


def _no_deal() -> PresidentError:
    return PresidentError(
        "No deal of the unseen cards was found that agrees with all that this seat has seen."
    )
