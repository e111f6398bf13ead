"""The check that a teacher runs before class."""

from collections.abc import Sequence
from typing import NamedTuple

from ... import checks
from ...engine.moves import Move, pick, ranks_of
from ...engine.moves.refusals import resolve
from ...engine.position import Position
from ...engine.round import advance
from ...errors import IllegalMove, PresidentError
from ...render.markup import table_html
from .. import fields
from ..fields import Ranks
from ..steps import phrases
from ..steps.goals import Play
from ..steps.step import OTHER, Step, line_text
from .feedback import best_try
from .judge import Try, after_replies
from .solver import MAX_TRIES, Solver, TooLarge

_Line = Sequence[tuple[Position, Move]]


class Solution(NamedTuple):
    """One way through a step: its `task` and the learner's `moves`. A reading step has neither."""

    task: str | None
    moves: tuple[str, ...]


class Solutions(tuple[Solution, ...]):
    """A solution for each step."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        rows = [
            [str(number), task or "(reading)", ", then ".join(moves)]
            for number, (task, moves) in enumerate(self, 1)
        ]
        return table_html(["Step", "Goal", "A solution"], rows, "Every step can be solved")


def prove(number: int, step: Step) -> Solution:
    if step.goal is None:
        with checks.located(f"Step {number}, point"):
            _check_point(step, step.start.match.position)
        return Solution(None, ())
    solver = Solver(step, step.goal)
    try:
        with checks.located(f"Step {number}, goal"):
            first = after_replies(solver, Try(step.start.match)).match.position
            # Before the search, which could only say that the goal is out of reach.
            if first.turn == solver.seat:
                _check_named_cards(solver, first)
            solver.renew()
            line = _solve(solver)
        with checks.located(f"Step {number}, point"):
            _check_point(step, first)
        with checks.located(f"Step {number}, replies"):
            _check_replies(solver, line)
        for mistake in step.mistakes:
            with checks.located(f"Step {number}, mistakes: {line_text(mistake)!r}"):
                _check_mistake(solver, first, mistake)
    except TooLarge:
        raise PresidentError(
            f"Step {number}, hands: The position is too large to prove in {MAX_TRIES:,} tries. "
            'Use fewer cards or a nearer goal, or set opponents = "lowest".'
        ) from None
    return Solution(step.task, _own_moves(solver, line))


def _solve(solver: Solver) -> _Line:
    position = solver.start.match.position
    if not solver.wins(position):
        defence = "" if solver.step.opponents else " against the best defence"
        story = best_try(solver, position, since=len(position.events))
        raise PresidentError(
            f"It cannot be met{defence}, whatever the learner does. {story}".strip()
        )
    line = _winning_line(solver, position)
    if not _own_moves(solver, line):
        raise PresidentError("It is met before the learner has moved.")
    return line


def _winning_line(solver: Solver, position: Position) -> _Line:
    line = []
    while solver.verdict(position) is None:
        solver.renew()
        is_learner = position.turn == solver.seat
        move = next(solver.winning_moves(position)) if is_learner else solver.reply(position)
        line.append((position, move))
        position = advance(position, move)
    return line


def _own_moves(solver: Solver, line: _Line) -> tuple[str, ...]:
    moves = [move for position, move in line if position.turn == solver.seat]
    return tuple(fields.written(ranks_of(move.cards)) for move in moves)


def _check_named_cards(solver: Solver, first: Position) -> None:
    if missing := solver.goal.spent(solver.start, first):
        raise PresidentError(f"The learner lacks {phrases.cards(missing)} to keep.")
    for condition in solver.goal.conditions:
        if isinstance(condition, Play):
            if condition.is_gift and first.phase != "exchange":
                raise PresidentError(
                    "The learner has no cards to give back. Start the exchange with previous, "
                    "in which they are first or second, and leave out turn."
                )
            if first.phase == "exchange" and not condition.is_gift:
                raise PresidentError("The step starts with the exchange: use give, not play.")
            for move in condition.moves:
                with checks.located(repr(fields.written(move))):
                    resolve(first, fields.written(move))


def _check_point(step: Step, position: Position) -> None:
    hand = position.hands[step.start.seat]
    for part in step.point:
        if not part.islower() and part not in (*hand, *ranks_of(hand)):
            raise PresidentError(f"The learner holds no {part}.")


def _check_replies(solver: Solver, line: _Line) -> None:
    turns = [position for position, _ in line if position.turn != solver.seat]
    for count, (reply, position) in enumerate(zip(solver.step.replies, turns, strict=False), 1):
        with checks.located(f"Reply {count} ({fields.written(reply)}), by seat {position.turn}"):
            resolve(position, fields.written(reply))


def _check_mistake(solver: Solver, position: Position, mistake: Sequence[Ranks]) -> None:
    if mistake == OTHER:
        return
    *before, last = map(fields.written, mistake)
    for move in before:
        solver.renew()
        position = advance(position, resolve(position, move))
        while position.turn != solver.seat and solver.verdict(position) is None:
            position = advance(position, solver.reply(position))
        if solver.verdict(position) is not None or not solver.wins(position):
            raise PresidentError(f"The step is already over after {move}.")
    solver.renew()
    try:
        position = advance(position, resolve(position, last))
    except IllegalMove:
        # An illegal move is a mistake too, if the learner holds its cards.
        pick(position.hands[solver.seat], last)
        return
    if solver.wins(position):
        rest = ", then ".join(_own_moves(solver, _winning_line(solver, position)))
        how = f"can still be met after it, with {rest}" if rest else "is met after it"
        raise PresidentError(f"It is no mistake: the goal {how}.")
