"""A table that follows a real one, where some hands are unknown, and Study's odds."""

import json

import pytest

from president_widget import Game, PresidentError, Rules, bots, odds
from president_widget.game.game import match_of
from president_widget.game.unknown import facts_of
from president_widget.rules.presets import PRESETS
from president_widget.storage.store import MemoryStore
from tests.game.reporter import Reporter
from tests.table.page import Page
from tests.table.test_as_python import rebuilt


def real_game(seed=1, **given):
    return Game.from_hands(["3 9 9 K", 3, 3, 2], seed=seed, **{"turn": 1} | given)


def all_it_is_told(page):
    answers = [page.do(kind) for kind in ("log", "timeline")]
    return json.dumps([page.state, answers, page.do("code").replace(f"seed={page.game.seed}", "")])


def test_the_page_hears_nothing_of_the_made_up_cards_even_with_open_hands():
    def told(seed):
        page = Page(real_game(seed, turn=None, previous=[1, 0, 3, 2]), reveal=True)
        heard = [all_it_is_told(page)]
        for move, seat in [("AS", 3), ("?", 1), ("3C", 0), ("7H", 1)]:
            page.game.report(move, seat)
            heard.append(all_it_is_told(page))
        return heard

    assert told(1) == told(2) == told(3)


def test_nothing_moves_unasked_and_a_step_is_asked():
    page = Page(Game.from_hands(["3 4", 3, "5 6", 2], turn=1, seed=1))
    for move in ["A", "pass", "pass"]:
        assert page.state["awaited"] == page.game.turn and not page.state["choice"]
        page.game.report(move)
    assert (page.game.turn, len(page.game.history)) == (0, 3)
    page.do("pass")
    page.do("step")
    assert len(page.game.history) == 5


def test_a_report_goes_on_along_one_line_and_is_saved():
    page = Page(real_game(), store=(store := MemoryStore()))
    epoch = page.state["epoch"]
    page.do("report", seat=1, move="7 7")
    assert [event["text"] for event in page.state["events"]] == ["Otter played 7♣ 7♦."]
    page.game.report("8 8")
    assert page.send("report", seat=3, move="K K K")["status"] == "refused"
    page.do("report", seat=3, move="pass")
    assert (page.state["epoch"], page.do("timeline")["lines"]) == (epoch, [])
    assert page.state["choice"] and page.send("report", seat=0, move="pass")["status"] == "refused"
    later = Page(store=store)
    assert len(later.state["setup"]["unfinished"]) == 1
    later.do("resume")
    assert (later.state["seats"], later.game.history) == (page.state["seats"], page.game.history)


def test_undo_takes_back_one_report():
    page = Page(real_game())
    for move in ("7", "8"):
        page.do("report", seat=page.game.turn, move=move)
    page.do("undo")
    assert (page.state["awaited"], len(page.game.history)) == (2, 1)


def test_another_report_after_a_look_back_leaves_a_line():
    page = Page(real_game())
    page.game.report("7")
    page.do("seek", at=0)
    page.game.report("8")
    assert len(page.do("timeline")["lines"]) == 1


def test_the_person_sits_at_a_written_hand_and_gets_no_advice_for_another():
    page = Page(Game.from_hands([3, "4 5", 3], turn=0))
    assert (page.state["viewer"], page.state["seats"][0]["player"]) == (1, "Unknown")
    with pytest.raises(PresidentError, match="hand is unknown"):
        page.table.hint()
    with pytest.raises(PresidentError, match="hand is unknown"):
        page.table.look_through(0)


def test_cards_that_were_given_as_played_are_on_the_felt():
    page = Page(real_game(played="2 2"))
    page.game.report("7")
    assert [card[:-1] for card in page.state["played"]] == ["7", "2", "2"]


@pytest.mark.parametrize(
    "name", [n if n == "classic" else pytest.param(n, marks=pytest.mark.slow) for n in PRESETS]
)
def test_a_whole_reported_round_shows_and_is_copied_as_python(name):
    real = Game(Rules.preset(name).replace(rounds=2), seed=2)
    real.play_out(bots.lowest)
    real.next_round()
    real.play_out(bots.lowest)
    reporter = Reporter(real, seats=[0])
    page = Page(game := reporter.game, reveal=True)
    for _ in reporter.follow():
        assert all(set(seat["hand"]) <= {"back"} for seat in page.state["seats"][1:])
    assert (page.state["error"], page.do("timeline")["lines"]) == (None, [])
    assert facts_of(match_of(rebuilt(game)).position) == facts_of(match_of(game).position)


def test_the_odds_are_the_viewers_own():
    page = Page(real_game(turn=0))
    chances, shown = odds(page.game.view(0)), page.do("odds")
    assert (shown["cards"], shown["rivals"]) == (list(chances.unseen), [1, 2, 3])
    assert shown["holds"]["2"][2] == {"value": chances.holds(3, "2").value, "margin": 0}
    assert page.do("beaten", cards=["9", "9"])["value"] == chances.beaten("9 9").value


def test_the_odds_are_an_aid_and_a_covered_screen_has_none():
    page = Page(Game.from_hands(["2", "4 5", "6 7"], Rules(rounds=1), turn=0))
    page.do("odds")
    page.finish_match()
    assert page.counts == (0, 1, 0)
    shared = Page(Game(seed=1), seats=["human"] * 4)
    for kind in ("odds", "beaten"):
        assert shared.send(kind, cards=["3"])["status"] == "refused"
