"""Where two features meet: the next match, a second table, a look back and a restart."""

import linecache
import subprocess
import sys

import pytest

from president_widget import Game, PresidentError, Rules, Table, bots
from president_widget.seating import Seating
from president_widget.storage import stats
from president_widget.storage.store import MemoryStore
from president_widget.table import publisher
from president_widget.table.watching import in_rooms
from tests.hosts.test_interrupts import interrupted, traced
from tests.storage.test_database import ROOT
from tests.table.page import Page
from tests.table.record.test_history import finished, listed, replaying
from tests.table.record.test_waiting import on_offer
from tests.table.test_autosave import continued, opened


def open_hands(page):
    return [n for n, seat in enumerate(page.state["seats"]) if set(seat["hand"]) - {"back"}]


def shared_screen():
    page = opened(seed=1, seats=["human"] * 3)
    page.take_turn()
    return page


def two_rounds_on(page):
    for _ in range(2):
        page.finish_round()
        page.do("next_round")
    return page


@pytest.mark.parametrize("way_back", ["resume", "close_setup"])
def test_a_shared_screen_is_covered_again_after_the_start_screen(way_back):
    page = shared_screen()
    page.do("uncover")
    page.do("new_match")
    page.do(way_back)
    assert page.state["cover"] and open_hands(page) == []


def test_code_that_names_another_persons_hand_needs_open_hands():
    page = shared_screen()
    assert "Open hands" in page.send("code")["reason"]
    page.do("uncover")
    assert "Open hands" in page.send("code")["reason"]
    page.do("set", name="reveal", value=True)
    assert "from_hands" in page.do("code")


@pytest.mark.parametrize("by_cell", [False, True])
def test_the_switches_of_a_replay_stay_in_it(by_cell):
    finished()
    page = opened(seed=1)
    page.take_turn()
    page.do("new_match")
    replaying(page=page)
    for name, value in ("reveal", True), ("autoplay", False):
        page.table.set(name, value) if by_cell else page.do("set", name=name, value=value)
    assert open_hands(page) == [0, 1, 2]
    page.do("new_match")
    page.do("close_setup")
    assert (open_hands(page), page.state["autoplay"]) == ([0], True)
    page.finish_round()
    assert page.do("rated")
    page.do("new_match")
    page.deal(people=2)
    assert (open_hands(page), page.state["autoplay"]) == ([], True)


def test_open_hands_that_a_cell_asked_for_stay_except_in_a_deal_for_several():
    page = opened(reveal=True)
    page.deal()
    assert open_hands(page) == [0, 1, 2, 3]
    page.do("new_match")
    page.deal(people=2)
    assert open_hands(page) == []
    page.table.show(Game(seed=1))
    assert open_hands(page) == [0, 1, 2, 3]


@pytest.mark.slow
def test_a_table_that_was_left_behind_catches_up_and_says_so():
    first = opened(seed=1, seats="lowest")
    first.take_turn()
    script = "from tests.table.record.test_second_use import *; two_rounds_on(continued())"
    subprocess.run([sys.executable, "-c", script], cwd=ROOT, check=True)
    assert first.send("pass")["status"] == "stale"
    assert first.game.round == 3 and "another table" in first.state["notice"]
    first.take_turn()
    assert (first.state.get("notice"), first.state["error"], len(on_offer())) == (None, None, 1)
    assert (continued().game.history, first.counts[1]) == (first.game.history, 2)


def test_a_cells_move_in_a_match_that_went_on_elsewhere_replaces_nothing():
    first = opened(seed=1, seats="lowest")
    first.take_turn()
    second = two_rounds_on(continued())
    first.game.step(bots.lowest)
    assert "two lines" in first.state["notice"]
    assert on_offer("heading") == ["Classic · Round 1 of 5", "Classic · Round 3 of 5"]
    first.finish_round()
    second.take_turn()
    assert (continued().game.history, first.counts[1]) == (second.game.history, 2)


def test_a_stale_continue_opens_no_other_match_than_it_names():
    opened(seed=2, seats="lowest").take_turn()
    first = opened(Rules(rounds=1), seed=1, seats="lowest")
    first.take_turn()
    second = opened()
    first.finish_match()
    assert "since been finished" in second.send("resume")["reason"]
    setup = second.state["setup"]
    assert (setup["resume"], setup["stats"][1]["value"]) == ("Classic · Round 1 of 5", 1)
    second.do("resume")
    assert second.game.seed == 2


def test_the_start_screen_agrees_with_the_history_that_opens_over_it():
    page = opened()
    revision = page.state["revision"]
    finished()
    assert len(page.do("history")["matches"]) == page.state["setup"]["stats"][0]["value"] == 1
    assert page.state["revision"] == revision


def test_a_table_that_ended_a_match_follows_another_that_took_it_up_again():
    first = opened("scum", seed=1, seats="lowest")
    first.finish_round()
    second = continued()
    first.do("end_match")
    assert second.send("next_round")["status"] == "stale" and second.game.winners
    second.do("undo")
    second.do("next_round")
    second.finish_round()
    assert first.send("undo")["status"] == "stale" and first.game.round == 2
    assert len(on_offer()) == 1


def test_continue_after_a_look_goes_back_to_the_latest_move():
    page = two_rounds_on(opened(seed=7, seats="lowest"))
    latest = page.game.history
    page.do("seek", at=3)
    page.do("new_match")
    assert page.state["setup"]["resume"] == "Classic · Round 3 of 5"
    page.do("resume")
    assert page.game.history == continued().game.history == latest


def test_a_line_that_was_left_can_be_ended():
    page = opened(Game.from_hands(["3 2", "A", "K"], Rules(rounds=None), turn=0), seats="lowest")
    page.play("2")
    page.finish_round()
    page.do("seek", at=0)
    page.play("3")
    page.do("seek", at=page.do("timeline")["lines"][0]["length"], line=0)
    page.do("end_match")
    assert listed(page, "result", "unaided") == [("won", False)] and on_offer() == []


def test_in_a_browser_a_move_is_saved_before_it_shows(monkeypatch):
    monkeypatch.setattr(publisher, "_SAVES_FIRST", True)
    page, saved = opened(seed=1, seats="lowest"), []
    page.table.on_change = lambda: saved.append(continued().game.history)
    page.take_turn()
    assert saved == [page.game.history]


def test_a_branch_in_an_earlier_round_keeps_the_later_rounds_too():
    page = two_rounds_on(opened(seed=7, seats="lowest"))
    page.do("seek", at=1)
    page.do("play", cards=page.state["choice"]["plays"][-1]["cards"])
    assert on_offer("heading") == ["Classic · Round 1 of 5", "Classic · Round 3 of 5"]


def test_two_tables_on_one_game_keep_one_match():
    first = opened(Rules(rounds=1), seed=1, seats="lowest")
    second = opened(first.game, seats="lowest")
    first.take_turn()
    second.take_turn()
    end = second.state["at"]
    first.do("seek", at=0)
    first.do("seek", at=end)
    assert len(on_offer()) == 1
    second.finish_match()
    assert listed(first, "unaided") == [(True,)] and first.counts[1] == 1


def test_pace_and_automatic_passing_outlast_a_restart():
    page = opened()
    page.deal(jokers=2)
    page.do("set", name="pace", value=0.4)
    page.do("set", name="auto_pass", value=False)
    later = continued()
    assert (later.state["pace"], later.state["auto_pass"]) == (0.4, False)
    assert opened().game.rules.jokers == 2
    assert (Table(pace=2).pace, Table(seed=1).pace) == (2, 0.8)


@pytest.mark.slow
def test_an_interrupt_at_any_line_of_the_winning_move_counts_it_once():
    def about_to_win():
        game = Game.from_hands(["2", "3", "4"], Rules(rounds=1), turn=0)
        return Page(game, seats="lowest", store=MemoryStore())

    def win(page):
        page.send("play", cards=["2"])

    lines = []
    traced(win, about_to_win(), lines.append)
    # Making a snapshot changes nothing.
    lines = [line for line in lines if "snapshot" not in line[0]]
    for place, visit in sorted({(line, n) for line in lines for n in (1, lines.count(line))}):
        if not linecache.getline(*place).lstrip().startswith("with "):
            page = about_to_win()
            interrupted(win, page, place, visit)
            page.do("ping")
            while page.state["turn"] is not None:
                page.take_turn() if page.state["choice"] else page.do("step")
            assert (page.counts, listed(page, "result")) == ((1, 1, 1), [("won",)]), place


def test_a_match_that_is_ended_twice_has_one_result_everywhere():
    game = Game.from_hands(["2", "3", "4", "5"], Rules(rounds=None), turn=0, seed=1)
    page = opened(game, seats="expert")
    page.finish_round()
    page.do("end_match")
    assert (page.counts[0], listed(page, "result")) == (1, [("won",)])
    page.do("undo")
    for _ in range(2):
        page.do("next_round")
        page.finish_round()
    page.do("end_match")
    assert (page.counts[0], listed(page, "result", "rounds")) == (0, [("lost", 3)])
    assert on_offer() == []


def test_a_step_back_in_a_finished_match_leaves_it_finished():
    page = finished()
    page.do("seek", at=page.state["at"] - 1)
    assert on_offer() == []
    page.do("step")
    assert on_offer() == [] and "resume" not in opened().state["can"]


@pytest.mark.parametrize("by_next_round", [False, True])
def test_a_look_at_an_earlier_rounds_end_is_no_aid(by_next_round):
    page = opened(Rules(rounds=None), seed=1, seats="lowest")
    page.finish_round()
    ended = page.state["at"]
    page.do("next_round")
    for _ in range(3):
        page.take_turn()
    latest = page.game.history
    page.do("seek", at=ended, before_deal=True)
    assert "end_match" not in page.state["can"]
    page.do("next_round") if by_next_round else page.do("seek", at=page.state["length"])
    assert page.game.history == latest
    page.finish_round()
    assert page.do("rated")


def test_a_second_try_says_what_history_keeps():
    page = opened(Game.from_hands(["3 2", "A", "K"], Rules(rounds=1), turn=0), seats="lowest")
    page.play("3")
    page.finish_match()
    page.do("seek", at=0)
    page.play("2")
    assert on_offer("heading") == ["Classic · Round 1 of 1 · second try"]
    page.finish_match()
    assert page.state["result"]["headline"] == "1st on this try. History keeps your 2nd"
    assert on_offer() == []


def test_a_change_of_rating_shows_only_with_the_ending_that_made_it():
    first, again = (opened(Rules(rounds=1), seed=1, seats="lowest") for _ in range(2))
    first.finish_match()
    rated = first.do("rated")
    again.finish_match()
    assert rated and again.do("rated") is None
    assert again.do("rounds", key=listed(again, "key")[0][0])["rounds"][0]["rated"] is None
    first.do("seek", at=first.state["at"] // 2)
    while first.state["turn"] is not None:
        if choice := first.state["choice"]:
            plays = choice["plays"]
            first.do("play", cards=plays[-1]["cards"]) if plays else first.do("pass")
        else:
            first.do("step")
    assert first.do("rated") is None
    first.do("seek", at=first.do("timeline")["lines"][0]["length"], line=0)
    assert first.do("rated") == rated


@pytest.mark.slow
def test_old_rounds_are_carried_over_without_a_change(monkeypatch):
    def record():
        page = Page(Rules(rounds=7, players=3), seed=1, seats="lowest")
        page.finish_match()
        whole = page.do("history")
        rounds = page.do("rounds", key=whole["matches"][0]["key"])
        entries = sum(key.startswith("played") for key in page.table.store.texts)
        return entries, page.counts, rounds, [r for _, r in whole["ratings"][0]["trail"]]

    entries, *all_recent = record()
    monkeypatch.setattr(stats, "MOST_RECENT_ROUNDS", 2)
    fewer, *carried_over = record()
    assert (entries, fewer) == (7, 2) and carried_over == all_recent


def test_one_of_a_thing_is_named_in_the_singular():
    finished()
    labels = [stat["label"] for stat in opened().state["setup"]["stats"]]
    assert labels == ["Match won", "Round played", "Time President"]


@pytest.mark.parametrize("is_older_than_the_room", [False, True])
def test_a_table_on_a_rooms_game_only_watches(is_older_than_the_room):
    game = Game(Rules(players=3), seed=1)
    early = opened(game, autoplay=False) if is_older_than_the_room else None
    in_rooms[game] = Seating(("human", "human", "hard"), ("Red", "Blue", "Otter"))
    page = early or opened(game)
    for _ in range(5):
        game.step(bots.lowest)
    moves = game.history
    assert [(s["name"], s["player"]) for s in page.state["seats"]][:2] == [
        ("Red", "human"),
        ("Blue", "human"),
    ]
    assert (open_hands(page), page.state["cover"], page.state["at"]) == ([], None, 5)
    page.do("seek", at=2)
    assert {page.send(kind)["status"] for kind in ("step", "undo", "pass", "code")} == {"refused"}
    with pytest.raises(PresidentError, match="only watches"):
        page.table.undo()
    assert (game.history, page.state["at"], on_offer()) == (moves, 2, [])
    game.step(bots.lowest)
    assert (page.state["at"], page.state["length"]) == (2, 6)
    page.do("seek", at=6)
    game.step(bots.lowest)
    assert page.state["at"] == 7


def seats_at(page):
    return [(seat["name"], seat["player"]) for seat in page.state["seats"]]


def test_a_games_names_show_when_they_are_set_and_stay_with_that_game():
    page = opened(game := Game(Rules(players=2), seed=1))
    usual = seats_at(page)
    for names in (["Red", "Blue"], None, ["Ann", "Bo"]):
        game.names = names
        assert [name for name, _ in seats_at(page)] == (names or ["You", "Otter"])
    page.take_turn()
    assert seats_at(continued()) == [("Ann", "human"), ("Bo", "Hard")]
    page.table.show(Game(Rules(players=2), seed=2))
    assert seats_at(page) == usual


def test_a_rooms_people_do_not_follow_a_table_to_its_next_game():
    game = Game(Rules(players=2), seed=1)
    in_rooms[game] = Seating(("human", "human"), ("Red", "Blue"))
    page = opened(game)
    page.table.show(Game(Rules(players=2), seed=2))
    assert seats_at(page) == [("You", "human"), ("Otter", "Hard")]
