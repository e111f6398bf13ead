"""A chapter, built by the recipes of docs/embedding.md and then read in a browser.

Quarto and Jupyter Book are large, so they are tried only where they are installed.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from playwright.sync_api import expect

from tests.browser.lab import write_notebook
from tests.browser.pages import LOADING_MS, Exported, served, without_the_internet
from tests.browser.test_page_recipes import recipe

pytestmark = [pytest.mark.browser, pytest.mark.slow]

ENDING = 'Table(Game.from_hands(["3H 9C KD 2S", "4 5 6", "7 8 9"], turn=0), seats="lowest", pace=0)'
CHAPTER = [
    f"from president_widget import Game, Lesson, Table, embed\ntable = {ENDING}\ntable",
    f"table.reveal = True\n{ENDING}",
    "def timid(view): return view.legal_moves[0]\nTable(seats=[timid] * 4, seed=7, pace=0)",
    'step = {"text": "Lead.", "hands": ["3H 4H", "5", "6"], "goal": {"play": "3"}}\n'
    'Table(Lesson("Leads", [step]))',
]
# The words that find each tool's recipe, and the built chapter's address.
TOOLS = {
    "nbconvert": ("jupyter nbconvert", "week-3.html"),
    "myst-nb": ("sphinx-build", "_build/week-3.html"),
    "quarto": ("quarto render", "week-3.html"),
    "jupyter-book": ("jupyter book build", ""),
}
THEME = os.environ.get("JUPYTER_BOOK_THEME")


@pytest.fixture(params=TOOLS)
def tool(request):
    if request.param == "quarto" and not shutil.which("quarto"):
        pytest.skip("left out: needs quarto on the PATH")
    if request.param == "jupyter-book" and not (shutil.which("jupyter-book") and THEME):
        pytest.skip("left out: needs jupyter-book on the PATH, and JUPYTER_BOOK_THEME")
    return request.param


def build(tool, folder, *, executes):
    """Returns the site's folder and what the build printed. The runtime is at the site's root."""
    variable, *command = shlex.split(recipe(TOOLS[tool][0]))
    settings = "root_doc = 'week-3'\n" + recipe("myst_nb")
    environment = os.environ | {
        "PATH": os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]]),
        "PRESIDENT_WIDGET_RUNTIME": "/pyodide/",
        "JUPYTER_CONFIG_DIR": str(folder),
    }
    if executes:
        environment |= dict([variable.split("=")])
    else:
        command = [word for word in command if word != "--execute"]
        settings += "nb_execution_mode = 'off'"
    (folder / "conf.py").write_text(settings, "utf-8")
    (folder / "jupyter_server_config.py").write_text("c.ServerApp.allow_root = True", "utf-8")
    chapters = [{"file": path.name} for path in sorted(folder.glob("*.ipynb"))]
    book = {"version": 1, "project": {"toc": chapters}, "site": {"template": THEME}}
    (folder / "myst.yml").write_text(json.dumps(book), "utf-8")
    run = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    return folder / "_build" / "html" if tool == "jupyter-book" else folder, run.stdout + run.stderr


def read(new_page, address, **options):
    # Tall, since a table far out of sight stays a picture.
    page = without_the_internet(new_page(1000, 4000, **options))
    page.goto(address)
    return page


def tables_in(page, count):
    frames = page.locator("[data-page] > iframe")
    expect(frames).to_have_count(count, timeout=LOADING_MS)
    return [Exported(frame.content_frame) for frame in frames.all()]


def pictures_in(page):
    return page.get_by_role("img", name="A still picture of the table")


@pytest.fixture(autouse=True)
def only_our_errors(new_page):
    """The tools' own scripts fail without the internet."""
    yield
    new_page.errors[:] = [error for error in new_page.errors if "president" in error.lower()]


@pytest.mark.node
def test_an_unchanged_notebook_becomes_a_chapter_that_plays(tool, tmp_path, new_page):
    write_notebook(tmp_path / "week-3.ipynb", CHAPTER)
    if tool == "jupyter-book":
        write_notebook(tmp_path / "week-4.ipynb", CHAPTER[:1])
    folder, log = build(tool, tmp_path, executes=True)
    warning = "only a replay on a page. The bot timid"
    # Jupyter Book does not pass its kernels' logs on.
    assert warning in log or tool == "jupyter-book"
    copies = [path for path in folder.rglob("*.html") if path.stat().st_size > 1_000_000]
    assert len(copies) == 1 and copies[0].read_text("utf-8").count('"package":"') == 1
    with served(folder) as site:
        page = read(new_page, site.url + TOOLS[tool][1])
        one, twin, replay, lesson = tables_in(page, 4)
        expect(pictures_in(page)).to_have_count(0)
        expect(page.get_by_text(warning)).to_be_visible()
        expect(twin.cards).to_have_count(4)
        replay.control("Previous move").click()
        assert (page.workers, one.faces(1), replay.faces(1)) == ([], [], [])

        one.card("3H").click()
        one.ready()
        with one.changing():
            one.keys("Enter")
        lesson.card("3H").click()
        lesson.ready().click("Play")
        expect(lesson.root.locator(".task")).to_contain_text("Solved")
        twin.card("KD").click()
        expect(twin.ready().state).to_have_text("Saved in this browser.")
        assert (len(one.hand()), len(twin.hand()), len(page.workers)) == (3, 4, 1)

        if tool == "jupyter-book":
            page.locator("a[href*='week-4']:visible").first.click()
            (elsewhere,) = tables_in(page, 1)
            elsewhere.card("9C").click()
            expect(elsewhere.ready().state).to_have_text("Saved in this browser.")
            assert len(page.workers) == 1
            page.go_back()
        else:
            page.reload()
        one, twin, *_ = tables_in(page, 4)
        expect(one.control("Continue last match")).to_be_visible()
        expect(twin.state).to_contain_text("Python loads")

        if tool != "jupyter-book":
            unscripted = read(new_page, page.url, java_script_enabled=False)
            expect(pictures_in(unscripted)).to_have_count(4)


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    path = tmp_path_factory.mktemp("saved") / "week-3.ipynb"
    write_notebook(path, CHAPTER[:2])
    return NotebookClient(nbformat.read(path, 4)).execute()


@pytest.mark.parametrize("widgets", ["with widgets", "without widgets"])
def test_a_saved_notebook_shows_each_table_once(tool, widgets, saved, tmp_path, new_page):
    notebook = nbformat.from_dict(json.loads(json.dumps(saved)))
    if widgets == "without widgets":
        del notebook.metadata["widgets"]
    nbformat.write(notebook, tmp_path / "week-3.ipynb")
    folder, _ = build(tool, tmp_path, executes=False)
    with served(folder) as site:
        # Jupyter Book draws every output but text and bitmaps by script.
        page = read(new_page, site.url + TOOLS[tool][1], java_script_enabled=tool == "jupyter-book")
        expect(pictures_in(page)).to_have_count(2, timeout=LOADING_MS)
        expect(page.locator("img[src^='data:image/svg'], img[src$='.svg']")).to_have_count(2)
