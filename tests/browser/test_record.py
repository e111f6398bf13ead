"""History, the rating, practice and the unfinished matches, as a player meets them."""

import pytest
from playwright.sync_api import expect

from president_widget import Game, Rules
from president_widget.storage.sqlite import user_database
from tests.browser.pages import LOADING_MS, MARKUP, is_too_wide, opened, served
from tests.storage.test_record import sample  # noqa: F401
from tests.table.record.test_practice import HANDS
from tests.table.record.test_waiting import begun

pytestmark = [pytest.mark.browser, pytest.mark.node]


def history_of(table):
    table.button("History").click()
    return table.root.locator(".matches > li")


def test_a_newcomer_sees_one_button_more_and_is_told_what_will_come(show):
    table = show()
    expect(table.root.locator(".link")).to_have_count(0)
    history_of(table)
    expect(table.root).to_contain_text("Play a round against the bots")
    assert table.violations() == []
    table.keys("Escape")
    table.click("Deal the cards")
    expect(table.cards).to_have_count(13)


@pytest.mark.usefixtures("sample")
@pytest.mark.parametrize(("width", "scheme"), [(1100, "light"), (360, "dark")])
def test_history_draws_the_rating_filters_and_opens_a_round(show, new_page, width, scheme):
    table = show(store=user_database(), page=new_page(width, color_scheme=scheme))
    expect(table.root).to_contain_text("Your rating is about 1272, so try Easy.")
    matches = history_of(table)
    expect(table.root.get_by_role("img", name="went from 1400 to 1272")).to_be_visible()
    expect(matches).to_have_count(3)
    table.root.get_by_role("combobox", name="Opponents").select_option("Easy")
    matches.get_by_role("button").click()
    expect(table.button("Review round 2")).to_be_visible()
    assert table.violations() == [] and not is_too_wide(table.page)
    table.click("Replay round 1")
    assert sorted(table.hand()) == sorted(map(str, table.game.deals[0][0]))
    expect(table.root.get_by_role("slider").first).to_be_visible()
    assert table.violations() == []


@pytest.mark.usefixtures("sample")
def test_erasing_asks_first(show):
    table = show(store=user_database())
    matches = history_of(table)
    table.button("Erase").dblclick()
    expect(matches).to_have_count(3)
    table.click("Erase matches, ratings and mistakes?")
    expect(matches).to_have_count(0)


def test_unfinished_matches_say_what_they_need_and_are_discarded_or_continued(show, new_page):
    def bot(view):
        return view.legal_moves[0]

    bot.__name__ = MARKUP
    scum, _, _ = begun("scum", seed=1), begun("uec", seed=1), begun(seed=1, seats=bot)
    table = show(store=user_database(), page=new_page(360))
    table.button("3 unfinished").click()
    rows = table.root.locator(".unfinished > li")
    expect(rows.first).to_contain_text(f"It needs your bot {MARKUP}")
    expect(rows.first.get_by_role("button", name="Continue")).to_be_disabled()
    assert table.violations() == []
    rows.nth(1).get_by_role("button", name="Discard").click()
    table.click("Discard for good?")
    expect(rows).to_have_count(2)
    table.click("Continue Scum · Round 1")
    assert table.game.history == scum.game.history
    expect(rows).to_have_count(0)


def test_an_exported_page_keeps_a_match_and_brings_its_mistake_back(new_page, tmp_path):
    with served(tmp_path) as site:
        game = Game.from_hands(HANDS, Rules(rounds=1), turn=0)
        table = opened(new_page(), site.playable(game, seats="lowest")).ready()
        table.play("3C")
        table.play_round(table.turn_by_clicks)

        # Another page of the site has the same record.
        table = opened(table.page, site.playable(None, "other.html")).ready()
        history_of(table).get_by_role("button", name="Classic against Lowest").click()
        table.click("Review round 1")
        expect(table.button("Try again").first).to_be_visible(timeout=LOADING_MS)
        table.keys("Escape")
        table.click("New match")
        table.click("Practise my mistakes")
        assert table.violations() == []
        table.play("3C")
        expect(table.root).to_contain_text("That is what you chose then.")
        expect(table.button("Done")).to_be_enabled()
        table.click("Try again")
        table.play("2C")
        table.click("Done")
        history_of(table)
        expect(table.root).to_contain_text("1 for later, the first in 10 minutes.")
        table.keys("Escape")

        table.root.get_by_role("radio", name="Easy").click()
        table.click("Deal the cards")
        table.play_round(table.turn_by_clicks)
        expect(table.result).to_contain_text("Rating")
        table.click("New match")
        expect(table.root).to_contain_text("Your rating is about 1")
