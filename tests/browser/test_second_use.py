"""The record in a real JupyterLab and on a real page: a second table, and a restart."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

FIRST = """from president_widget import *
table = Table(Rules(players=3, hand_size=5, rounds=3), seats="lowest", seed=1, pace=0)
table"""


def heading(table):
    return table.root.get_by_role("heading", level=2)


def go_on_at(second):
    second.click("Continue")
    second.play_round(second.turn_by_clicks)
    second.click("Next round")


def catches_up(first, second):
    first.turn_by_clicks()
    expect(first.root.get_by_role("alert")).to_contain_text("went on at another table")
    expect(first.root.locator(".notice.error")).to_have_count(0)
    assert (heading(first).inner_text(), first.hand()) == (
        heading(second).inner_text(),
        second.hand(),
    )


def test_a_table_catches_up_with_another_and_the_match_outlives_the_kernel(open_notebook, tmp_path):
    notebook = open_notebook(FIRST, "from president_widget import Table\nTable(pace=0)")
    notebook.run(0)
    first = notebook.table()
    first.turn_by_clicks()
    notebook.run(1)
    second = notebook.table(1)
    go_on_at(second)
    catches_up(first, second)
    first.root.screenshot(path=tmp_path / "caught-up.png")
    hand = first.hand()

    notebook.restart_kernel()
    notebook.run(1)
    third = notebook.table(1)
    expect(third.button("1 unfinished")).to_be_visible()
    third.click("Continue")
    assert third.hand() == hand and notebook.value("Table().stats.rounds_played") == 1
