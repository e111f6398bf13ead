"""A learner's solved steps and attempts, and the file that holds them."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from os import PathLike
from secrets import randbits
from time import time_ns
from typing import Any

from .. import checks
from ..errors import RecordError
from ..files import check_format, read_json, write_whole
from ..game import match_file
from ..game.game import Game, game_of
from ..game.match import Match
from ..render.reports import table_html
from ..rules.hooks import HouseRule
from . import fields
from .lesson import MAX_STEPS, Lesson
from .marks import MAX_CHECKSUM, LessonOutline, Marks, outline_of
from .steps.setting import match_data

FORMAT = 4
KIND = "lesson progress"
MAX_ATTEMPTS = 2_000
MAX_LESSONS = 10_000
OUTCOMES = ("solved", "good", "wrong", "illegal")

_RANDOM_BITS = 32


@dataclass(frozen=True)
class Attempt:
    """One move or answer that a learner tried, in `step` (from 1) of the lesson named `lesson`.

    `move` is the move or the answer as text. For a question, `answer` holds the choices that were
    picked, or the number as it was typed. For a move it is None.

    `outcome` is "solved", "good" (the step goes on), "wrong" or "illegal", which a number that
    cannot be read is too. `feedback` is what the learner was told, and `hints` counts those asked
    for just before. `time` is the learner's clock, in ISO 8601 and UTC. `position` is the saved
    match that `game` opens. `checksum` is the step's, which tells lessons of one name apart.
    """

    lesson: str
    step: int
    move: str
    outcome: str
    feedback: str | None
    hints: int
    time: str
    position: Mapping[str, Any] = field(repr=False)
    checksum: int | None = field(default=None, repr=False)
    answer: tuple[str, ...] | None = field(default=None, repr=False)

    def game(self, extra: Iterable[HouseRule] = ()) -> Game:
        """The game just before the move. `extra` supplies the lesson's own house rules."""
        with checks.located("The attempt's position", RecordError):
            return game_of(match_file.from_data(self.position, extra))


class Attempts(tuple[Attempt, ...]):
    """Attempts, oldest first."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        rows = [
            [a.lesson, str(a.step), a.move, a.outcome, str(a.hints), a.feedback or ""] for a in self
        ]
        return table_html(
            ["Lesson", "Step", "Move or answer", "Outcome", "Hints", "Feedback"], rows
        )


class Work:
    """The contents of a `Progress`, with the methods that are not public."""

    def __init__(self) -> None:
        # The learner's name. None if none was ever given, and empty if it was taken off.
        self.name: str | None = None
        self.marks = Marks()
        # By id, oldest first.
        self.attempts: dict[int, Attempt] = {}

    def __bool__(self) -> bool:
        return bool(self.attempts or self.marks.done or self.marks.latest())

    def update(self, other: Work) -> None:
        self.name = self.name if other.name is None else other.name
        for outline in other.marks:
            self.marks.add(outline)
        self.marks.done |= other.marks.done
        self.add_attempts(other.attempts)

    def without(self, other: Work) -> Work:
        rest, known = Work(), set(other.marks)
        for outline in self.marks:
            if outline not in known:
                rest.marks.add(outline)
        rest.name = None if self.name == other.name else self.name
        rest.marks.done = dict(self.marks.done.items() - other.marks.done.items())
        rest.attempts = {n: each for n, each in self.attempts.items() if n not in other.attempts}
        return rest

    def note(self, before: Match, **attempt: Any) -> None:
        time = datetime.now(UTC).isoformat(timespec="seconds")
        # Ids follow the clock, so that those of several tables fall into order.
        tick = max(time_ns(), (max(self.attempts, default=0) >> _RANDOM_BITS) + 1)
        number = tick << _RANDOM_BITS | randbits(_RANDOM_BITS)
        self.add_attempts({number: Attempt(**attempt, time=time, position=match_data(before))})

    def add_attempts(self, attempts: Mapping[int, Attempt]) -> None:
        both = {**self.attempts, **attempts}
        self.attempts = {number: both[number] for number in sorted(both)[-MAX_ATTEMPTS:]}


class Progress:
    """A learner's work on any number of lessons."""

    def __init__(self) -> None:
        self._work = Work()

    @property
    def learner(self) -> str | None:
        """The name that the learner gave, or None. Assign to it to give or change the name."""
        return self._work.name or None

    @learner.setter
    def learner(self, name: object) -> None:
        if not isinstance(name, str | None) or len(name or "") > checks.MAX_NAME:
            checks.refuse("The learner's name", f"text of up to {checks.MAX_NAME} characters", name)
        self._work.name = checks.composed(" ".join((name or "").split()))

    @property
    def solved(self) -> dict[str, tuple[bool, ...]]:
        """For each lesson that was opened, by name: whether each step has been solved or read.

        Of lessons that share a name, this gives the one on the table, or else the newest.
        """
        marks = self._work.marks
        return {outline.name: marks.flags(outline) for outline in marks.latest()}

    @property
    def attempts(self) -> Attempts:
        """The moves and answers that were tried, oldest first. The latest 2,000 are kept."""
        return Attempts(self._work.attempts.values())

    def of(self, lesson: Lesson) -> Progress:
        """The work on one lesson alone, even if other lessons have the same name."""
        if not isinstance(lesson, Lesson):
            checks.refuse("The lesson", "a Lesson", lesson)
        outline, part = outline_of(lesson), Progress()
        part.learner = self.learner
        part._work.marks.add_data(self._work.marks.data_of(outline))
        part._work.attempts = self._attempts_in(outline)
        return part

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
        rows = []
        for outline in self._work.marks.without_old_versions():
            solved, tried = self._work.marks.flags(outline), self._attempts_in(outline).values()
            slips = sum(attempt.outcome in ("wrong", "illegal") for attempt in tried)
            hints = sum(attempt.hints > 0 for attempt in tried)
            rows.append([outline.name, f"{sum(solved)} of {len(solved)}", str(slips), str(hints)])
        headings = ["Lesson", "Steps done", "Mistakes", "Moves after a hint"]
        return table_html(headings, rows, self.learner or "")

    def _attempts_in(self, outline: LessonOutline) -> dict[int, Attempt]:
        checksums = {step for each in self._work.marks.versions(outline) for step in each.steps}
        return {
            number: attempt
            for number, attempt in self._work.attempts.items()
            if attempt.lesson == outline.name and attempt.checksum in checksums
        }


def work_of(progress: Progress) -> Work:
    return progress._work


def progress_from_data(data: object) -> Progress:
    if not isinstance(data, dict) or data.get("kind") != KIND:
        raise RecordError("It is not saved lesson progress.")
    check_format(data.get("format"), FORMAT)
    progress = Progress()
    if data.get("learner") is not None:
        progress.learner = data["learner"]
    for n, entry in enumerate(fields.items("lessons", data.get("lessons"), MAX_LESSONS), 1):
        with checks.located(f"Lesson {n}", RecordError):
            progress._work.marks.add_data(entry)
    for n, entry in enumerate(fields.items("attempts", data.get("attempts"), MAX_ATTEMPTS), 1):
        with checks.located(f"Attempt {n}", RecordError):
            progress._work.attempts[n] = read_attempt(entry, progress._work.marks)
    return progress


def progress_data(progress: Progress) -> dict[str, Any]:
    marks, attempts = progress._work.marks, [dict(vars(attempt)) for attempt in progress.attempts]
    lessons = [marks.data_of(outline) for outline in marks]
    head = {"format": FORMAT, "kind": KIND, "learner": progress.learner}
    return head | {"lessons": lessons, "attempts": attempts}


def read_attempt(entry: object, marks: Marks) -> Attempt:
    """Formats 1 and 2 have no checksum, but only one lesson of each name among their `marks`."""
    given = fields.table("It", entry, Attempt.__annotations__)
    feedback, position = given.get("feedback"), given.get("position")
    if not isinstance(feedback, str | None):
        checks.refuse("feedback", "text", feedback)
    if not isinstance(position, dict):
        checks.refuse("position", "a saved match", position)
    lesson = fields.text("lesson", given.get("lesson"), fields.MAX_NAME)
    step = checks.whole("step", given.get("step"), 1, MAX_STEPS)
    known = (each.steps[step - 1] for each in marks.namesakes(lesson) if step <= len(each.steps))
    if (checksum := given.get("checksum", next(known, None))) is not None:
        checks.whole("checksum", checksum, 0, MAX_CHECKSUM)
    return Attempt(
        lesson=lesson,
        step=step,
        move=fields.text("move", given.get("move")),
        outcome=checks.choice("outcome", given.get("outcome"), OUTCOMES),
        feedback=feedback,
        hints=checks.whole("hints", given.get("hints"), 0, 2**32),
        time=fields.text("time", given.get("time"), fields.MAX_NAME),
        position=position,
        checksum=checksum,
        answer=fields.texts("answer", given["answer"]) if "answer" in given else None,
    )
