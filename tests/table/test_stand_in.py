"""Where Master cannot search, all that names or counts it says that it plays as Expert."""

import pytest

from president_widget import HouseRule, Rules, simulate, tournament
from president_widget.bots.master_bot import bot as master_bot
from president_widget.compiled import instances
from president_widget.storage import history, ratings
from president_widget.storage.matches import results
from tests.table.page import Page

LACKING = "The compiled engine cannot run here: no wasmtime."


class Idle(HouseRule):
    def after(self, view, move):
        return None


@pytest.fixture
def no_engine(monkeypatch):
    monkeypatch.setattr(instances, "_load", lambda: LACKING)


@pytest.fixture(params=["a class", "no engine"])
def hindered(request):
    """Rules under which it cannot search, and a part of the reason."""
    if request.param == "a class":
        return Rules(rounds=1, extra=[Idle()]), "HouseRule class"
    request.getfixturevalue("no_engine")
    return Rules(rounds=1), LACKING


def difficulty_help(page):
    fields = page.state["setup"]["form"]["fields"]
    return next(field for field in fields if field["key"] == "difficulty").get("help")


def test_a_table_says_so_and_gives_the_reason_once(hindered):
    rules, reason = hindered
    page = Page(rules, seats="master")
    assert [seat["player"] for seat in page.state["seats"][1:]] == ["Master as Expert"] * 3
    assert reason in page.state["notice"]
    page.finish_match()
    assert "notice" not in page.state
    [match] = page.table.store.read(history.summaries)
    assert match.opponents == "Master as Expert"


def test_the_start_screen_says_so_once_master_is_chosen(hindered):
    rules, reason = hindered
    page = Page(rules, seats="master")
    page.do("new_match")
    assert reason in difficulty_help(page)


def test_a_master_that_searches_has_no_such_words(monkeypatch):
    monkeypatch.setattr(master_bot, "search", master_bot.expert)
    page = Page(Rules(rounds=1), seats="master")
    assert [seat["player"] for seat in page.state["seats"][1:]] == ["Master"] * 3
    assert "notice" not in page.state


def test_a_rating_counts_it_as_expert(no_engine, monkeypatch):
    rounds = []
    add_round = results.stats.add_round
    monkeypatch.setattr(
        results.stats, "add_round", lambda r, m: rounds.append(r) or add_round(r, m)
    )
    Page(Rules(rounds=1), seats="master").finish_match()
    assert [rating for rating, _ in rounds[0].bots] == [
        ratings.bot_ratings()["classic"]["expert"]
    ] * 3


def test_a_simulation_says_so(hindered):
    rules, reason = hindered
    with pytest.warns(UserWarning, match=reason):
        result = simulate(rules, ["master", "hard", "hard", "hard"], matches=2, seed=1)
    assert "master as expert" in repr(result)


def test_a_tournament_says_so(no_engine):
    with pytest.warns(UserWarning, match=LACKING):
        result = tournament(["master"], deals=1, seed=1, progress=False)
    assert "master as expert" in repr(result)
