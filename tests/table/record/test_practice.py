"""Practising the mistakes that Review marked."""

import pytest

from president_widget import Game, Rules
from president_widget.storage import mistakes, practice
from president_widget.storage.sqlite import user_database
from president_widget.table import protocol
from president_widget.table.start import returning
from tests.table.test_autosave import opened
from tests.table.test_protocol import fits

# A 2 cannot be beaten, so leading both and then the 3 wins. Leading the 3 lets the others out.
HANDS = ["3C 2C 2D", "A", "K"]


def blunder(hands=HANDS):
    page = opened(Game.from_hands(hands, Rules(rounds=1), turn=0), seats="lowest")
    page.play(hands[0].split()[0])
    page.finish_round()
    assert page.do("review", index=0)["choice"]["grade"] == "mistake"
    return page


def practising():
    page = opened()
    page.do("practise")
    return page


def due():
    return opened().state["setup"]["mistakes_due"]


@pytest.fixture
def wait(monkeypatch):
    now = [1e9]
    for module in practice, returning:
        monkeypatch.setattr(module, "time", lambda: now[0])
    return lambda seconds: now.__setitem__(0, now[0] + seconds)


def test_a_marked_position_comes_back_once_with_the_other_hands_hidden():
    assert "No mistake" in opened().send("practise")["reason"]
    blunder(), blunder()
    page = practising()
    assert [seat["hand"] for seat in page.state["seats"]] == [HANDS[0].split(), ["back"], ["back"]]
    assert page.state["lesson"]["solved"] == [False] and fits(page.state, protocol.Snapshot)


@pytest.mark.parametrize(
    ("move", "status"),
    [("2C", "solved"), ("2D", "solved"), ("2C 2D", "solved"), ("3C", "failed"), ("4C", "failed")],
)
def test_every_move_that_is_as_good_solves_it_and_no_other(move, status):
    blunder(["3C 4C 4D 2C 2D", "A", "K"])
    page = practising()
    page.play(move)
    assert page.state["lesson"]["status"] == status


def test_one_that_is_solved_at_once_is_learned_and_counts_for_nothing(wait):
    counts = blunder().counts
    practising().play("2C")
    wait(10**7)
    page = opened()
    assert page.do("history")["practice"] == {"due": 0, "later": 0, "learned": 1, "next": None}
    assert (page.counts, page.state["setup"]["unfinished"]) == (counts, [])


@pytest.mark.parametrize("miss", [lambda page: page.play("3C"), lambda page: page.do("hint")])
def test_a_missed_one_comes_back_at_growing_gaps(wait, miss):
    blunder()
    page = practising()
    miss(page)
    if "retry" in page.state["can"]:
        page.do("retry")
    page.play("2C")
    for gap in mistakes.GAPS:
        wait(gap - 1)
        assert due() == 0
        wait(1)
        practising().play("2C")
    wait(10**7)
    assert due() == 0


def test_a_sitting_turns_through_its_puzzles_and_ends_on_the_start_screen():
    blunder(), blunder(["4C 2C 2D", "A", "K"])
    page = practising()
    assert page.send("play", cards=["AC"])["status"] == "refused"
    page.play("2C")
    page.do("next")
    assert page.state["lesson"]["solved"] == [True, False]
    page.do("new_match")
    assert page.state["setup"]["mistakes_due"] == 1 and "close_setup" not in page.state["can"]


def test_a_damaged_puzzle_is_dropped():
    blunder(), blunder(["4C 2C 2D", "A", "K"])
    key = user_database().read(mistakes.mistakes)[0].key
    user_database().write(lambda entries: entries.put(f"mistake {key}", {"cost": 1.0}))
    assert practising().state["lesson"]["solved"] == [False] and due() == 1


def test_past_the_limit_a_learned_one_goes_first(monkeypatch):
    monkeypatch.setattr(mistakes, "MOST_MISTAKES", 2)
    blunder(), blunder(["4C 2C 2D", "A", "K"])
    page = practising()
    page.do("next")
    page.play("2C")
    blunder(["5C 2C 2D", "A", "K"])
    assert page.do("history")["practice"] == {"due": 2, "later": 0, "learned": 0, "next": None}
