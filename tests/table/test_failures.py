"""A user's code that raises, exits or is corrected."""

import sys

import pytest

from president_widget import Game, HouseRule, Rules
from tests.table.page import Page

BROKEN = """
import random

def my_bot(view):
    return random.choice([])
"""
CORRECTED = "def my_bot(view): return view.legal_moves[0]"


def against(bot, *rules):
    game = Game.from_hands(["3 4 A", "5 6", "7 8", "9 10"], Rules(extra=rules), turn=0)
    return Page(game, seats=bot)


def test_the_error_names_the_seat_and_the_users_line_and_step_takes_the_corrected_bot():
    notebook = {}
    exec(BROKEN, notebook)
    page = against(notebook["my_bot"])
    page.play("3")
    assert page.state["error"].splitlines() == [
        "The move of Otter (my_bot, seat 1) failed. "
        "IndexError: Cannot choose from an empty sequence",
        "In my_bot, line 5.",
        "Correct my_bot, run its cell, and press Step.",
    ]
    exec(CORRECTED, notebook)
    page.do("step")
    assert (page.state["error"], page.game.turn) == (None, 0)
    assert page.table.live.seating.bots == (notebook["my_bot"],) * 3


def test_a_bot_that_has_not_failed_stays_when_its_name_is_used_again():
    notebook = {}
    exec(CORRECTED, notebook)
    page = against(notebook["my_bot"])
    exec(BROKEN, notebook)
    page.play("3")
    assert (page.state["error"], page.game.turn) == (None, 0)


def test_a_bot_without_a_name_is_to_be_assigned_again():
    page = against(lambda view: view.legal_moves[99])
    page.play("3")
    assert "view.legal_moves[99]" in page.state["error"]
    assert "Assign the corrected bot to table.seats" in page.state["error"]


def test_a_rules_error_names_the_rules_line():
    class Broken(HouseRule):
        def after(self, view, move):
            return {"3": ()}[move.rank]

    page = against("lowest", Broken())
    page.play("3")
    assert page.state["error"].endswith('return {"3": ()}[move.rank]')


@pytest.mark.parametrize("culprit", ["bot", "subscriber", "observer"])
def test_sys_exit_shows_on_the_table_like_any_error(culprit):
    def leave(*_):
        sys.exit(3)

    page = against(leave if culprit == "bot" else "lowest")
    if culprit == "subscriber":
        page.game.subscribe(leave)
    if culprit == "observer":
        page.table.on_change = leave
    page.play("3")
    assert "SystemExit: 3" in page.state["error"]


def test_a_step_that_exits_gets_its_reply():
    page = against(lambda view: sys.exit())
    page.play("3")
    assert page.send("step") == {"id": "1", "status": "refused", "reason": "SystemExit"}


def test_an_interrupted_bot_pauses_the_table_and_the_click_gets_its_reply():
    def endless(view):
        raise KeyboardInterrupt

    page = against(endless)
    assert page.send("play", cards=["3"])["reason"] == "Python was interrupted."
    assert page.state["prompt"] == "Paused. Step lets Otter move."
    assert "Otter (endless, seat 1) was interrupted" in page.state["error"]
