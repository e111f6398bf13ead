"""Mark one learner's file, by replaying its solutions against the teacher's lesson."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile
from pathlib import PurePosixPath
from typing import NamedTuple

from ... import words
from ...errors import PresidentError, RecordError
from ..lesson import Lesson
from ..marks import Solved, outline_of
from ..progress import Attempt, Progress, work_of
from ..replay import claimed_solutions, moves_up_to, solves
from ..steps.numbers import as_text, read_number
from ..steps.patterns import line_text, read_pattern
from ..steps.step import Step
from .collecting import Account, account_of

_MOST_NAMED = 3


class StepWork(NamedTuple):
    """What one learner did in one step."""

    is_solved: bool
    is_first_try: bool
    is_hinted: bool
    wrong_answers: frozenset[str]


@dataclass(frozen=True)
class MarkedFile:
    path: PurePosixPath
    name: str | None
    account: Account | None
    # By the number of each step that has a goal or a question.
    steps: dict[int, StepWork]
    # The time and the move of each attempt. A learner's later file starts as the earlier one does.
    trail: tuple[tuple[str, str], ...]
    notes: tuple[str, ...]

    @property
    def solved(self) -> tuple[int, ...]:
        return tuple(number for number, work in self.steps.items() if work.is_solved)


class Marker:
    """Marks the files of one lesson. A class shares few solutions, so each is replayed once."""

    def __init__(self, lesson: Lesson) -> None:
        self.tasks = {number: step for number, step in enumerate(lesson.steps, 1) if step.task}
        self._lesson, self._outline = lesson, outline_of(lesson)
        self._verdicts: dict[tuple[int, Solved], bool] = {}
        self._wrong_answers: dict[tuple[int, str], str] = {}

    def mark(self, path: PurePosixPath, progress: Progress) -> MarkedFile:
        """Refuses a file that has no version of the lesson."""
        versions = work_of(progress).marks.versions(self._outline)
        if not versions:
            raise RecordError(self._what_else(progress))
        claims = claimed_solutions(progress, self._lesson)
        attempts = progress.of(self._lesson).attempts
        steps, unproved, missing = {}, [], []
        for number in self.tasks:
            claim, checksum = claims[number - 1], self._outline.steps[number - 1]
            is_solved = claim is not None and self._solves(number, claim)
            tried = [attempt for attempt in attempts if attempt.checksum == checksum]
            steps[number] = self._work(number, is_solved, tried)
            if claim is not None and not is_solved:
                unproved.append(number)
            if not any(checksum in version.steps for version in versions):
                missing.append(number)
        notes = []
        if all(version.id != self._outline.id for version in versions):
            lack = f", without your {_steps(missing)}" if missing else ""
            notes.append(f"It is from another version of the lesson{lack}.")
        if unproved:
            notes.append(f"It claims {_steps(unproved)}, but has no solution that works.")
        trail = tuple((attempt.time, attempt.move) for attempt in attempts)
        return MarkedFile(path, progress.learner, account_of(path), steps, trail, tuple(notes))

    def _what_else(self, progress: Progress) -> str:
        whose = f" Its learner is {progress.learner}." if progress.learner else ""
        names = [f"“{name}”" for name in progress.solved]
        if self._lesson.name in progress.solved:
            return f"It is from another version of the lesson, with none of your tasks.{whose}"
        if not names:
            return f"It holds no work.{whose}"
        return f"It holds work on {some_of(names)}, not on “{self._lesson.name}”.{whose}"

    def _solves(self, number: int, claim: Solved) -> bool:
        if (number, claim) not in self._verdicts:
            self._verdicts[number, claim] = solves(self.tasks[number], claim)
        return self._verdicts[number, claim]

    def _work(self, number: int, is_solved: bool, attempts: Sequence[Attempt]) -> StepWork:
        """What a learner tries out once the step is solved is no mistake."""
        before = list(takewhile(lambda attempt: attempt.outcome != "solved", attempts))
        wrong = frozenset(self._wrong_answer(number, a) for a in before if a.outcome == "wrong")
        is_hinted = any(attempt.hints for attempt in attempts[: len(before) + 1])
        is_clean = len(before) < len(attempts) and not wrong and not is_hinted
        return StepWork(is_solved, is_solved and is_clean, is_hinted, wrong)

    def _wrong_answer(self, number: int, attempt: Attempt) -> str:
        key = number, repr([attempt.move, attempt.position])
        if key not in self._wrong_answers:
            self._wrong_answers[key] = _as_mistake(self.tasks[number], attempt)
        return self._wrong_answers[key]


def _as_mistake(step: Step, attempt: Attempt) -> str:
    """One spelling for the same mistake, as the step's `mistakes` would name it."""
    with suppress(PresidentError):
        if step.question and step.question.kind == "number":
            return as_text(read_number(attempt.move))
        if step.goal:
            moves = moves_up_to(attempt, step) or (attempt.move,)
            return line_text(tuple(read_pattern(step.start.match.rules, move) for move in moves))
    return attempt.move


def _steps(numbers: Sequence[int]) -> str:
    return f"{'steps' if numbers[1:] else 'step'} {words.listed([*map(str, numbers)])}"


def some_of(names: Sequence[str]) -> str:
    """Such as "a, b, c and others"."""
    return words.listed([*names[:_MOST_NAMED], *["others"] * (len(names) > _MOST_NAMED)])
