"""Imagined deals on the compiled engine, with Expert in every seat."""

from collections.abc import Sequence
from typing import NamedTuple

from ...compiled.codes import EXPERT
from ...compiled.layout import record
from ...game.imagining.dealer import Dealer
from ...game.moves import Move
from ...game.view import View
from ..compiled_bots import CompiledBots, openers_for
from ..expert_bot.coverage import network_for
from ..expert_bot.network import SETS
from ..packing import Start, start_at
from ..playouts import Samples
from .evidence import Evidence, drawn

# So many deals are weighed at a time, and one in `_SIFTING` of them is played out.
_POOL, _SIFTING = 256, 4
# So many are dealt at a time where they are not weighed.
_UNWEIGHED = 16
# The most of the budget that one pool may take.
_SHARE_OF_POOL = 0.25
_WORK_OF_DEAL, _WORK_OF_DECISION, _WORK_OF_LISTING = 40, 0.5, 0.1
_WORK_OF_SCORING = {True: 0.8, False: 2.0}  # By whether the network is that for sets.


class Played(NamedTuple):
    """Some deals, each played out after each of some moves."""

    weights: Sequence[float]
    points: list[list[tuple[int, ...]]]  # By move, deal and seat.


class Trials:
    """The deals of one search. All `work` that is spent on them is counted."""

    def __init__(self, view: View, budget: int, watched: int | None, weighs: bool) -> None:
        self._view, self._budget = view, budget
        dealer, seed = Dealer(view), view.rng.getrandbits(64)
        self._runner = CompiledBots(view.rules, [EXPERT] * view.rules.players)
        moments = dealer.moments(seed)
        self._position = position = moments[-1]
        own = {"watched": 0 if watched is None else 1 << watched}
        self._start = start_at(position, record("notes").packed(own, self._runner.notes))
        self._samples = Samples(self._start, view.round, dealer, seed)
        self._evidence = Evidence(moments, view.seat, self._runner) if weighs else None
        self._scoring = _WORK_OF_SCORING[network_for(view.rules) == SETS]
        self._dealt = self._decisions = 0
        self._pool = self._affordable_pool()
        # The deals that are yet to be played, with their weights.
        self._deals: list[tuple[Start, float]] = []

    @property
    def work(self) -> float:
        work = _WORK_OF_DEAL * self._dealt + _WORK_OF_DECISION * self._decisions
        return work + _WORK_OF_LISTING * self._runner.listed + self._scoring * self._runner.scored

    def play(self, moves: Sequence[Move], count: int) -> Played:
        while len(self._deals) < count:
            self._deals += self._more_deals()
        starts, weights = zip(*self._deals[:count], strict=True)
        del self._deals[:count]
        rounds = self._runner.play_on(starts, openers_for(self._position.legal_moves, moves))
        self._decisions += sum(rounds.decisions)
        seats = self._view.rules.players
        ends = list(zip(*(rounds.points[seat::seats] for seat in range(seats)), strict=True))
        return Played(weights, [ends[index :: len(moves)] for index in range(len(moves))])

    def _affordable_pool(self) -> int:
        """How many deals to weigh at a time, or 0 if there is nothing to weigh them by."""
        if not self._evidence:
            return 0
        self._evidence.weights([self._start])
        most = _SHARE_OF_POOL * self._budget / (self.work + _WORK_OF_DEAL)
        return min(_POOL, int(most)) if most >= 4 * _SIFTING else 0

    def _more_deals(self) -> list[tuple[Start, float]]:
        count = self._pool or _UNWEIGHED
        deals = self._samples.take(self._dealt, count)
        self._dealt += count
        if not self._evidence or not self._pool:
            return [(deal, 1) for deal in deals]
        kept = drawn(self._evidence.weights(deals), count // _SIFTING, self._view.rng)
        return [(deals[index], weight) for index, weight in kept.items()]
