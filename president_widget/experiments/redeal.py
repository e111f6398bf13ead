"""Dealing again the cards that a seat cannot see, in agreement with all that it knows."""

from bisect import bisect_left
from collections import Counter
from dataclasses import replace
from math import comb
from random import Random

from ..cards import Card, in_order, without
from ..core import chance
from ..engine.events import Decision
from ..engine.moves import Move
from ..engine.moves.listing import every_choice
from ..engine.position import Cards, Position, Trade
from ..engine.round import with_hands
from ..engine.view import view_of
from ..games.rules import whole_deck


class Dealer:
    """Makes positions that look just like this one to the seat in turn.

    Each is a whole round that could have happened, with its own deal, tributes and gifts, so
    nothing of the real hidden cards reaches the bots that play it on. Passes are not read as
    hints, since a seat may pass at will.
    """

    def __init__(self, position: Position, open_hands: bool = False) -> None:
        self.position, self.open_hands = position, open_hands
        self.view = view = view_of(position, position.queue[0])
        self.played: list[Cards] = [() for _ in view.hand_sizes]
        # By giver, with no cards where this seat did not see them.
        self.tributes: dict[int, Cards] = {}
        self.gifts: dict[int, Cards] = {}
        # How many cards each seat holds, or has had set aside.
        sizes = [len(hand) for hand in position.setup.opening.hands]
        for event in view.events:
            if event.seat is None:
                continue
            if event.kind == "play":
                self.played[event.seat] += event.cards
                sizes[event.seat] -= len(event.cards)
            elif event.to is not None and event.size:
                (self.gifts if event.kind == "gift" else self.tributes)[event.seat] = event.cards
                sizes[event.seat] -= event.size
                sizes[event.to] += event.size
        self.known = [self._known(seat)[:size] for seat, size in enumerate(sizes)]
        self.room = [size - len(known) for size, known in zip(sizes, self.known, strict=True)]
        others = (known for seat, known in enumerate(self.known) if seat != view.seat)
        self.hidden = without(view.unseen, (card for known in others for card in known))

    def deal(self, seed: int) -> Position:
        position = self.position
        setup = replace(position.setup, bots_key=chance.bots_key(seed, position.setup.number))
        if self.open_hands:
            return replace(position, setup=setup)
        # Only `random()` is drawn on, which Python keeps the same from version to version.
        rng = Random(chance.deal_key(seed, setup.number))
        held = self._share_out(rng)
        tributes, gifts = dict(self.tributes), dict(self.gifts)
        for trade in setup.trades:
            if self.view.seat not in (trade.upper, trade.lower):
                tributes[trade.lower], gift = self._imagine(trade, held, rng)
                if trade.upper in gifts:
                    gifts[trade.upper] = gift
        dealt = [(*cards, *played) for cards, played in zip(held, self.played, strict=True)]
        for upper, lower, _ in setup.trades:
            tribute, gift = tributes[lower], gifts.get(upper, ())
            dealt[upper] = without(dealt[upper] + gift, tribute)
            dealt[lower] = without(dealt[lower] + tribute, gift)
        given = tributes | gifts
        # Tributes and gifts come straight after the deal, in this order.
        exchange = zip(position.events[1:], given.values(), strict=False)
        return with_hands(
            position,
            setup=replace(setup, opening=setup.opening._replace(hands=tuple(map(in_order, dealt)))),
            hands=tuple(
                in_order(cards) if size else ()
                for cards, size in zip(held, self.view.hand_sizes, strict=True)
            ),
            events=(
                position.events[0],
                *(event._replace(cards=cards) for event, cards in exchange),
                *position.events[1 + len(given) :],
            ),
            history=(
                *(Decision(setup.number, s, _gift(position, gift)) for s, gift in gifts.items()),
                *position.history[len(gifts) :],
            ),
        )

    def _known(self, seat: int) -> Cards:
        """The cards that a seat is known to have still."""
        view, setup = self.view, self.position.setup
        if seat == view.seat:
            return view.hand
        cards: Counter[Card] = Counter()
        for upper, lower, _ in setup.trades:
            if (upper, lower) == (view.seat, seat):
                cards.update(self.gifts.get(upper, ()))
            elif (upper, lower) == (seat, view.seat):
                cards = Counter(self.tributes[lower]) - Counter(self.gifts.get(upper, ()))
        if seat == setup.opening.turn and not view.previous and not setup.opening.pile:
            lead, rules = Card(view.rules.first_lead), view.rules
            if lead in view.unseen and len(setup.in_play) == len(whole_deck(rules)):
                cards[lead] = 1
        return tuple((cards - Counter(self.played[seat])).elements())

    def _share_out(self, rng: Random) -> list[Cards]:
        stock = sorted(self.hidden, key=lambda _: rng.random())
        held, room = list(self.known), list(self.room)
        for upper, lower, _ in self.position.setup.trades:
            if upper == self.view.seat:
                # That seat gave us its best, so it kept nothing better.
                ceiling = self.tributes[lower][0].order
                kept = tuple([card for card in stock if card.order <= ceiling][: room[lower]])
                held[lower], room[lower] = held[lower] + kept, 0
                # Shuffled anew, or the better cards would now lie on top.
                stock = sorted(without(stock, kept), key=lambda _: rng.random())
        for seat, size in enumerate(room):
            held[seat] += tuple(stock[:size])
            del stock[:size]
        return held

    def _imagine(self, trade: Trade, held: list[Cards], rng: Random) -> tuple[Cards, Cards]:
        """Split two seats' cards as an unseen exchange would have, and give its tribute and gift.

        A split is as likely as the number of tributes that explain it: sets of the upper seat's
        cards that top all of the lower seat's.
        """
        upper, lower, size = trade
        pool, count = in_order(held[upper] + held[lower]), len(held[lower])
        floor = max((card.order for card in self.played[lower]), default=-1)
        orders = [card.order for card in pool]
        shown = sorted(card.order for card in self.played[upper])

        def ways(best: int) -> int:
            bar = max(floor, orders[best])
            above = len(pool) - max(best + 1, bisect_left(orders, bar))
            above += len(shown) - bisect_left(shown, bar)
            return comb(best, count - 1) * comb(above, size)

        if count and any(weights := [ways(best) for best in range(len(pool))]):
            [best] = rng.choices(range(len(pool)), weights)
            held[lower] = (
                *sorted(pool[:best], key=lambda _: rng.random())[: count - 1],
                pool[best],
            )
            held[upper] = without(pool, held[lower])
        owned = in_order(held[lower] + self.played[lower])
        bar = owned[-1].order if owned else -1
        better = [card for card in held[upper] + self.played[upper] if card.order >= bar]
        if len(better) < size:
            # Only one story is left: the tribute went straight back.
            return owned[-size:], owned[-size:]
        return in_order(sorted(better, key=lambda _: rng.random())[:size]), owned[:size]


def _gift(position: Position, cards: Cards) -> Move:
    return every_choice(position.setup.tables, in_order(cards), len(cards))[0]
