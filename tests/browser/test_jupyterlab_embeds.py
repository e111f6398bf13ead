"""`embed` in a live JupyterLab, where cells are run again and deleted."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import served
from tests.browser.test_page_books import tables_in

pytestmark = [pytest.mark.browser, pytest.mark.node, pytest.mark.slow]


def test_the_last_embed_left_plays_in_a_reopened_notebook(jupyterlab, new_page, tmp_path):
    with served(tmp_path) as site:
        cell = (
            "from president_widget import Game, embed\n"
            f"embed(Game.from_hands(['3H 9 K 2', '4 5', '7 8'], turn=0), runtime={site.runtime!r})"
        )
        notebook = jupyterlab.open(new_page(1280, 2600), cell, cell, cell, "1")
        for index in 0, 1, 2, 0:
            notebook.run(index)
        tables_in(notebook.page, 3)
        for _ in range(2):
            notebook.evaluate("notebook.activeCellIndex = 0")
            notebook.command("notebook:delete-cell")
        notebook.run(1)
        notebook.reload()
        assert notebook.path.read_text("utf-8").count("customElements.define") == 1
        notebook.close()

        (table,) = tables_in(notebook.page, 1)
        before = notebook.arrangement()["cells"]
        table.card("3H").click()
        with table.ready().changing():
            table.keys("d", "d", "Enter")
        assert (len(table.hand()), notebook.arrangement()["cells"]) == (3, before)
        notebook.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(table.root).to_have_css("color-scheme", "dark")
        notebook.command("apputils:change-theme", theme="JupyterLab Light")
        expect(table.root).to_have_css("color-scheme", "light")
    new_page.errors[:] = [error for error in new_page.errors if "Canceled future" not in error]
