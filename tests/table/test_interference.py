"""A table among other people, cells and code."""

import pytest

from president_widget import Clear, Game, HouseRule, IllegalMove, Rules
from president_widget.game.game import lock_of
from tests.table.page import Page


def shown_cards(page):
    return {card for seat in page.state["seats"] for card in seat["hand"]} - {"back"}


@pytest.mark.parametrize(("kind", "fields"), [("undo", {}), ("seek", {"at": 1})])
def test_going_back_never_shows_the_hand_of_who_passed_the_screen_on(kind, fields):
    game = Game.from_hands(["3 K", "4 5", "6 A", "7 8"], turn=0)
    page = Page(game, seats=["human", "lowest", "human", "lowest"])
    page.do("uncover")
    page.play("3")
    page.do(kind, **fields)
    assert shown_cards(page) == set()


@pytest.mark.parametrize("cards", [["5"], ["K"]])
def test_a_click_that_overtakes_the_news_of_a_cells_move_is_stale(cards):
    # As a page's thread can, between a cell's change and the call of the table's subscriber.
    game, replies = Game.from_hands(["3 4 A", "5 6", "7 8", "9 10"], turn=0), []
    game.subscribe(lambda _: replies or click())
    page = Page(game, seats="lowest", autoplay=False)

    def click():
        replies.append(None)
        replies[0] = page.send("play", cards=cards)["status"]

    game.play("3")
    assert (replies, len(game.history), page.state["at"]) == (["stale"], 1, 1)


def test_a_refused_call_does_not_swallow_the_news_of_a_cells_move():
    game = Game.from_hands(["3 4", "5 6", "7 8"], turn=1)

    @game.subscribe
    def undo_too_early(_):
        with pytest.raises(IllegalMove):
            page.table.undo()

    page = Page(game, seats="lowest", autoplay=False)
    game.play("5")
    assert page.state["at"] == 1


def test_a_refused_call_does_not_take_the_bots_from_another_table():
    game = Game.from_hands(["3 4 A", "5 6", "7 8"], turn=0)
    eager, _patient = Page(game, seats="lowest"), Page(game, autoplay=False)
    assert eager.send("pass")["status"] == "refused"
    game.play("3")
    assert game.turn == 1


def test_a_new_game_is_published_under_its_own_lock():
    page, held = Page(seats="lowest"), []
    page.table.on_change = lambda: held.append(lock_of(page.game)._is_owned())
    page.deal()
    assert held == [True]


def test_an_undo_in_a_cell_closes_the_start_screen():
    page = Page(seed=1, seats="lowest")
    page.take_turn()
    page.do("new_match")
    page.table.undo()
    assert page.state["setup"] is None


class ClearsOnce(HouseRule):
    has_cleared = False

    def after(self, view, move):
        if move.rank == "6" and not self.has_cleared:
            self.has_cleared = True
            yield Clear()


def test_a_rule_that_keeps_state_costs_the_undo_but_not_the_table():
    game = Game.from_hands(["3 3", "6 7 8", "4 4"], Rules(extra=[ClearsOnce()]), turn=1)
    page = Page(game, seats="lowest", auto_pass=False)
    page.do("pass")
    before = page.state
    assert "ClearsOnce" in page.send("undo")["reason"]
    assert page.state == before
    page.finish_round()


def test_a_failing_rule_is_not_blamed_on_the_bot_that_moved():
    class Broken(HouseRule):
        def after(self, view, move):
            raise KeyError("oops")

    page = Page(Game.from_hands(["3", "4 5", "6"], Rules(extra=[Broken()]), turn=1))
    assert page.state["error"].startswith("The move of Otter (Hard, seat 1) failed. The house rule")
