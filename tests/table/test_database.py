import shutil
import sqlite3
import subprocess
import sys
import warnings
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from president_widget import Game, Lesson, Rules
from president_widget.storage.sqlite import user_database
from president_widget.storage.stats import count, counts
from tests.table.page import Page

SAMPLE = Path(__file__).with_name("store-format-1.sql")
KERNEL = """
import os
from president_widget.storage.sqlite import user_database
from president_widget.storage.stats import count
def add(shelf):
    count(shelf, ["rounds_played"])
"""


def win_a_match():
    game = Game.from_hands(["A 2", "3 4", "5 6"], Rules(rounds=1), turn=0)
    page = Page(game, store=user_database())
    page.finish_round()
    return page


def execute(script):
    user_database().path.parent.mkdir(exist_ok=True)
    with closing(sqlite3.connect(user_database().path)) as connection:
        connection.executescript(script)


def test_the_sample_of_format_1_opens_whole():
    execute(SAMPLE.read_text("utf-8"))
    page = Page(store=user_database())
    assert page.counts == (1, 2, 1)
    assert page.game.rules == Rules(players=5, jokers=2, rounds=3)
    page.do("resume")
    assert (page.game.seed, page.game.round, page.state["seats"][1]["player"]) == (7, 2, "Lowest")
    lesson = Page(Lesson.load("first-trick"), store=user_database())
    assert [a.outcome for a in lesson.table.live.learner.session.progress.attempts] == ["illegal"]
    assert lesson.state["lesson"]["step"] == 1, "The course changed, so learners lose their marks."


def test_two_kernels_at_once_lose_no_update():
    script = KERNEL + "for _ in range(60): user_database().use(add)"
    kernels = [subprocess.Popen([sys.executable, "-W", "error", "-c", script]) for _ in range(2)]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    assert counts(user_database())["rounds_played"] == 120


def test_a_kill_in_the_middle_of_a_write_loses_no_earlier_one():
    win_a_match()
    size = user_database().path.stat().st_size
    # More than SQLite's cache holds, so that the file itself is half changed.
    dying = "lambda shelf: (add(shelf), shelf.put('big', 'x' * 9_000_000), os._exit(9))"
    killed = subprocess.run([sys.executable, "-c", f"{KERNEL}user_database().use({dying})"])
    assert killed.returncode == 9 and user_database().path.stat().st_size > size
    assert list(counts(user_database()).values()) == [1, 1, 1]


def overwrite(path):
    path.write_bytes(b"not a database" * 100)


def truncate(path):
    path.write_bytes(path.read_bytes()[:5000])


@pytest.mark.parametrize(
    "damage",
    [
        overwrite,
        truncate,
        lambda path: execute("REPLACE INTO items VALUES ('rounds_played', '[')"),
        lambda path: execute("REPLACE INTO items VALUES ('rounds_played', '\"3\"')"),
        lambda path: execute("REPLACE INTO items VALUES ('format', '2')"),
    ],
)
def test_a_damaged_or_newer_store_warns_once_and_is_kept(damage):
    path = user_database().path
    user_database().use(lambda shelf: count(shelf, ["rounds_played"]))
    damage(path)
    before = path.read_bytes()
    with pytest.warns(UserWarning, match="not being saved") as caught:
        Page(store=user_database())
        win_a_match()
        assert win_a_match().counts == (2, 2, 2)
    assert len(caught) == 1 and str(path) in str(caught[0].message)
    assert path.read_bytes() == before


def test_a_read_only_store_is_still_read(monkeypatch):
    win_a_match()
    # File permissions would not stop root.
    connect = partial(sqlite3.connect, uri=True)
    monkeypatch.setattr(
        sqlite3, "connect", lambda path, *a, **k: connect(f"{path.as_uri()}?mode=ro", *a, **k)
    )
    with pytest.warns(UserWarning, match="readonly") as caught:
        assert win_a_match().counts == (2, 2, 2)
    assert len(caught) == 1


def test_a_folder_that_cannot_be_made_warns_once(private_home):
    shutil.rmtree(private_home, ignore_errors=True)
    Path(private_home).write_text("")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        assert win_a_match().counts == (1, 1, 1)
    assert len(caught) == 1
