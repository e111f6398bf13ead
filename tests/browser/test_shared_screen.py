"""Two people at one screen: nothing but a deliberate press shows a hand."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


@pytest.fixture(params=[360, 1100])
def handing_over(request, show, new_page):
    """A table at which Player 1 has just played, on a clock that the test turns."""
    page = new_page(request.param)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    table = show("classic", seats=["human", "human", "easy", "easy"], seed=5, pace=0.8, page=page)
    page.clock.run_for(20_000)
    table.show_spot = centre(table.button("Show my cards"))
    table.click("Show my cards")
    table.playable.first.click()
    table.spots = [centre(table.button("Play")), centre(table.playable.first)]
    table.button("Play").click()
    table.spots += [centre(table.root.get_by_text("to skip ahead")), centre(table.root)]
    return table


def assert_covered(table):
    expect(table.root.get_by_role("heading", name="Pass the screen to Player 2.")).to_be_visible()
    assert [intent["type"] for intent in table.intents] == ["uncover", "play"]
    assert table.hand() == []


def test_late_clicks_and_keys_show_no_hand(handing_over):
    table = handing_over
    for _ in range(3):
        for spot in table.spots:
            table.page.clock.run_for(900)
            table.page.mouse.dblclick(*spot)
        table.page.clock.run_for(900)
        table.keys("Enter", "Enter", "Space", "ArrowRight", "Enter", "x")
    assert_covered(table)


def test_a_run_of_clicks_on_the_very_spot_shows_no_hand(handing_over):
    table = handing_over
    for _ in range(8):
        table.page.mouse.click(*table.show_spot)
        table.page.clock.run_for(500)
    table.page.mouse.down()
    table.page.clock.run_for(2000)
    table.page.mouse.up()
    assert_covered(table)


@pytest.mark.parametrize("by", ["click", "keys"])
def test_a_deliberate_press_shows_the_hand(handing_over, by):
    table = handing_over
    table.page.clock.run_for(900)
    table.page.clock.run_for(900)
    with table.changing():
        table.button("Show my cards").click() if by == "click" else table.keys("Tab", "Enter")
    assert table.hand() == list(table.game.view(1).hand)
