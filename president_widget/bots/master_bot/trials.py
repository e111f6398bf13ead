"""Play moves out on likely deals with Expert in every seat, and count the work that it takes."""

from collections.abc import Sequence
from typing import TypeAlias

from ...game.moves import Move
from ...game.view import View
from ..compiled_bots import in_rows
from ..expert_bot.coverage import network_for
from ..expert_bot.network import SETS
from ..packing import Start
from .beliefs import Beliefs, WeightedDeal

# A round's points, by seat.
Points: TypeAlias = tuple[int, ...]

# In about microseconds. First Python's share, where legal moves cost no more past some number.
_WORK_OF_EVENT, _WORK_OF_LAYOUT, _WORK_OF_BATCH = 100, 500, 1_000
_WORK_OF_LEGAL_MOVE, _MOST_LEGAL_MOVES = 80, 1_500
# Then the compiled engine's.
_WORK_OF_OFFER, _WORK_OF_DECISION, _WORK_OF_JUDGING, _WORK_OF_LISTING = 0.3, 0.4, 1.0, 0.1
_WORK_OF_SCORING = {True: 0.55, False: 1.5}  # By whether the network is that for sets.


class Trials:
    """The deals of one search. A `watched` seat's place ends a playout."""

    def __init__(self, view: View, watched: int | None) -> None:
        self._view, self._beliefs = view, Beliefs(view, view.rng.getrandbits(64), watched)
        self._scoring = _WORK_OF_SCORING[network_for(view.rules) == SETS]
        self._decisions = 0
        self._setting_up = _WORK_OF_LEGAL_MOVE * min(len(view.legal_moves), _MOST_LEGAL_MOVES)
        self._setting_up += _WORK_OF_EVENT * len(view.events)
        self._setting_up += _WORK_OF_LAYOUT * self._beliefs.dealer.forks
        self._waiting: list[WeightedDeal] = []
        # Expert uses no chance, so a deal that comes up again need not be played again.
        self._known: dict[Start, dict[Move, Points]] = {}

    @property
    def work(self) -> float:
        beliefs, bots = self._beliefs, self._beliefs.playouts.bots
        work = self._setting_up + _WORK_OF_BATCH * beliefs.batches + _WORK_OF_OFFER * beliefs.offers
        work += _WORK_OF_DECISION * self._decisions + _WORK_OF_JUDGING * beliefs.judged
        return work + _WORK_OF_LISTING * bots.listed + self._scoring * bots.scored

    def play(self, moves: Sequence[Move], most: int) -> tuple[Sequence[float], list[list[Points]]]:
        """The weights of some more deals and, by move, how each ends. No later call adds a move."""
        waiting = self._waiting or self._beliefs.next_deals()
        (deals, _, weights), self._waiting = zip(*waiting[:most], strict=True), waiting[most:]
        new = [deal for deal in dict.fromkeys(deals) if deal not in self._known]
        rounds = self._beliefs.playouts.play(moves, new)
        self._decisions += sum(rounds.decisions)
        ends = list(map(tuple, in_rows(rounds.points, self._view.rules.players)))
        for deal, own in zip(new, in_rows(ends, len(moves)), strict=True):
            self._known[deal] = dict(zip(moves, own, strict=True))
        known = [self._known[deal] for deal in deals]
        return weights, [[ended[move] for ended in known] for move in moves]
