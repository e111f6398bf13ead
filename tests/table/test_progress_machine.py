"""Lesson progress under any order of moves, resets, restarts and locks, in two kernels."""

import sqlite3
from dataclasses import dataclass
from itertools import compress
from pathlib import Path
from tempfile import mkdtemp

import pytest
from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from president_widget import Lesson
from president_widget.storage import sqlite
from president_widget.storage.sqlite import Database
from president_widget.table.learner import Learner
from tests.table.page import Page


def homework(ranks):
    """A step for each rank, which is solved by playing that rank. The king fails."""
    steps = [{"text": "Go.", "hands": [f"{n} K", "J", "Q"], "goal": {"play": n}} for n in ranks]
    return Lesson("Homework", steps)


# The second is the first after an edit, and the third has only their title.
LESSONS = {ranks: homework(ranks) for ranks in ("345", "3467", "89")}

lessons = st.sampled_from(list(LESSONS))
tables = st.integers(0, 2)


@dataclass
class Seen:
    """A table, and whether it can know of the latest reset."""

    page: Page
    ranks: str
    knows: bool


class Classroom(RuleBasedStateMachine):
    """Tables 0 and 2 are in one kernel, and table 1 is in another."""

    def __init__(self, folder):
        super().__init__()
        self.path, self.lock = Path(mkdtemp(dir=folder), "table.sqlite3"), None
        self.kernels = [Database(self.path), Database(self.path)]
        self.tables = {}
        # The moves since the latest reset, each with whether its table knew of that reset.
        self.moves = []

    @initialize()
    def open_all(self):
        for table, ranks in enumerate(LESSONS):
            self.open(table, ranks)

    @rule(table=tables, ranks=lessons)
    def open(self, table, ranks):
        page = Page(LESSONS[ranks], store=self.kernels[table % 2])
        self.tables[table] = Seen(page, ranks, knows=True)

    @rule(ranks=lessons)
    def restart(self, ranks):
        self.kernels[1] = Database(self.path)
        self.open(1, ranks)

    @rule(table=tables, is_right=st.booleans())
    def move(self, table, is_right):
        seen = self.tables[table]
        seen.page.send("retry")
        rank = seen.ranks[seen.page.state["lesson"]["step"]]
        seen.page.play(rank if is_right else "K")
        seen.knows |= not self.lock
        self.moves.append((rank, is_right, seen.knows))
        if not self.lock:
            shown = compress(seen.ranks, seen.page.state["lesson"]["solved"])
            assert set(shown) <= {rank for rank, is_right, _ in self.moves if is_right}

    @rule(table=tables, action=st.sampled_from(["next", "back", "hint"]))
    def press(self, table, action):
        self.tables[table].page.send(action)

    @rule(table=tables)
    def reset(self, table):
        self.tables[table].page.table.reset_progress()
        self.moves = []
        for number, seen in self.tables.items():
            seen.knows = number == table

    @precondition(lambda self: not self.lock)
    @rule(kind=st.sampled_from(["DEFERRED", "IMMEDIATE", "EXCLUSIVE"]))
    def lock_the_store(self, kind):
        self.lock = sqlite3.connect(self.path, isolation_level=None)
        self.lock.execute(f"BEGIN {kind}")
        self.lock.execute("SELECT * FROM items").fetchall()

    @precondition(lambda self: self.lock)
    @rule(first=st.integers(0, 1))
    def unlock(self, first):
        self.lock.close()
        self.lock = None
        assert self.kernels[first].flush() and self.kernels[1 - first].flush()

    @precondition(lambda self: not self.lock)
    @rule(table=tables)
    def hand_in(self, table):
        seen = self.tables[table]
        self.check(seen.page.table.live.learner.progress(), seen.ranks)
        seen.knows = True

    @invariant()
    def a_new_kernel_has_this_learners_work_once_and_no_other(self):
        if not self.lock:
            for ranks, lesson in LESSONS.items():
                self.check(Learner(lesson, Database(self.path)).session.progress, ranks)

    def teardown(self):
        if self.lock:
            self.unlock(0)
            self.a_new_kernel_has_this_learners_work_once_and_no_other()

    def check(self, progress, ranks):
        self.check_marks(ranks, progress.solved["Homework"])
        tried = [(str(a.game().hands[0])[0], a.outcome == "solved") for a in progress.attempts]
        assert is_within(tried, [move[:2] for move in self.moves])
        assert is_within([move[:2] for move in self.moves if move[2]], tried)

    def check_marks(self, ranks, solved):
        for rank, is_marked in zip(ranks, solved, strict=True):
            if (rank, True, True) in self.moves:
                assert is_marked, f"The mark of {rank} is lost."
            elif (rank, True, False) not in self.moves:
                assert not is_marked, f"This learner never solved {rank}."


def is_within(part, whole):
    rest = iter(whole)
    return all(item in rest for item in part)


@pytest.mark.slow
@pytest.mark.filterwarnings("error")
def test_progress_is_the_present_learners_and_all_of_it(tmp_path, monkeypatch):
    for wait in ("_WAIT", "_WAIT_AGAIN"):
        monkeypatch.setattr(sqlite, wait, 0)
    # Retries come when `unlock` says so, and not from a timer.
    monkeypatch.setattr(sqlite.Timer, "start", lambda timer: None)
    # Shrinking a failure would take minutes.
    effort = settings(max_examples=25, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(lambda: Classroom(tmp_path), settings=effort)
