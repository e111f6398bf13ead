"""Judge a move of seat 0 on many deals that it could not tell from the real one.

A lookalike is a deal on which the Experts, who use no chance, would have made the very
same moves so far. Master's chain of deals only proposes them. It starts here from the real deal,
and runs forwards and backwards, so that the real deal has a random place in it. Each deal is then
checked by replaying the round, and weighted by its true chance over its chance in the chain.

The real deal is a fair draw among its lookalikes, so the weighted mean is unbiased, however short
the chain and however wrong Master's beliefs. This holds in a first round with no unseen gifts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace
from functools import partial
from math import perm, prod
from operator import add, sub
from random import Random

from president_widget import Card, Move
from president_widget.bots.master_bot.beliefs import Beliefs, Temperament, WeightedDeal
from president_widget.bots.packing import Start, hand_of, hands_at, start_at
from president_widget.bots.playouts import layouts_record
from president_widget.compiled.codes import MORE
from president_widget.compiled.instances import Instance
from president_widget.compiled.layout import record
from president_widget.core.counts import SUITS
from president_widget.core.plays.play import Play
from president_widget.game.moves.move import play_of
from president_widget.game.position import Position
from president_widget.game.view import view_of

_BATCH, _NO_LIMIT = 64, 1 << 40
# Close to Expert, yet loose enough for the chain to get from one lookalike to the next.
_EXPERTS = [Temperament(0.25, 0.03, 0.1)] * 4


class Lookalikes:
    """Of a round that began with `first`, at the moment `now`. `own` are seat 0's moves so far.

    Those leave out the turns at which it could only pass.
    """

    def __init__(self, first: Position, now: Position, own: Sequence[Move], rng: Random) -> None:
        self._now, self._rng = now, rng
        self._own = [(1, *play_of(move)) for move in own]
        self._beliefs = Beliefs(view_of(now, 0), rng.getrandbits(64), 0, _EXPERTS)
        self._bots = self._beliefs.playouts.bots
        self._opening = start_at(first, self._bots.notes)
        self._played = [
            [card for e in now.events if e.kind == "play" and e.seat == seat for card in e.cards]
            for seat in range(len(now.hands))
        ]
        self._shed = [
            tuple(map(sub, hand_of(first.state, seat), hand_of(now.state, seat)))
            for seat in range(len(now.hands))
        ]
        # The moves between those of seat 0, as the real deal has them.
        self._story: list[bytes] = []

    def draw(self, count: int) -> dict[Start, float]:
        """The lookalikes among the real deal and so many others, with shares that add up to 1."""
        weights = defaultdict[Start, float](float)
        for deal in self._chain(count):
            # A deal's weight is the cube root of its likelihood, and the chain goes by the square.
            weights[deal.start] += self._fairness(deal) / deal.weight**2
        assert next(iter(weights.values()))
        kept = self._bots.run(lambda engine: list(filter(partial(self._fits, engine), weights)))
        total = sum(weights[start] for start in kept)
        return {start: weights[start] / total for start in kept}

    def results(self, deals: dict[Start, float], move: Move) -> Iterator[tuple[int, int, float]]:
        """Seat 0's place and points after this move and then Expert's, with each deal's share."""
        rounds, seats = self._beliefs.playouts.play([move], list(deals)), len(self._now.hands)
        return zip(rounds.places[::seats], rounds.points[::seats], deals.values(), strict=True)

    def _chain(self, count: int) -> Iterator[WeightedDeal]:
        """The real deal comes first."""
        beliefs, before = self._beliefs, self._rng.randint(0, count)
        # This settles the gap between two deals, which must not depend on the real one.
        beliefs.next_deals()
        beliefs.start_anew()
        yield from beliefs.run(self._real_layout(), 1, _NO_LIMIT)[0]
        for length in (before, count - before):
            side = copy(beliefs)
            side.seed = self._rng.getrandbits(64)
            for done in range(0, length, _BATCH):
                batch = min(_BATCH, length - done)
                yield from side.run(side.playouts.samples.layouts, batch, _NO_LIMIT)[0]

    def _real_layout(self) -> bytes:
        """One that leaves nothing to deal, since each blank already has a real card."""
        blanks = self._beliefs.dealer.layout(0).blanks
        assert self._beliefs.dealer.forks == 1 and not blanks.trades
        numbers = {order: n for n, order in enumerate(blanks.orders) if blanks.deck >> n & 1}
        cards, first = list(blanks.cards), 0
        for hand in self._now.hands:
            places = range(first, first := first + len(hand))
            known = Counter(cards[place] for place in places if place not in blanks.places)
            unseen = list((Counter(numbers[card.order] for card in hand) - known).elements())
            self._rng.shuffle(unseen)
            for place in set(places) & set(blanks.places):
                cards[place] = unseen.pop()
        return layouts_record([replace(blanks, cards=cards, unseen=0)])

    def _fairness(self, deal: WeightedDeal) -> float:
        """Its chance as it was dealt, over that of dealing only the cards that are still unseen.

        The two differ where alike cards were played. Suits tell the cards of the first lead's rank
        apart in any game, and where only that is so, a bot plays the lowest suit first.
        """
        tables, ways = self._now.setup.tables, 1

        def kind(card: Card) -> int:
            is_told = tables.reads_suits or card.order // SUITS == tables.first_lead // SUITS
            return card.order if is_told else card.order // SUITS * SUITS

        hands = self._beliefs.dealer.held(deal.cards)
        for hand, played in zip(hands[1:], self._played[1:], strict=True):
            held, gone = Counter(map(kind, hand)), Counter(map(kind, played))
            ways *= prod(perm(held[each] + count, count) for each, count in gone.items())
            lower = (low for each in gone for low in range(each // SUITS * SUITS, each))
            if not tables.reads_suits and any(map(held.get, lower)):
                return 0
        return 1 / ways

    def _fits(self, engine: Instance, deal: Start) -> bool:
        """Whether the round, dealt so as to leave these hands, goes as on the first deal tried."""
        held = hands_at([deal], range(len(self._shed)))
        dealt = [map(add, hand, shed) for [hand], shed in zip(held, self._shed, strict=True)]
        hands = dict(zip(("hands", "minors", "majors"), zip(*dealt, strict=True), strict=True))
        state, notes = self._opening
        engine.write("turns", state=record("state").packed(hands, state), noted=notes, guests=1)
        for index, given in enumerate([(0,), *self._own]):
            engine.write("turns", given=given)
            made, status = b"", MORE
            while status == MORE:
                status = engine.call("stretch")
                [count] = engine.read("turns", "count")
                made += engine.read("turns", "made", count * len(Play._fields)).tobytes()
            if index == len(self._story):
                self._story.append(made)
            if made != self._story[index]:
                return False
        return True
