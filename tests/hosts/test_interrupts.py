"""A keyboard interrupt at every line that a move runs, and threads that meet at a table."""

import linecache
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from threading import Barrier, BrokenBarrierError, Event, Thread

import pytest

from president_widget import Game, Rules, Table, bots
from president_widget.game.game import lock_of
from president_widget.hosts.notebook import widget
from president_widget.storage.store import MemoryStore
from president_widget.table import coach, publisher
from tests.table.page import Page

# The engine below `Game` only computes new values, so one line of it is like any other.
STATEFUL = (
    "/table/",
    "/storage/",
    "/hosts/",
    "game/game.py",
    "traitlets",
    "widgets/",
    "contextlib",
)
ACTIONS = {
    "a cell's move": lambda table: table.game.step(bots.lowest),
    "a click": lambda table: Page.of(table).send("play", cards=["3"]),
    "another game": lambda table: setattr(table, "game", small_game()),
}


def small_game():
    return Game.from_hands(["3 4 A", "5 6", "7 8"], Rules(rounds=1), turn=0, seed=1)


def traced(action, table, on_line):
    def trace(frame, event, _):
        if event == "line":
            on_line((frame.f_code.co_filename, frame.f_lineno))
        return trace

    def on_call(frame, *_):
        path = frame.f_code.co_filename.replace("\\", "/")
        return trace if any(part in path for part in STATEFUL) else None

    before = sys.gettrace()
    sys.settrace(on_call)
    try:
        action(table)
    finally:
        sys.settrace(before)


def interrupted(action, table, place, visit):
    """Interrupt at one visit of a line. The error is returned, since IPython keeps it too."""
    visits = []

    def on_line(here):
        if here == place:
            visits.append(here)
            if len(visits) == visit:
                raise KeyboardInterrupt

    try:
        traced(action, table, on_line)
    except KeyboardInterrupt as error:
        return error


@pytest.mark.slow
@pytest.mark.parametrize("action", ACTIONS.values(), ids=ACTIONS)
def test_an_interrupt_at_any_line_leaves_a_table_that_plays_on(action, monkeypatch):
    monkeypatch.setattr(widget, "kernel_store", MemoryStore)
    lines = []
    for _ in range(2):
        lines.clear()
        traced(action, Table(small_game(), seats="lowest"), lines.append)
    places = sorted({(line, visit) for line in lines for visit in (1, lines.count(line))})
    assert len(places) > 300
    with ThreadPoolExecutor(1) as other_thread:
        for place, visit in places:
            table, sent = Table(small_game(), seats="lowest"), []
            page, locks = Page.of(table), [lock_of(table.game)]
            _kept = interrupted(action, table, place, visit)
            # A tracer can raise just before `with` lets go of a lock, where no signal can.
            if not linecache.getline(*place).lstrip().startswith("with "):
                for lock in (*locks, lock_of(table.game)):
                    assert other_thread.submit(is_free, lock).result(), place
            table._send = lambda message, buffers=None, sent=sent: sent.append(message)
            page.do("ping")
            assert table.state["at"] == len(table.game.history), place
            if table.game.turn != 0:
                page.do("step")
            table.game.step(bots.lowest)
            assert table.game.turn in (0, None), place
            assert sent[-1]["state"]["state"]["at"] == len(table.game.history), place
            table.close()


def is_free(lock):
    was_free = lock.acquire(blocking=False)
    if was_free:
        lock.release()
    return was_free


def test_two_threads_may_swap_the_games_of_two_tables(monkeypatch):
    tables, meeting = [Table(small_game()), Table(small_game())], Barrier(2)
    games = [table.game for table in tables]

    class Lingering:
        """A game's lock whose holder waits for the other thread to hold one too, if it can."""

        def __init__(self, lock):
            self.lock = lock

        def __enter__(self):
            self.lock.acquire()
            with suppress(BrokenBarrierError):
                meeting.wait(0.2)

        def __exit__(self, *_):
            self.lock.release()

    locks = {game: Lingering(lock_of(game)) for game in games}
    monkeypatch.setattr(publisher, "lock_of", locks.get)
    threads = [
        Thread(target=setattr, args=(table, "game", game), daemon=True)
        for table, game in zip(tables, reversed(games), strict=True)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(10)
    assert [table.game for table in tables] == games[::-1]


@pytest.mark.parametrize(("question", "work"), [("analyse", "analysis"), ("review", "reviewed")])
def test_a_cell_may_change_the_game_while_the_coach_thinks(question, work, monkeypatch):
    page, has_changed = Page(small_game(), seats="lowest"), Event()
    if question == "review":
        page.finish_round()

    def think(*_):
        Thread(target=lambda: (page.game.change_rules(jokers=1), has_changed.set())).start()
        return {"choice": None, "has_changed": has_changed.wait(10)}

    monkeypatch.setattr(coach, work, think)
    assert page.do(question, index=0)["has_changed"] is True
