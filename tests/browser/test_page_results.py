"""A tournament's page, opened from a file with no network."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import Exported, is_too_wide, page_violations
from tests.tournaments.support import FIRST, RANDOM, folder_of, play

pytestmark = [pytest.mark.browser, pytest.mark.node]

NAME = '</script><img src=x id="x">'
CARELESS = """
def bot(view):
    return view.legal_moves[0] if len(view.hand) != 9 else {}["<b id=x>"]
"""


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    folder = folder_of(tmp_path_factory.mktemp("class"), ada=FIRST, bo=RANDOM, cy="import pandsa")
    careless = folder_of(tmp_path_factory.mktemp("late"), bot=CARELESS)
    return play([folder, {NAME: careless}], deals=12, yardsticks=["lowest", "hard"])


@pytest.mark.parametrize("width", [360, 1100])
def test_it_ranks_explains_faults_and_replays(result, new_page, tmp_path, width):
    page, fetched = new_page(width, 800, offline=True), []
    page.on("request", lambda request: fetched.append(request.url))
    page.goto(address := result.export_html(tmp_path / "results.html").as_uri())
    assert page.locator(".ranking tbody th").all_inner_texts() == result.ranking
    assert not is_too_wide(page)
    assert page_violations(page) == []

    page.get_by_role("link", name="error").click()
    expect(page.locator("details[open] pre")).to_contain_text("KeyError: '<b id=x>'")
    page.screenshot(path=tmp_path / "results.png", full_page=True)
    page.get_by_role("button", name="Open the position").click()
    fault, replay = result.faults[NAME][0], Exported(page.frame_locator("dialog iframe"))
    expect(replay.root).to_contain_text(NAME)
    assert replay.hand() == list(map(str, fault.view.hand))
    page.screenshot(path=tmp_path / "fault.png")
    expect(replay.root).to_contain_text(f"Game {fault.game}")
    expect(replay.root).not_to_contain_text("of 5")
    page.go_back()
    expect(page.locator("dialog")).to_have_count(0)
    page.go_forward()
    page.get_by_role("button", name="Close").click()
    page.wait_for_function("!history.state")

    page.get_by_role("button", name="Watch").first.click()
    expect(replay.root).to_be_visible()
    assert all(frame.locator("#x").count() == 0 for frame in page.frames)
    assert [url for url in fetched if not url.startswith("blob:")] == [address]
