"""Imagined deals on the Python engine, which also runs users' `HouseRule` classes."""

from collections.abc import Sequence

from ...engine.imagining.dealer import Dealer
from ...engine.moves import Move
from ...engine.view import View
from ..hard_bot.playouts import HardPlayouts
from ..spot import outline_of
from .race import Trial

# Of a move that is made again on another deal: among sets alone, and where plays must be listed.
_WORK_OF_REPLAY = (60, 180)


class PythonTrials:
    """Hard plays them out: it is several times quicker than Expert, and samples are scarce."""

    def __init__(self, view: View, watched: int | None) -> None:
        self._dealer, self._rng = Dealer(view), view.rng
        self._first = self._dealer.position(view.rng.getrandbits(64))
        self._playouts, self._replayed = HardPlayouts(view.rules, watched), 0
        self._work_of_replay = _WORK_OF_REPLAY[outline_of(view.rules).needs_splitting]

    @property
    def work(self) -> float:
        return self._playouts.work + self._work_of_replay * self._replayed

    def play(self, moves: Sequence[Move], count: int) -> list[Trial]:
        return [self._trial(moves) for _ in range(count)]

    def _trial(self, moves: Sequence[Move]) -> Trial:
        start = self._dealer.redealt(self._first, self._rng.getrandbits(64))
        self._replayed += 3 + (start.history is not self._first.history) * len(start.history)
        ends = (self._playouts.end(start, move) for move in moves)
        return Trial(1, [end.points[: len(start.hands)] for end in ends])
