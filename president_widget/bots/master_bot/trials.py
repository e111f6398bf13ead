"""Imagined deals on the compiled engine, with Expert in every seat."""

from collections.abc import Sequence

from ...compiled.codes import EXPERT
from ...compiled.layout import record
from ...engine.imagining.dealer import Dealer, Hands
from ...engine.moves import Move
from ...engine.view import View
from ..expert_bot.network import SETS
from ..expert_bot.remit import network_for
from ..records import dealt_anew, start_at
from ..runner import Runner, in_rows, openers_for
from .evidence import Evidence, drawn
from .race import Trial

# So many deals are weighed at a time, and one in `_SIFTING` of them is played out.
_POOL, _SIFTING = 256, 4
# The most of the budget that one pool may take.
_SHARE_OF_POOL = 0.25
_WORK_OF_DEAL, _WORK_OF_DECISION, _WORK_OF_LISTING = 40, 0.5, 0.1
_WORK_OF_SCORING = {True: 0.8, False: 2.0}  # By whether the network is that for sets.


class CompiledTrials:
    def __init__(self, view: View, budget: int, watched: int | None, weighs: bool) -> None:
        self._view, self._budget = view, budget
        self._dealer, self._runner = Dealer(view), Runner(view.rules, [EXPERT] * view.rules.players)
        self._position = position = self._dealer.position(view.rng.getrandbits(64))
        own = {"watched": 0 if watched is None else 1 << watched}
        self._start = start_at(position, record("notes").packed(own, self._runner.notes))
        self._evidence = Evidence(position, view.seat, self._runner) if weighs else None
        self._scoring = _WORK_OF_SCORING[network_for(view.rules) == SETS]
        self._dealt = self._decisions = 0
        self._pool = self._affordable_pool()
        # The deals that are yet to be played, with their weights.
        self._deals: list[tuple[Hands, float]] = []

    @property
    def work(self) -> float:
        work = _WORK_OF_DEAL * self._dealt + _WORK_OF_DECISION * self._decisions
        return work + _WORK_OF_LISTING * self._runner.listed + self._scoring * self._runner.scored

    def play(self, moves: Sequence[Move], count: int) -> list[Trial]:
        while len(self._deals) < count:
            self._deals += self._more_deals()
        deals, self._deals = self._deals[:count], self._deals[count:]
        starts = [dealt_anew(self._position, self._start, deal) for deal, _ in deals]
        rounds = self._runner.play_on(starts, openers_for(self._position.legal_moves, moves))
        self._decisions += sum(rounds.decisions)
        by_move = in_rows(in_rows(rounds.points, self._view.rules.players), len(moves))
        return [Trial(weight, points) for (_, weight), points in zip(deals, by_move, strict=True)]

    def _affordable_pool(self) -> int:
        """How many deals to weigh at a time, or 0 if there is nothing to weigh them by."""
        if not self._evidence:
            return 0
        held = bytes(card.order for hand in self._position.hands for card in hand)
        self._evidence.log_likelihoods([Hands(held, {})])
        most = _SHARE_OF_POOL * self._budget / (self.work + _WORK_OF_DEAL)
        return min(_POOL, int(most)) if most >= 4 * _SIFTING else 0

    def _more_deals(self) -> list[tuple[Hands, float]]:
        count, rng = self._pool or 16, self._view.rng
        self._dealt += count
        deals = [self._dealer.hands(rng.getrandbits(64)) for _ in range(count)]
        if not self._evidence or not self._pool:
            return [(deal, 1) for deal in deals]
        kept = drawn(self._evidence.log_likelihoods(deals), count // _SIFTING, rng)
        return [(deals[index], weight) for index, weight in kept.items()]
