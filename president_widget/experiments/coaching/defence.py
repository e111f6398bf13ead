"""What a move is sure of when all hands are open and every other seat plays against its maker."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from math import inf

from ...game.moves import Move
from ...game.position import Position
from ...game.round import advance
from ..engines import is_built_in
from ..simulation.continuations import Continuations
from ..transpositions import prospects

# In moves made and listed: about a third of a second. With more cards it is not worth a try.
_MOST_WORK, _MOST_CARDS = 30_000, 20
_WORK_OF_MOVE = 3
# Well inside Python's limit on recursion.
_DEEPEST = 300


class _TooLarge(Exception):
    pass


class Defence:
    """Searches each of a plan's few deals to the end. All its answers share one budget."""

    def __init__(self, plan: Continuations) -> None:
        self._plan, self._seat = plan, plan.view.seat
        self._left = _MOST_WORK if sum(plan.view.hand_sizes) <= _MOST_CARDS else 0
        self._has_classes = not is_built_in(plan.rules, ())
        self._found: dict[Hashable, int | None] = {}
        self._starts: list[Position] = []

    def points(self, move: Move) -> list[int] | None:
        """The points that the move is sure of on each deal, or None if there is too much to try."""
        plan = self._plan
        if self._left > 0 and (deals := (0,) if plan.is_known else plan.few_deals):
            self._starts = self._starts or list(map(plan.position, deals))
            with suppress(_TooLarge):
                return [self._value(advance(start, move)) for start in self._starts]
        return None

    def proved(self, moves: Sequence[Move]) -> dict[Move, int]:
        """The points of all these moves, or of none. Only a deal that is known allows a proof."""
        sure = {}
        for move in moves if self._plan.is_known else ():
            if not (points := self.points(move)):
                return {}
            [sure[move]] = points
        return sure

    def _value(self, position: Position) -> int:
        bar = -inf
        while (more := self._above(position, bar, 0)) is not None:
            bar = more
        return int(bar)

    def _above(self, position: Position, bar: float, depth: int) -> int | None:
        """Some points above the bar that the seat can make sure of, if there are any."""
        state, watched = position.state, self._plan.watched
        if position.turn is None or (watched is not None and state.places[watched]):
            return state.points[self._seat] if state.points[self._seat] > bar else None
        # A class may read the whole history, so under one no two lines count as the same.
        key = bar, (position.hands, position.history) if self._has_classes else prospects(state)
        if key not in self._found:
            is_own, found = position.turn == self._seat, None
            for move in position.legal_moves:
                after = advance(position, move)
                self._left -= _WORK_OF_MOVE + len(after.legal_moves) // 4
                if self._left < 0 or depth > _DEEPEST:
                    raise _TooLarge
                points = self._above(after, bar, depth + 1)
                if (points is not None) == is_own:
                    found = points
                    break
                if points is not None:
                    found = points if found is None else min(found, points)
            self._found[key] = found
        return self._found[key]
