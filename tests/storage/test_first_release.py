"""Stores that the first release (7fc1ea0) wrote, on disk and in a browser.

In each, someone finished three matches, began a fourth and tried a lesson. `shown.json` has what
that release showed of them.
"""

import json
from pathlib import Path

import pytest

from president_widget import Lesson, Rules, export_html
from president_widget.hosts.pages.browser_store import BrowserStore
from president_widget.storage.sqlite import user_database
from tests.hosts.test_export import data_in
from tests.storage.test_database import execute
from tests.table.page import Page

SAMPLES = Path(__file__).with_name("first-release")


@pytest.fixture(params=["table", "browser"])
def old(request, tmp_path):
    """The store, and what the release showed of it."""
    shown = json.loads((SAMPLES / "shown.json").read_bytes())[request.param]
    if request.param == "table":
        execute((SAMPLES / "table.sql").read_text("utf-8"))
        return user_database(), shown
    exported_again = export_html(None, tmp_path / "play.html", playable=True)
    store = BrowserStore(data_in(exported_again.read_text("utf-8"))["id"])
    store.load(json.loads((SAMPLES / "browser.json").read_bytes()))
    return store, shown


def test_its_statistics_options_and_lesson_progress_are_whole(old):
    store, shown = old
    page = Page(store=store)
    options = page.state["setup"]["options"]
    assert (list(page.counts), page.state["error"]) == (shown["stats"], None)
    assert page.game.rules == Rules(players=5, rounds=3, jokers=2)
    assert (options["difficulty"], options["auto_pass"]) == ("easy", False)
    progress = Page(Lesson.load("first-trick"), store=store).table.live.learner.session.progress
    assert list(progress.solved["first-trick"]) == shown["solved"]
    assert [attempt.outcome for attempt in progress.attempts] == shown["attempts"]


def test_its_match_waits_beside_a_new_one_and_ends_in_the_record(old):
    store, shown = old
    Page(seed=1, store=store).take_turn()
    page = Page(store=store)
    _, match = page.state["setup"]["unfinished"]
    page.do("resume", key=match["key"])
    assert page.state["heading"] == match["heading"] == shown["heading"]
    assert [str(decision.move) for decision in page.game.history] == shown["moves"]
    assert sorted(page.state["seats"][0]["hand"]) == shown["hand"]
    page.finish_match()
    record = page.do("history")
    assert [(each["opponents"], each["rounds"]) for each in record["matches"]] == [("Easy", 3)]
    assert (record["ratings"][0]["rounds"], page.counts[1]) == (2, shown["stats"][1] + 2)
