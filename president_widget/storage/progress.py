"""Lesson progress in the store: an entry for each lesson, each mark and each attempt.

Each key holds the time at which the progress was last started afresh, or 0. That time stands for
the learner, so a late write by the previous learner's browser tab is never read.
"""

from collections.abc import Container, Iterator, Sequence
from contextlib import suppress
from typing import Any

from ..errors import PresidentError
from ..lessons import fields
from ..lessons.marks import LessonOutline
from ..lessons.progress import MAX_ATTEMPTS, MAX_LESSONS, Work, read_attempt
from .changes import change
from .entries import Entries

_KINDS = ("learner", "lesson", "solved", "attempt")


def last_reset(entries: Entries) -> int:
    return entries.get("learner", 0)


def stored_work(entries: Entries, known_attempts: Container[int] = ()) -> Work:
    """The present learner's work, less any entry that is damaged."""
    learner, work = last_reset(entries), Work()
    if isinstance(name := (entries.get_intact(f"learner {learner}") or {}).get("name"), str):
        work.name = name
    # Formats 1 and 2 kept all the marks in this one entry.
    with suppress(PresidentError):
        older = (entries.get_intact("progress") or {}).get("lessons", [])
        for data in fields.items("lessons", older, MAX_LESSONS):
            with suppress(PresidentError):
                work.marks.add_data(data)
    attempts = {}
    for number, key in _attempt_keys(entries, learner).items():
        if number not in known_attempts:
            with suppress(PresidentError):
                attempts[number] = read_attempt(entries.get_intact(key), work.marks)
    work.add_attempts(attempts)
    lessons = [entries.get_intact(key) or {} for key, _ in _keys(entries, "lesson", learner)]
    for data in sorted(lessons, key=lambda data: str(data.get("time"))):
        with suppress(PresidentError):
            work.marks.add(LessonOutline.from_data(data))
    for key, rest in _keys(entries, "solved", learner):
        lesson, _, step = rest.partition(" ")
        if step.isdecimal():
            work.marks.done[lesson, int(step)] = tuple(map(str, entries.get_list(key)))
    return work


@change
def add_work(
    entries: Entries,
    since: int,
    lessons: dict[str, Any],
    marks: Sequence[Sequence[Any]],
    attempts: dict[str, Any],
    bookmark: dict[str, Any],
) -> None:
    """Add work that was begun at the time `since`, unless progress was started afresh later.

    Each of `marks` is a lesson's id, a step's checksum, and then the moves that solved it.
    """
    if (learner := last_reset(entries)) > since:
        return
    entries.put("bookmark", bookmark)
    for name, data in lessons.items():
        entries.put(f"lesson {learner} {name}", data)
    for lesson, step, *solution in marks:
        entries.put(f"solved {learner} {lesson} {step}", solution)
    for number, data in attempts.items():
        entries.put(f"attempt {learner} {number}", data)
    keys = _attempt_keys(entries, learner) if attempts else {}
    for oldest in sorted(keys)[:-MAX_ATTEMPTS]:
        entries.drop(keys[oldest])


@change
def set_name(entries: Entries, since: int, name: str) -> None:
    if (learner := last_reset(entries)) <= since:
        entries.put(f"learner {learner}", {"name": name})


@change
def start_afresh(entries: Entries, learner: int) -> None:
    """Erase all progress for a new learner, unless that was done then or since."""
    if last_reset(entries) < learner:
        entries.put("learner", learner)
        keys = [f"{kind} {name}" for kind in _KINDS for name in entries.names(kind)]
        for key in [*keys, "bookmark", "progress", "attempts"]:
            entries.drop(key)


def _keys(entries: Entries, kind: str, learner: int) -> Iterator[tuple[str, str]]:
    """Each of a learner's keys of one kind, with the part of it that follows the learner."""
    for name in entries.names(kind):
        # The attempts of formats 1 and 2 name no learner.
        whose, rest = name.split(" ", 1) if " " in name else ("0", name)
        if whose == str(learner):
            yield f"{kind} {name}", rest


def _attempt_keys(entries: Entries, learner: int) -> dict[int, str]:
    return {int(rest): key for key, rest in _keys(entries, "attempt", learner) if rest.isdecimal()}
