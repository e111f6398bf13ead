"""A learner's session, and the saving of its progress beside that of other tables."""

from itertools import compress, takewhile
from typing import Any

from ..lessons import Lesson, Progress, Session
from ..lessons.progress import MAX_ATTEMPTS, Attempt, marks_data, progress_of
from ..storage.store import Shelf, Store

Marks = dict[str, Any]


class Learner:
    def __init__(self, lesson: Lesson, store: Store) -> None:
        self.store = store
        progress = store.use(stored_progress)
        self._saved_marks, self._saved_attempts = marks_data(progress), progress.attempts
        self.session = Session(lesson, progress)
        # Running a notebook again must not pass for a learner's work.
        self.is_by_hand = False

    def remember(self) -> None:
        if not self.is_by_hand:
            return
        marks, attempts = marks_data(self.session.progress), self.session.progress.attempts
        changed = [lesson for lesson in marks if lesson not in self._saved_marks]
        last = self._saved_attempts[-1] if self._saved_attempts else None
        fresh = list(takewhile(lambda attempt: attempt is not last, reversed(attempts)))[::-1]
        if changed or fresh:
            self.store.use(lambda shelf: _add(shelf, changed, fresh))
            self._saved_marks, self._saved_attempts = marks, attempts


def stored_progress(shelf: Shelf) -> Progress:
    attempts = [shelf.get(key, dict[str, Any]()) for key in _attempt_keys(shelf)]
    return progress_of(_stored_marks(shelf), attempts)


def put_marks(shelf: Shelf, lessons: list[Marks]) -> None:
    shelf.put("progress", {"lessons": lessons})


def forget_progress(shelf: Shelf) -> None:
    for key in [*_attempt_keys(shelf), "attempts", "progress"]:
        shelf.drop(key)


def _add(shelf: Shelf, changed: list[Marks], fresh: list[Attempt]) -> None:
    lessons = {marks["name"]: marks for marks in marks_data(progress_of(_stored_marks(shelf), []))}
    for marks in changed:
        lessons[marks["name"]] = _united(marks, lessons.get(marks["name"], marks))
    put_marks(shelf, list(lessons.values()))
    # Each under its own key, so that a move costs the same however many came before it.
    for number, attempt in enumerate(fresh, shelf.get("attempts", 0) + 1):
        shelf.put(f"attempt {number}", vars(attempt))
        shelf.drop(f"attempt {number - MAX_ATTEMPTS}")
        shelf.put("attempts", number)


def _stored_marks(shelf: Shelf) -> object:
    return shelf.get("progress", dict[str, Any](lessons=[])).get("lessons")


def _attempt_keys(shelf: Shelf) -> list[str]:
    numbers = range(1, shelf.get("attempts", 0) + 1)
    return [f"attempt {number}" for number in numbers[-MAX_ATTEMPTS:]]


def _united(ours: Marks, theirs: Marks) -> Marks:
    done = {*compress(ours["steps"], ours["solved"]), *compress(theirs["steps"], theirs["solved"])}
    return ours | {"solved": [step in done for step in ours["steps"]]}
