"""Save a lesson's progress, and take on what other tables have saved."""

from datetime import UTC, datetime
from time import time_ns
from typing import Any

from ..lessons import Lesson, Progress, Session
from ..lessons.marks import outline_of
from ..lessons.progress import Work, work_of
from ..storage.progress import add_work, last_reset, set_name, start_afresh, stored_work
from ..storage.store import Store


class Learner:
    """A `Session` whose progress is kept in a store."""

    def __init__(self, lesson: Lesson, store: Store) -> None:
        self.store = store
        progress, opened = Progress(), time_ns()
        self._reset_at, self._stored, self._bookmark = store.read(
            lambda e: (last_reset(e), stored_work(e), e.get_intact("bookmark") or {})
        )
        # If the store cannot be read, its last reset is unknown, but it was before now.
        self._since = max(self._reset_at, opened)
        work_of(progress).update(self._stored)
        self.session = Session(lesson, progress, _left_at(lesson, self._bookmark))
        # Running a notebook again must not pass for a learner's work.
        self.is_by_hand = False

    def progress(self) -> Progress:
        """The session's progress, with all that other tables have added."""
        self.follow()
        return self.session.progress

    def follow_reset(self) -> bool:
        """Like `follow`, but quick enough for each move: only after another table's reset."""
        return self.store.read(last_reset) > self._reset_at and self.follow()

    def follow(self) -> bool:
        """Take on what other tables have stored, and say whether they have started afresh."""
        reset_at, stored = self.store.read(
            lambda entries: (last_reset(entries), stored_work(entries, self._stored.attempts))
        )
        is_new = reset_at > self._reset_at
        if is_new:
            self.is_by_hand, self._stored, self._bookmark = False, Work(), {}
            self.session.start_afresh()
            # Last, so that all of this is done again after a keyboard interrupt.
            self._since, self._reset_at = max(self._since, reset_at), reset_at
        news = stored.without(self._stored)
        self.session.take_on(news)
        self._stored.update(news)
        return is_new

    def save(self) -> None:
        work = work_of(self.session.progress)
        if work.name is not None and work.name != self._stored.name:
            self.store.write(set_name(self._since, work.name))
            self._stored.name = work.name
        if not self.is_by_hand:
            return
        news = work.without(self._stored)
        bookmark = {"lesson": outline_of(self.session.lesson).id, "step": self.session.index}
        if news or bookmark != self._bookmark:
            time = datetime.now(UTC).isoformat(timespec="microseconds")
            lessons = {outline.id: outline.to_data() | {"time": time} for outline in news.marks}
            attempts = {str(number): vars(attempt) for number, attempt in news.attempts.items()}
            marks = sorted([*key, *solution] for key, solution in news.marks.done.items())
            self.store.write(add_work(self._since, lessons, marks, attempts, bookmark))
            self._stored.update(news)
            self._bookmark = bookmark

    def reset(self) -> None:
        """Erase the stored progress, for every table."""
        latest = max(self._since, self.store.read(last_reset))
        self.store.write(start_afresh(max(time_ns(), latest + 1)))


def _left_at(lesson: Lesson, bookmark: dict[str, Any]) -> int:
    """The step on which a lesson opens once it has no unsolved one."""
    # Formats 1 and 2 know the lesson by its name.
    is_ours = bookmark.get("lesson") in (outline_of(lesson).id, lesson.name)
    step = bookmark.get("step")
    return step if is_ours and type(step) is int and step in range(len(lesson.steps)) else 0
