"""Ask the solver what a move is sure of, if all hands are open and all play against its maker."""

from collections.abc import Sequence

from ...game.moves import Move
from ...game.position import Position
from ...rules.hooks import own_classes
from ...solver.forcing import forced_points
from ..simulation.continuations import Continuations

# In compiled positions: about a fifth of a second. With more cards or moves it is not worth a try.
_BUDGET, _MOST_MOVES = 1_500_000, 500
# Python searches under a user's class, and gets through far fewer positions.
_MOST_CARDS, _MOST_CARDS_OF_OWN_CODE = 26, 20


class Defence:
    """Searches each of a plan's few deals to the end. All its answers share one budget."""

    def __init__(self, plan: Continuations) -> None:
        self._plan = plan
        most = _MOST_CARDS_OF_OWN_CODE if own_classes(plan.rules) else _MOST_CARDS
        self._left = _BUDGET if sum(plan.view.hand_sizes) <= most else 0
        self._starts: list[Position] = []
        # By move, its points on each deal.
        self._points: dict[Move, list[int]] = {}

    def points(self, move: Move) -> list[int] | None:
        """The points that the move is sure of on each deal, or None if there is too much to try."""
        return self._points[move] if self._settles([move]) else None

    def proved(self, moves: Sequence[Move]) -> dict[Move, int]:
        """The points of all these moves, or of none. Only a deal that is known allows a proof."""
        is_proved = self._plan.is_known and len(moves) <= _MOST_MOVES and self._settles(moves)
        return {move: self._points[move][0] for move in moves} if is_proved else {}

    def _settles(self, moves: Sequence[Move]) -> bool:
        plan, found = self._plan, {move: list[int]() for move in moves if move not in self._points}
        if not found:
            return True
        if self._left <= 0 or not (deals := (0,) if plan.is_known else plan.few_deals):
            return False
        self._starts = self._starts or list(map(plan.position, deals))
        for start in self._starts:
            bounds, spent = forced_points(start, plan.view.seat, self._left, list(found))
            self._left -= spent
            if any(each.proved is None for each in bounds.values()):
                return False
            for move, points in found.items():
                points.append(bounds[move].worst)
        self._points |= found
        return True
