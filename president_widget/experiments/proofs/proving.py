"""Ask the solver for all that a proof shows: places, selfish endings and lines of play."""

from collections.abc import Callable, Iterator, Sequence
from math import prod
from typing import NamedTuple, TypeVar

from ...game.moves import Move, by_rank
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
# Among three seats or more, the selfish searches of all moves take about so many positions for each
# choice of cards that the hands can be left with after one of them, and more with a full table.
_POSITIONS_OF_REMAINDER, _REMAINDERS_OF_TABLE = 30, 50_000
_GLANCES_OF_BUDGET = 20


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

    def selfish(self, positions: Sequence[Position], forced: Sequence[Bounds]) -> list[Selfish]:
        """The seat's places in each, if all play for their own. It can force those `forced`."""
        found = list(map(self.plainly_selfish, positions, forced))

        def work(solver: Solver) -> list[Selfish]:
            for allowance in allowances(solver):
                for index, position in enumerate(positions):
                    if not found[index] and self._is_worth(position, solver.positions + allowance):
                        endings = solver.ask(position, Question(SELFISH), allowance)
                        places = {ending >> 4 * self.seat & 15 for ending in endings}
                        found[index] = tuple(sorted(places)) or None
            return found

        return self._run(work)

    def plainly_selfish(self, position: Position, forced: Bounds) -> Selfish:
        """With no search: a seat does no worse than it can force, and there may be no better."""
        best = position.places[self.seat] or position.state.best_free
        return (best,) if forced.worst == best else None

    def _is_worth(self, position: Position, positions: int) -> bool:
        """Whether to spend so much on a selfish search. A hopeless one gets only a glance."""
        hands = [hand for hand in position.hands if hand]
        remainders = prod(len(cards) + 1 for hand in hands for cards in by_rank(hand).values())
        needed = remainders * _POSITIONS_OF_REMAINDER * max(remainders / _REMAINDERS_OF_TABLE, 1)
        is_hopeless = len(hands) > 2 and needed > self.budget
        return not is_hopeless or positions * _GLANCES_OF_BUDGET <= self.budget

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
