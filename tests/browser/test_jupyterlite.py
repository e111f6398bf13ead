"""What `make lite` built, on a static host: its kernel is Python in the browser."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.lab import Impatient, run_first_cell
from tests.browser.pages import LOADING_MS, play_and_reload, served

pytestmark = [pytest.mark.browser, pytest.mark.lite]

LITE = Path(__file__).parents[2] / "lite"


def first_table(page):
    run_first_cell(page)
    table = Impatient(page)
    table.root.or_(page.locator("[data-mime-type$=stderr]")).first.wait_for()
    assert table.root.count(), page.locator(".jp-OutputArea").first.inner_text()
    return table


def test_a_round_is_played_and_a_move_that_has_shown_outlives_the_page(new_page, tmp_path):
    page, strangers, missing = new_page(1280, 900), [], []
    page.on("response", lambda answer: answer.status == 404 and missing.append(answer.url))
    page.set_default_timeout(LOADING_MS)
    with served(LITE) as site:
        page.context.route(
            lambda asked: not asked.removeprefix("blob:").startswith(site.url),
            lambda route: (strangers.append(route.request.url), route.abort()),
        )
        page.goto(f"{site.url}notebooks/index.html?path=play.ipynb")
        table = first_table(page)
        table.click("Deal the cards")
        table.play_round(table.turn_by_clicks)
        table.click("Next round")
        while table.button("Give").count() or not table.playable.count():
            table.turn_by_clicks()
        page.screenshot(path=tmp_path / "lite.png")

        page.on("dialog", lambda leaving: leaving.accept())
        hand = play_and_reload(table)
        table = first_table(page)
        table.root.get_by_role("button", name="Continue").click()
        expect(table.root.get_by_role("heading", level=2)).to_contain_text("Round 2")
        expect(table.cards).to_have_count(len(hand), timeout=LOADING_MS)
        table.settle()
        assert table.hand() == hand
    assert strangers == []
    # JupyterLite asks the site about each folder that a kernel makes.
    assert [url for url in missing if not url.endswith("/all.json")] == []
    # It logs errors of its own. The table's code runs from a blob, or through anywidget.
    new_page.errors[:] = [
        error for error in new_page.errors if "blob:" in error or "anywidget" in error
    ]
