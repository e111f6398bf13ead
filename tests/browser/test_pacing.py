"""Moves are shown one at a time, on a clock that the tests turn."""

import pytest
from playwright.sync_api import expect

from president_widget import Game

pytestmark = pytest.mark.browser

HANDS = ["3C 4C 5C", "6D 7D", "8H 9H", "10S JS"]


@pytest.fixture
def paced(show, new_page):
    def open_table(hands=HANDS, **arguments):
        page = new_page(reduced_motion="no-preference")
        page.clock.install(time=0)
        page.clock.pause_at(3600)
        game = Game.from_hands(hands, turn=0)
        return show(game, page=page, pace=1, **{"seats": "lowest", **arguments})

    return open_table


def lead(table, card):
    table.card(card).click()
    table.button("Play").click()
    expect(table.root).to_have_attribute("data-playing", "")


def test_each_move_has_its_moment(paced):
    table = paced()
    lead(table, "3C")
    for said, pile, held in [
        ("You played 3♣.", "3C", 2),
        ("Otter played 6♦.", "6D", 2),
        ("Heron played 8♥.", "8H", 1),
        ("Fox played 10♠.", "10S", 1),
    ]:
        expect(table.said).to_have_text(said)
        assert table.pile() == [pile]
        expect(table.seat(2).locator(".count")).to_have_text(str(held))
        assert not table.result.count()
        table.page.clock.run_for(1000)
    expect(table.said).to_have_text("You could not play, and passed.")
    expect(table.seat(0)).to_contain_text("passed")


@pytest.mark.parametrize("skip", ["key", "click"])
def test_skipping_ahead_makes_no_move_and_announces_the_rest(paced, skip):
    table = paced(["3C 4C AC", *HANDS[1:]])
    lead(table, "3C")
    table.keys("x") if skip == "key" else table.seat(2).click()
    expect(table.button("Pass")).to_be_enabled()
    assert table.pile() == ["10S"]
    assert len(table.intents) == 1
    expect(table.root.get_by_role("status").last).to_contain_text("Otter played 6♦. Heron played")


def test_a_pile_that_is_won_is_swept_away(paced):
    table = paced(["3C 2C", *HANDS[1:]])
    lead(table, "2C")
    table.page.clock.run_for(5000)
    assert table.pile() == []
    sweep = table.root.locator(".swept")
    expect(sweep).to_have_css("animation-name", "sweep")
    table.page.emulate_media(reduced_motion="reduce")
    expect(sweep).to_have_css("animation-name", "none")
    expect(sweep).to_have_css("opacity", "0")


def test_watching_gives_away_neither_cards_nor_titles(paced):
    table = paced(seats=["lowest"] * 4)
    assert table.game.phase == "round_over"
    table.page.clock.run_for(2400)
    assert table.pile() == ["6D"]
    expect(table.root.locator(".seat [data-face], .hand [data-card]")).to_have_count(0)
    expect(table.root.locator(".felt")).not_to_contain_text("President")
    table.page.clock.run_for(60_000)
    expect(table.result).to_be_visible()


def test_standings_keep_to_what_the_felt_has_shown(paced):
    table = paced(["2C", *HANDS[1:]])
    lead(table, "2C")
    assert table.game.phase == "round_over"
    table.button("Standings").click()
    table.page.clock.run_for(200)
    sheet = table.root.get_by_role("dialog")
    expect(sheet).to_contain_text("No round has ended yet.")
    expect(sheet.locator(".total")).to_have_text(["0"] * 4)
    table.page.clock.run_for(60_000)
    expect(sheet.locator(".total").first).to_have_text("+2")


def test_an_undo_cuts_the_showing_short(paced):
    table = paced()
    lead(table, "3C")
    table.click("Undo")
    table.page.clock.run_for(10_000)
    assert (table.hand(), table.pile()) == (["3C", "4C", "5C"], [])


def test_a_play_shows_at_once_and_waits_in_the_hand_for_a_busy_kernel(paced):
    table = paced()
    table.page.evaluate("kernel.held = []")
    table.card("3C").click()
    table.button("Play").click()
    assert table.pile() == ["3C"]
    table.page.clock.run_for(2000)
    notice = table.root.locator(".notice")
    expect(notice).to_contain_text("busy")
    assert (table.picked(), table.pile()) == (["3C"], [])
    table.page.evaluate("kernel.release()")
    expect(table.said).to_have_text("You played 3♣.")
    expect(notice).to_have_count(0)


def test_a_play_that_python_drops_goes_back_to_the_hand(paced):
    table = paced()
    table.controller.set("pace", 2)
    table.card("3C").click()
    table.button("Play").click()
    expect(table.card("3C")).to_have_attribute("aria-pressed", "true")
    assert table.pile() == []
    assert not table.game.history
