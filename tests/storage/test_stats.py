import pytest

from president_widget import Game, HouseRule, Rules, bots
from president_widget.storage.stats import Stats
from president_widget.storage.store import MemoryStore
from tests.table.page import Page


def won_position(seats="lowest", rounds=1, **options):
    game = Game.from_hands(["A 2", "3 4", "5 6", "7 8"], Rules(rounds=rounds), turn=0, seed=1)
    return Page(game, seats=seats, **options)


def test_a_win_by_hand_counts_three_times_until_reset():
    page = won_position()
    page.finish_round()
    stats = Stats(page.table.store)
    assert (stats.matches_won, stats.rounds_played, stats.times_president) == (1, 1, 1)
    stats.reset()
    assert page.counts == (0, 0, 0)


def test_a_whole_match_counts_what_happened():
    page = Page(Rules(rounds=6), seed=5, seats="random")
    page.finish_match()
    firsts = sum(standing.places[0] == 1 for standing in page.game.standings)
    assert firsts and page.counts == (int(0 in page.game.winners), 6, firsts)


def undo(page):
    page.play("A")
    page.do("undo")


def undo_in_a_cell(page):
    page.play("A")
    while page.game.history:
        page.game.undo()


def scrub_and_play_on(page):
    page.play("A")
    page.do("seek", at=0)


def peek(page):
    page.do("set", name="reveal", value=True)
    page.do("set", name="reveal", value=False)


@pytest.mark.parametrize(
    "aid",
    [
        undo,
        undo_in_a_cell,
        scrub_and_play_on,
        peek,
        lambda page: page.do("hint"),
        lambda page: page.table.hint(),
        lambda page: page.do("analyse"),
        lambda page: page.do("code"),
    ],
)
def test_an_aided_round_is_played_but_not_won(aid):
    page = won_position()
    aid(page)
    page.finish_round()
    assert page.game.winners == (0,)
    assert page.counts == (0, 1, 0)


def test_looking_back_is_no_aid():
    page = won_position()
    page.play("A")
    end = page.state["at"]
    page.do("log")
    page.do("seek", at=0)
    page.do("seek", at=end)
    page.finish_round()
    assert page.counts == (1, 1, 1)


def test_a_round_played_again_counts_once():
    page = won_position()
    page.finish_round()
    page.do("undo")
    page.finish_round()
    assert page.counts == (1, 1, 1)


def test_one_aided_round_spoils_the_match_but_not_the_other_rounds():
    clean, aided = (Page(Rules(rounds=2), seed=2, seats=timid) for _ in range(2))
    aided.do("hint")
    for page in (clean, aided):
        page.finish_match()
    assert (clean.counts, aided.counts) == ((1, 2, 2), (0, 2, 1))


def timid(view):
    return view.legal_moves[-1 if view.pile else 0]


def test_scripts_count_for_nothing():
    store = MemoryStore()
    won_position(store=store).game.play_out(bots.lowest)
    page = won_position(store=store)
    page.game.play("A")
    page.finish_round()
    page = won_position(store=store)
    page.play("A")
    page.game.play("2")
    begun = Game.from_hands(["K A 2", "3 4", "5 6", "7 8"], turn=0)
    begun.play("K")
    Page(begun, store=store).finish_round()
    assert page.counts == (0, 0, 0)


@pytest.mark.parametrize("seats", [["lowest"] * 4, ["human", "human", "lowest", "lowest"]])
def test_watching_and_a_shared_screen_count_for_nothing(seats):
    page = won_position(seats)
    page.finish_round()
    assert page.counts == (0, 0, 0)


def test_two_tables_on_one_game_count_it_once():
    page = won_position()
    Page(page.game, store=page.table.store)
    page.finish_round()
    assert page.counts == (1, 1, 1)


def test_ending_an_endless_match_counts_its_win():
    page = won_position(rounds=None)
    page.finish_round()
    assert page.counts == (0, 1, 1)
    page.do("end_match")
    assert page.counts == (1, 1, 1)


def test_a_change_of_rules_does_not_hide_a_branch():
    page = won_position()
    scrub_and_play_on(page)
    page.game.change_rules(jokers=1)
    page.finish_round()
    assert page.counts == (0, 1, 0)


def test_taking_the_winners_seat_between_rounds_wins_no_match():
    page = Page(Rules(rounds=2), seed=2, seats=timid)
    page.finish_round()
    page.table.set("autoplay", False)
    page.do("next_round")
    page.table.seat([timid, "human", timid, timid])
    page.table.seat(["human", timid, timid, timid])
    page.table.set("autoplay", True)
    page.finish_round()
    assert page.counts == (0, 2, 2)


def test_an_analysis_that_fails_is_no_aid():
    class Fussy(HouseRule):
        def after(self, view, move):
            assert move.rank != "2" or len(view.hand) == 1

    page = Page(Game.from_hands(["A 2", "3 4", "5 6"], Rules(rounds=1, extra=[Fussy()]), turn=0))
    assert page.send("analyse")["status"] == "refused"
    page.finish_round()
    assert page.counts == (1, 1, 1)
