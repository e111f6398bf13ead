"""What a learner has solved, and every move that they tried."""

from __future__ import annotations

import json
from collections import Counter, deque
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import lru_cache
from itertools import count
from os import PathLike
from typing import Any
from zlib import crc32

from .. import checks
from ..engine import records
from ..engine.game import Game, game_of
from ..engine.match import Match
from ..engine.records.files import check_format, read_json, write_whole
from ..errors import RecordError
from ..games.hooks import HouseRule
from ..render.markup import table_html
from . import fields
from .lesson import MAX_STEPS, Lesson
from .steps.setting import changed_rules
from .steps.step import Step

FORMAT = 2
KIND = "lesson progress"
MAX_ATTEMPTS = 2_000
MAX_LESSONS = 10_000
OUTCOMES = ("solved", "good", "wrong", "illegal")

# Whether each step is solved, by its checksum, so that no mark lands on another exercise.
_Marks = dict[int, bool]


@dataclass(frozen=True)
class Attempt:
    """One `move` that a learner tried, in `step` (from 1) of the lesson named `lesson`.

    `outcome` is "solved", "good" (the step goes on), "wrong" or "illegal", and `feedback` is what
    the learner was told. `hints` counts those asked for just before the move. `time` is the
    learner's clock, in ISO 8601 and UTC. `position` is the saved match that `game` opens.
    """

    lesson: str
    step: int
    move: str
    outcome: str
    feedback: str | None
    hints: int
    time: str
    position: Mapping[str, Any] = field(repr=False)

    def game(self, extra: Iterable[HouseRule] = ()) -> Game:
        """The game just before the move. `extra` supplies the lesson's own house rules."""
        with checks.located("The attempt's position", RecordError):
            return game_of(records.from_data(self.position, extra))


class Attempts(tuple[Attempt, ...]):
    """Attempts, oldest first."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        rows = [
            [a.lesson, str(a.step), a.move, a.outcome, str(a.hints), a.feedback or ""] for a in self
        ]
        return table_html(["Lesson", "Step", "Move", "Outcome", "Hints", "Feedback"], rows)


class Progress:
    """A learner's work on any number of lessons."""

    def __init__(self) -> None:
        self._marks: dict[str, _Marks] = {}
        self._attempts: deque[Attempt] = deque(maxlen=MAX_ATTEMPTS)

    @property
    def solved(self) -> dict[str, tuple[bool, ...]]:
        """For each lesson that was opened, by name: whether each step has been solved or read."""
        return {name: tuple(marks.values()) for name, marks in self._marks.items()}

    @property
    def attempts(self) -> Attempts:
        """The moves that were tried, oldest first. The latest 2,000 are kept."""
        return Attempts(self._attempts)

    @staticmethod
    def load(path: str | PathLike[str]) -> Progress:
        """Open what `save` wrote, or what a learner downloaded from a page."""
        with checks.located(f"Cannot open {path}", RecordError):
            return progress_from_data(read_json(path))

    def save(self, path: str | PathLike[str]) -> None:
        """Write it all as JSON. The file is replaced whole, or not at all."""
        write_whole(path, json.dumps(progress_data(self), indent=1).encode())

    def __repr__(self) -> str:
        done = ", ".join(f"{name} {sum(s)}/{len(s)}" for name, s in self.solved.items())
        return f"<Progress: {done or 'no lesson opened'}>"

    def _repr_html_(self) -> str:
        slips = Counter(a.lesson for a in self._attempts if a.outcome in ("wrong", "illegal"))
        hints = Counter(a.lesson for a in self._attempts if a.hints)
        rows = [
            [name, f"{sum(solved)} of {len(solved)}", str(slips[name]), str(hints[name])]
            for name, solved in self.solved.items()
        ]
        return table_html(["Lesson", "Steps done", "Mistakes", "Moves after a hint"], rows)


# The rest of the package reaches the insides of progress only through the functions below.


def progress_from_data(data: object) -> Progress:
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise RecordError("It is not saved lesson progress.")
    check_format(data.get("format"), FORMAT)
    return progress_of(data.get("lessons"), data.get("attempts"))


def progress_of(lessons: object, attempts: object) -> Progress:
    progress = Progress()
    for n, entry in enumerate(fields.items("lessons", lessons, MAX_LESSONS), 1):
        with checks.located(f"Lesson {n}", RecordError):
            progress._marks.update([_read_marks(entry)])
    for n, entry in enumerate(fields.items("attempts", attempts, MAX_ATTEMPTS), 1):
        with checks.located(f"Attempt {n}", RecordError):
            progress._attempts.append(_read_attempt(entry))
    return progress


def progress_data(progress: Progress) -> dict[str, Any]:
    attempts = [dict(vars(attempt)) for attempt in progress._attempts]
    # Older releases can open it unless a position is new to them.
    oldest = FORMAT if any(a["position"].get("format") != 1 for a in attempts) else 1
    return {"format": oldest, "kind": KIND, "lessons": marks_data(progress), "attempts": attempts}


def marks_data(progress: Progress) -> list[dict[str, Any]]:
    return [
        {"name": name, "steps": list(marks), "solved": list(marks.values())}
        for name, marks in progress._marks.items()
    ]


def marks_for(progress: Progress, lesson: Lesson) -> tuple[bool, ...]:
    """Which steps are solved. One whose exercise has changed since is not."""
    marks = progress._marks.get(lesson.name, {})
    return tuple(marks.get(checksum, False) for checksum in _checksums(lesson))


def mark(progress: Progress, lesson: Lesson, index: int, is_solved: bool) -> None:
    old = progress._marks.get(lesson.name, {})
    progress._marks[lesson.name] = {
        checksum: old.get(checksum, False) or (is_solved and step == index)
        for step, checksum in enumerate(_checksums(lesson))
    }


def note(progress: Progress, before: Match, **attempt: Any) -> None:
    position = {**records.to_data(before), "rules": changed_rules(before.rules)}
    time = datetime.now(UTC).isoformat(timespec="seconds")
    progress._attempts.append(Attempt(**attempt, time=time, position=position))


@lru_cache(maxsize=4)
def _checksums(lesson: Lesson) -> tuple[int, ...]:
    """One for each step. Steps that ask the same, as reading steps do, take the next free one."""
    taken: dict[int, None] = {}
    for step in lesson.steps:
        checksum = crc32(json.dumps(_exercise(step)).encode())
        taken[next(free for free in count(checksum) if free not in taken)] = None
    return tuple(taken)


def _exercise(step: Step) -> list[object]:
    """What a step asks, without its words. Only its words tell one function from another."""
    match, seat = step.start
    goal = step.goal and (step.task if step.goal.is_function else step.goal.data())
    return [records.round_data(match.position), changed_rules(match.rules), seat, goal, step.within]


def _read_marks(entry: object) -> tuple[str, _Marks]:
    given = fields.table("It", entry, ("name", "steps", "solved"))
    steps = fields.items("steps", given.get("steps"), MAX_STEPS)
    checksums = [checks.whole("Each entry of steps", step, 0, 2**33) for step in steps]
    if len(set(checksums)) < len(steps):
        checks.refuse("steps", "a list of different numbers", steps)
    solved = checks.row("solved", given.get("solved"), len(steps), "flag", checks.switch)
    name = fields.text("name", given.get("name"), fields.MAX_NAME)
    return name, dict(zip(checksums, solved, strict=True))


def _read_attempt(entry: object) -> Attempt:
    given = fields.table("It", entry, Attempt.__annotations__)
    feedback, position = given.get("feedback"), given.get("position")
    if not isinstance(feedback, str | None):
        checks.refuse("feedback", "text", feedback)
    if not isinstance(position, dict):
        checks.refuse("position", "a saved match", position)
    return Attempt(
        lesson=fields.text("lesson", given.get("lesson"), fields.MAX_NAME),
        step=checks.whole("step", given.get("step"), 1, MAX_STEPS),
        move=fields.text("move", given.get("move")),
        outcome=checks.choice("outcome", given.get("outcome"), OUTCOMES),
        feedback=feedback,
        hints=checks.whole("hints", given.get("hints"), 0, 2**32),
        time=fields.text("time", given.get("time"), fields.MAX_NAME),
        position=position,
    )
