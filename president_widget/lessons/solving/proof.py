"""Prove that a step can be solved, and that its replies and mistakes are what it says they are."""

from collections.abc import Sequence
from typing import NamedTuple

from ... import checks
from ...errors import PresidentError
from ...game.moves import Move, pick, ranks_of
from ...game.moves.refusals import resolve
from ...game.position import SECRET_PHASES, Position
from ...game.round import advance
from ...render.reports import table_html
from ..steps import phrases
from ..steps.goals import CONDITION_OF_PHASE, Call, FirstMove
from ..steps.patterns import OTHER, Line, MovePattern, line_text, read_pattern
from ..steps.step import Step
from .feedback import best_try
from .judge import Try, after_replies
from .solver import MAX_TRIES, StepSolver, TooLarge

_Line = Sequence[tuple[Position, Move]]


class Solution(NamedTuple):
    """One way through a step: its `task`, and the learner's `moves`.

    For a question, `moves` holds the right choices or the number. A reading step has neither.
    """

    task: str | None
    moves: tuple[str, ...]


class Solutions(tuple[Solution, ...]):
    """A solution for each step."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        rows = [
            [str(number), task or "(reading)", "; ".join(moves)]
            for number, (task, moves) in enumerate(self, 1)
        ]
        return table_html(["Step", "Task", "A solution"], rows, "Every step can be solved")


def prove(number: int, step: Step) -> Solution:
    if step.goal is None:
        with checks.located(f"Step {number}, point"):
            _check_point(step, step.start.match.position)
        if step.question is None:
            return Solution(None, ())
        with checks.located(f"Step {number}, mistakes"):
            step.question.check()
        return Solution(step.task, step.question.solution)
    solver = StepSolver(step, step.goal)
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


def _solve(solver: StepSolver) -> _Line:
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


def _winning_line(solver: StepSolver, position: Position) -> _Line:
    line = []
    while solver.verdict(position) is None:
        solver.renew()
        is_learner = position.turn == solver.seat
        move = next(solver.winning_moves(position)) if is_learner else solver.reply(position)
        line.append((position, move))
        position = advance(position, move)
    return line


def _own_moves(solver: StepSolver, line: _Line) -> tuple[str, ...]:
    moves = [move for position, move in line if position.turn == solver.seat]
    return tuple(str(read_pattern(solver.start.match.rules, move)) for move in moves)


def _check_named_cards(solver: StepSolver, first: Position) -> None:
    if missing := solver.goal.spent(solver.start, first):
        raise PresidentError(f"The learner lacks {phrases.cards(missing)} to keep.")
    if Call() in solver.goal.conditions and first.phase != "call":
        raise PresidentError(
            "The learner has no revolution to call. That needs the rule call_revolution, both "
            "jokers in their hand, and previous without turn."
        )
    named = {c.name: c.moves for c in solver.goal.conditions if isinstance(c, FirstMove)}
    due, has_rules = CONDITION_OF_PHASE[first.phase], bool(first.setup.rules.extra)
    if "give" in named and due == "play" and not has_rules:
        raise PresidentError(
            "The learner has no cards to give back. Start the exchange with previous, "
            "in which they are first or second, and leave out turn."
        )
    if "play" in named and due not in (*named, "call"):
        start = "the exchange" if first.phase == "exchange" else f"the phase {first.phase!r}"
        raise PresidentError(f"The step starts with {start}: use {due}, not play.")
    for move in named.get(due, ()):
        with checks.located(repr(str(move))):
            resolve(first, str(move))


def _check_point(step: Step, position: Position) -> None:
    hand = position.hands[step.start.seat]
    for part in step.point:
        if not part.islower() and part not in (*hand, *ranks_of(hand)):
            raise PresidentError(f"The learner holds no {part}.")


def _check_replies(solver: StepSolver, line: _Line) -> None:
    turns = [
        position
        for position, move in line
        if position.turn != solver.seat and not (move.is_pass and position.phase in SECRET_PHASES)
    ]
    for count, (reply, position) in enumerate(zip(solver.step.replies, turns, strict=False), 1):
        with checks.located(f"Reply {count} ({reply}), by seat {position.turn}"):
            resolve(position, str(reply))


def _check_mistake(solver: StepSolver, position: Position, mistake: Line) -> None:
    if mistake == OTHER:
        return
    *before, last = mistake
    for pattern in before:
        solver.renew()
        resolve(position, str(pattern))
        going_on = (_answered(solver, after) for after in _after_each(position, pattern))
        still = next((p for p in going_on if solver.verdict(p) is None and solver.wins(p)), None)
        if still is None:
            raise PresidentError(f"The step is already over after {pattern}.")
        position = still
    solver.renew()
    ends = _after_each(position, last)
    if not ends and position.phase != "ask":
        # An illegal move is a mistake too, if the learner holds its cards.
        pick(position.hands[solver.seat], str(last))
    if ends and all(map(solver.wins, ends)):
        rest = ", then ".join(_own_moves(solver, _winning_line(solver, ends[0])))
        how = f"can still be met after it, with {rest}" if rest else "is met after it"
        raise PresidentError(f"It is no mistake: the goal {how}.")


def _after_each(position: Position, pattern: MovePattern) -> list[Position]:
    return [advance(position, move) for move in position.legal_moves if pattern.fits(move)]


def _answered(solver: StepSolver, position: Position) -> Position:
    while position.turn != solver.seat and solver.verdict(position) is None:
        position = advance(position, solver.reply(position))
    return position
