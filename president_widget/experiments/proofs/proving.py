"""Ask the solver for all that a proof shows: places, selfish endings and lines of play."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from ...game.moves import Move
from ...game.position import Position
from ...game.round import advance
from ...solver.engines import Solver, with_solver
from ...solver.forcing import Bounds, allowances, bounds_of, ladder_of_places, place_or_better
from ...solver.interpreted import Question, likeliest_first
from ...solver.search import MET, MISSED, SELFISH

Result = TypeVar("Result")
# The places that can come about, or None if they were not found within the budget.
Selfish = tuple[int, ...] | None

# A seat with more legal moves than this is not looked at move by move.
MAX_MOVES = 2_000
# A line proves its place again at every move, in another order than the first search took.
_BUDGETS_OF_LINE = 3


class Prover(NamedTuple):
    """For one seat, and the positions that follow `start`. Each call has the whole budget."""

    start: Position
    seat: int
    budget: int
    is_compiled: bool

    def bounds(self, positions: Sequence[Position]) -> tuple[list[Bounds], int]:
        """The place that the seat can force in each, and how many positions that took."""
        ladder = ladder_of_places(self.start, self.seat)
        return self._run(lambda solver: (bounds_of(solver, positions, ladder), solver.positions))

    def selfish(self, positions: Sequence[Position]) -> list[Selfish]:
        def work(solver: Solver) -> list[Selfish]:
            endings: list[tuple[int, ...]] = [()] * len(positions)
            for allowance in allowances(solver):
                endings = [
                    found or solver.ask(position, Question(SELFISH), allowance)
                    for position, found in zip(positions, endings, strict=True)
                ]
            places = ({ending >> 4 * self.seat & 15 for ending in found} for found in endings)
            return [tuple(sorted(each)) or None for each in places]

        return self._run(work)

    def line(self, position: Position, place: int) -> tuple[Move, ...] | None:
        """Best play by both sides, until the seat has the `place` that it can force here."""

        def work(solver: Solver) -> tuple[Move, ...] | None:
            now = position
            while not now.places[self.seat]:
                move = next(self._holding_moves(solver, now, place), None)
                if move is None:
                    return None
                now = advance(now, move)
            return tuple(decision.move for decision in now.history[len(position.history) :])

        return self._run(work, _BUDGETS_OF_LINE)

    def _holding_moves(self, solver: Solver, position: Position, place: int) -> Iterator[Move]:
        """The seat's moves that keep the place, or another's that deny it a better one."""
        is_own, moves = position.turn == self.seat, likeliest_first(position)
        if len(moves) == 1:
            yield moves[0]
        question = place_or_better(self.seat, place if is_own else place - 1)
        wanted = (MET if is_own else MISSED,)
        for allowance in allowances(solver):
            for move in moves[:MAX_MOVES]:
                if solver.ask(advance(position, move), question, allowance) == wanted:
                    yield move

    def _run(self, work: Callable[[Solver], Result], budgets: int = 1) -> Result:
        return with_solver(self.start, budgets * self.budget, self.is_compiled, work)


def merit(bounds: Bounds, selfish: Selfish, is_own: bool) -> tuple[float, ...]:
    """Lower for a better move: the seat's own, or one by which another seat holds it down."""
    mean = sum(selfish) / len(selfish) if selfish else bounds.worst
    if is_own:
        return bounds.worst, bounds.best, mean
    return -bounds.best, -bounds.worst, -mean
