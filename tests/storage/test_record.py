"""The record as it is stored: a sample, damage to each entry, and tables that write at once."""

import subprocess
import sys
from pathlib import Path

import pytest

from president_widget import Game, Rules, Table, export_html
from president_widget.storage import mistakes
from president_widget.storage.sqlite import user_database
from tests.hosts.test_export_visits import WIN_AT_ONCE, Tab
from tests.storage.test_database import execute, win_a_match
from tests.table.test_autosave import opened

SAMPLE = Path(__file__).with_name("store-format-2-record.sql")
WHOLE = {"finished": 3, "rating": 1272, "drawn": 3, "mistakes": 2, "unfinished": 2}


def usable():
    """How much of each part of the record can be opened."""
    page = opened()
    record, waiting = page.do("history"), page.state["setup"]["unfinished"]
    assert page.state["error"] is None
    return {
        "finished": sum("data" in page.send("rounds", key=m["key"]) for m in record["matches"]),
        "rating": record["ratings"][0]["rating"],
        "drawn": len(record["ratings"][0]["trail"]),
        "mistakes": record["practice"]["due"] + record["practice"]["later"],
        "unfinished": sum(opened().send("resume", key=m["key"])["status"] == "ok" for m in waiting),
    }


def damage(prefix, text):
    """The first entry whose key starts so."""

    def overwrite(texts):
        texts[min(key for key in texts if key.startswith(prefix))] = text

    user_database().transact(overwrite, writes=True)


@pytest.fixture
def sample():
    execute(SAMPLE.read_text("utf-8"))


def test_the_sample_opens_whole(sample):
    assert Table().history[0].scores == (-2, 3, -4, 3)
    assert [each.left for each in user_database().read(mistakes.mistakes)] == [3, 1]
    needs = [match["needs"] for match in opened().state["setup"]["unfinished"]]
    assert [bool(need) for need in needs] == [False, True, False]
    assert "table.supply(timid, Quiet(" in needs[1]
    assert usable() == WHOLE


def test_the_samples_rated_rounds_stay_with_their_match(sample):
    page = opened()
    first = page.do("history")["matches"][-1]
    rounds = page.do("rounds", key=first["key"])["rounds"]
    assert [each["rated"]["change"] for each in rounds] == [-74, -54]


@pytest.mark.slow
@pytest.mark.parametrize("text", ["[[", '{"x": 1}', '[["classic", NaN, 1.0, 2], [1], null]'])
@pytest.mark.parametrize(
    ("prefix", "cost"),
    [
        ("history", {}),
        ("ratings", {}),
        ("mistakes", {}),
        ("finished ", {"finished": 2}),
        ("rated ", {"drawn": 0}),
        ("match", {"unfinished": 1}),
        ("match 3", {"unfinished": 1}),
        ("match 3 round", {"unfinished": 1}),
    ],
)
def test_a_damaged_entry_loses_nothing_else_and_saving_goes_on(sample, prefix, cost, text):
    damage(prefix, text)
    assert usable() == WHOLE | cost
    assert win_a_match().state["error"] is None and len(Table().history) == 4


def test_a_damaged_unfinished_match_says_so_and_can_be_discarded(sample):
    damage("match 3", "{")
    page = opened()
    *others, damaged = page.state["setup"]["unfinished"]
    assert damaged["heading"] == "A damaged match"
    assert "damaged" in page.send("resume", key=damaged["key"])["reason"]
    page.do("discard", key=damaged["key"])
    assert page.state["setup"]["unfinished"] == others


@pytest.mark.slow
def test_two_kernels_at_once_keep_every_match():
    script = """
from tests.table.test_autosave import *
for _ in range(5):
    opened(Rules(rounds=1), seats="lowest").finish_match()
    opened("classic", seats="lowest").take_turn()
"""
    command, root = [sys.executable, "-W", "error", "-c", script], Path(__file__).parents[2]
    kernels = [subprocess.Popen(command, cwd=root) for _ in range(2)]
    assert [kernel.wait() for kernel in kernels] == [0, 0]
    page = opened()
    record = page.do("history")
    assert len(record["matches"]) == record["ratings"][0]["rounds"] == 10
    assert len(page.state["setup"]["unfinished"]) == 10


def test_two_tabs_that_finish_at_the_same_moment_keep_both_matches(tmp_path):
    game = Game.from_hands(WIN_AT_ONCE, Rules(rounds=1), turn=0)
    path, stored = export_html(game, tmp_path / "play.html", playable=True), {}
    tabs = [Tab(path, stored), Tab(path, stored)]
    answers = [tab.ask("play", cards=["2"]) for tab in tabs]
    for tab, answer in zip(tabs, answers, strict=True):
        tab.receive(answer)
    assert len(tabs[0].send("history")["data"]["matches"]) == 2
