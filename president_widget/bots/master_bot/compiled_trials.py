"""Imagined deals on the compiled engine, with Expert in every seat. This needs numba."""

from collections.abc import Sequence

import numpy as np

from ...engine.imagining.dealer import Dealer
from ...engine.moves import Move
from ...engine.view import View
from ...games.rules import Rules
from ..compiled import pieces
from ..compiled.deals import dealt_anew
from ..compiled.records import EXPERT, Array, records_at
from ..compiled.runner import Runner, openers_for, piece_names
from ..expert_bot.network import SETS
from ..expert_bot.remit import network_for
from ..spot import outline_of
from .effort import Effort
from .evidence import Evidence, drawn
from .race import Trial

# So many deals are weighed at a time, and one in `_SIFTING` of them is played out.
_POOL, _SIFTING = 256, 4
# The most of the budget that one pool may take.
_SHARE_OF_POOL = 0.25
_WORK_OF_DEAL, _WORK_OF_DECISION, _WORK_OF_LISTING = 40, 0.5, 0.1
_WORK_OF_SCORING = {True: 0.8, False: 2.0}  # By whether the network is that for sets.


def is_ready(rules: Rules) -> bool:
    """Whether a search can start without a wait for the compiler."""
    return pieces.are_at_hand([*piece_names([EXPERT], outline_of(rules).needs_splitting), "judge"])


class CompiledTrials:
    def __init__(self, view: View, effort: Effort, watched: int | None) -> None:
        seated = [EXPERT] * view.rules.players
        self._view, self._effort = view, effort
        self._dealer, self._runner = Dealer(view), Runner(view.rules, seated)
        self._position = position = self._dealer.position(view.rng.getrandbits(64))
        self._state, self._notes = records_at([position], seated)
        self._notes["watched"] = 0 if watched is None else 1 << watched
        self._evidence = Evidence(position, view.seat, self._runner) if effort.weighs else None
        self._scoring = _WORK_OF_SCORING[network_for(view.rules) == SETS]
        self._deals = self._decisions = 0
        self._pool = self._affordable_pool()
        # The deals that are yet to be played.
        self._states, self._weights = self._state[:0], np.empty(0)

    @property
    def work(self) -> float:
        brain = self._runner.brain[0]
        work = _WORK_OF_DEAL * self._deals + _WORK_OF_DECISION * self._decisions
        return float(work + _WORK_OF_LISTING * brain["listed"] + self._scoring * brain["scored"])

    def play(self, moves: Sequence[Move], count: int) -> list[Trial]:
        while len(self._states) < count:
            states, weights = self._more_deals()
            self._states = np.concatenate([self._states, states])
            self._weights = np.concatenate([self._weights, weights])
        states, self._states = np.split(self._states, [count])
        weights, self._weights = np.split(self._weights, [count])
        openers = openers_for(self._position.legal_moves, moves)
        rounds = self._runner.play_on(states, self._notes.repeat(count), openers)
        self._decisions += int(rounds.decisions.sum())
        return list(map(Trial, weights.tolist(), rounds.points.tolist()))

    def _affordable_pool(self) -> int:
        """How many deals to weigh at a time, or 0 if there is nothing to weigh them by."""
        if not self._evidence:
            return 0
        self._evidence.log_likelihoods(self._state)
        most = _SHARE_OF_POOL * self._effort.work / (self.work + _WORK_OF_DEAL)
        return min(_POOL, int(most)) if most >= 4 * _SIFTING else 0

    def _more_deals(self) -> tuple[Array, Array]:
        count, rng = self._pool or 16, self._view.rng
        self._deals += count
        deals = [self._dealer.hands(rng.getrandbits(64)) for _ in range(count)]
        states, _ = dealt_anew(self._position, self._state, self._notes, deals, [0] * count)
        if not self._evidence or not self._pool:
            return states, np.ones(count)
        kept, weights = drawn(self._evidence.log_likelihoods(states), count // _SIFTING, rng)
        return states[kept], weights
