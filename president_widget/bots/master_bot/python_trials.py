"""Imagined deals on the Python engine, which also runs users' `HouseRule` classes."""

from collections.abc import Sequence

from ...engine.imagining.dealer import Dealer
from ...engine.moves import Move
from ...engine.round import advance
from ...engine.view import View, view_of
from ..hard_bot.bot import hard
from ..spot import outline_of
from .race import Trial

# Of a decision, of each legal move in it, and of a move that is made again on another deal.
_WORK_OF_DECISION, _WORK_OF_MOVE, _WORK_OF_REPLAY = 40, 25, 60
# Where Hard splits its hand, its moves cost so many times more.
_SPLITTING = 3


class PythonTrials:
    """Hard plays them out: it is several times quicker than Expert, and samples are scarce."""

    def __init__(self, view: View, watched: int | None) -> None:
        self._dealer, self._rng, self._watched = Dealer(view), view.rng, watched
        self._first = self._dealer.position(view.rng.getrandbits(64))
        self._scale = _SPLITTING if outline_of(view.rules).needs_splitting else 1
        self.work = 0.0

    def play(self, moves: Sequence[Move], count: int) -> list[Trial]:
        return [self._trial(moves) for _ in range(count)]

    def _trial(self, moves: Sequence[Move]) -> Trial:
        start = self._dealer.redealt(self._first, self._rng.getrandbits(64))
        is_replayed = start.history is not self._first.history
        self.work += _WORK_OF_REPLAY * self._scale * (3 + is_replayed * len(start.history))
        points = []
        for move in moves:
            position = advance(start, move)
            while position.queue and (self._watched is None or not position.places[self._watched]):
                choices = len(position.legal_moves)
                self.work += self._scale * (_WORK_OF_DECISION + _WORK_OF_MOVE * choices)
                position = advance(position, hard(view_of(position, position.queue[0])))
            points.append(position.state.points[: len(position.hands)])
        return Trial(1, points)
