"""A learner's session, and the saving of its progress beside that of other tables."""

from itertools import compress, takewhile
from typing import Any

from ..lessons import Lesson, Progress, Session
from ..lessons.progress import MAX_ATTEMPTS, Attempt, marks_data, progress_of
from ..storage.store import Entries, Store

Marks = dict[str, Any]


class Learner:
    def __init__(self, lesson: Lesson, store: Store) -> None:
        self.store = store
        progress = store.read(stored_progress)
        self._saved_marks, self._saved_attempts = marks_data(progress), progress.attempts
        bookmark = store.read(lambda entries: entries.get("bookmark", dict[str, Any]()))
        # A finished lesson has no unsolved step to open on, so it opens where it was left.
        step = bookmark.get("step") if bookmark.get("lesson") == lesson.name else 0
        self.session = Session(
            lesson, progress, step if type(step) is int and step in range(len(lesson.steps)) else 0
        )
        self._saved_bookmark: Marks = {}
        # Running a notebook again must not pass for a learner's work.
        self.is_by_hand = False

    def save(self) -> None:
        if not self.is_by_hand:
            return
        marks, attempts = marks_data(self.session.progress), self.session.progress.attempts
        changed = [lesson for lesson in marks if lesson not in self._saved_marks]
        last = self._saved_attempts[-1] if self._saved_attempts else None
        fresh = list(takewhile(lambda attempt: attempt is not last, reversed(attempts)))[::-1]
        bookmark = {"lesson": self.session.lesson.name, "step": self.session.state()["step"]}
        if changed or fresh or bookmark != self._saved_bookmark:
            self.store.write(lambda entries: _add(entries, changed, fresh, bookmark))
            self._saved_marks, self._saved_attempts = marks, attempts
            self._saved_bookmark = bookmark


def stored_progress(entries: Entries) -> Progress:
    attempts = [entries.get(key, dict[str, Any]()) for key in _attempt_keys(entries)]
    return progress_of(_stored_marks(entries), attempts)


def put_marks(entries: Entries, lessons: list[Marks]) -> None:
    entries.put("progress", {"lessons": lessons})


def forget_progress(entries: Entries) -> None:
    for key in [*_attempt_keys(entries), "attempts", "progress", "bookmark"]:
        entries.drop(key)


def _add(entries: Entries, changed: list[Marks], fresh: list[Attempt], bookmark: Marks) -> None:
    entries.put("bookmark", bookmark)
    lessons = {
        marks["name"]: marks for marks in marks_data(progress_of(_stored_marks(entries), []))
    }
    for marks in changed:
        lessons[marks["name"]] = _united(marks, lessons.get(marks["name"], marks))
    put_marks(entries, list(lessons.values()))
    # Each under its own key, so that a move costs the same however many came before it.
    for number, attempt in enumerate(fresh, entries.get("attempts", 0) + 1):
        entries.put(f"attempt {number}", vars(attempt))
        entries.drop(f"attempt {number - MAX_ATTEMPTS}")
        entries.put("attempts", number)


def _stored_marks(entries: Entries) -> object:
    return entries.get("progress", dict[str, Any](lessons=[])).get("lessons")


def _attempt_keys(entries: Entries) -> list[str]:
    numbers = range(1, entries.get("attempts", 0) + 1)
    return [f"attempt {number}" for number in numbers[-MAX_ATTEMPTS:]]


def _united(ours: Marks, theirs: Marks) -> Marks:
    done = {*compress(ours["steps"], ours["solved"]), *compress(theirs["steps"], theirs["solved"])}
    return ours | {"solved": [step in done for step in ours["steps"]]}
