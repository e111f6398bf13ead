"""A real table's moves are typed on the felt, and Study gives the odds, on a phone."""

import pytest
from playwright.sync_api import expect

from president_widget import Game, odds

pytestmark = [pytest.mark.browser, pytest.mark.node, pytest.mark.slow]


def test_report_the_moves_pick_a_play_and_read_its_odds(show, new_page):
    game = Game.from_hands(["3 9 9 K K", 4, 5, 2], played="2 2 2 A A", turn=1, seed=1)
    table = show(game, page=new_page(360, 700), reveal=True, hears_picks=True)
    expect(table.root.get_by_role("img", name="Played: ace, ace, 2, 2, 2")).to_be_visible()
    expect(table.root.locator(".side [data-face]")).to_have_count(0)
    table.root.get_by_label("The real move").fill("2 2")
    table.keys("Enter")
    expect(table.note).to_be_visible()
    assert table.violations() == []
    table.root.get_by_label("The real move").fill("7 7")
    table.click("Report")
    table.click("Passed")
    table.click("Passed")
    table.button("Study").click()
    table.button("Odds").click()
    table.card("KC").click()
    chance = odds(game.view(0)).beaten("K K").value
    expect(table.root.locator(".beaten")).to_contain_text(f"{chance:.0%}")
    assert table.controller.picked == ("KC", "KD")
    assert table.violations() == []
