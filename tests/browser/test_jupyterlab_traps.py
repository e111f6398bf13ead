"""What notebooks do to widgets: cells, views, reloads, restarts, waits, themes and saved copies."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.browser

HAND = ["3C", "9C", "KC", "2C"]
SETUP = """from president_widget import Game, Table
def position():
    return Game.from_hands(["3C 9C KC 2C", "4D 6D 7D", "5H 7H 8H"], turn=0)
"""
TABLE = SETUP + 'table = Table(position(), seats="lowest", pace=0)\ntable'


@pytest.fixture
def shown(open_notebook):
    """Opens a notebook of these cells and runs the first. Returns it and its table."""

    def show(*cells, **arguments):
        notebook = open_notebook(*cells, **arguments)
        notebook.run(0)
        return notebook, notebook.table()

    return show


def test_the_table_follows_cells_that_play_undo_and_step(shown):
    notebook, table = shown(
        TABLE,
        'table.game.play("3C")',
        "table.undo()",
        'table.autoplay = False\ntable.game.play("3C")',
        "table.step()",
    )
    for cell, hand, pile in [(1, 3, "5H"), (2, 4, None), (3, 3, "3C"), (4, 3, "4D")]:
        notebook.run(cell)
        expect(table.root).to_have_attribute(
            "data-revision", str(notebook.value("table.state['revision']"))
        )
        assert (len(table.hand()), table.pile()) == (hand, [pile] if pile else [])
    table.click("Step")
    table.play("KC")
    assert notebook.value("str(table.game.history[3].move.cards[0])") == "KC"


def test_two_views_of_one_table_and_a_second_table(shown):
    notebook, first = shown(TABLE, "table", 'other = Table(position(), seats="lowest")\nother')
    notebook.run(1)
    notebook.run(2)
    second, other = notebook.table(1), notebook.table(2)
    first.card("9C").click()
    assert second.picked() == other.picked() == []
    second.play("3C")
    expect(first.cards).to_have_count(3)
    assert (first.pile(), first.picked(), other.hand()) == (["5H"], [], HAND)
    other.play("KC")
    assert first.hand() == second.hand() == HAND[1:]
    assert notebook.value("len(table.game.history)") == 3, "each bot moved once, not once a view"

    notebook.value("None", after="table.close()")
    expect(notebook.page.locator(".president-table")).to_have_count(1)
    expect(notebook.page.locator(".president-still:visible")).to_have_count(0)
    notebook.table().play("2C")


def test_a_reloaded_page_plays_on(shown):
    notebook, table = shown(TABLE)
    table.play("3C")
    notebook.reload()
    table = notebook.table()
    assert (table.hand(), table.pile()) == (HAND[1:], ["5H"])
    table.play("KC")
    assert table.hand() == ["9C", "2C"]


def test_a_restart_keeps_statistics_options_and_the_match(shown):
    notebook, table = shown("from president_widget import Table\ntable = Table(pace=0)\ntable")
    opponents = table.root.get_by_role("group", name="Opponents").get_by_label("5")
    opponents.check()
    table.click("Deal the cards")
    table.play_round(table.turn_by_clicks)
    table.click("Next round")
    hand = table.hand()

    notebook.restart_kernel()
    expect(table.root.get_by_role("alert")).to_contain_text("kernel has stopped")
    notebook.run(0)
    expect(opponents).to_be_checked()
    expect(table.root.locator(".stats div", has_text="Round played")).to_contain_text("1")
    table.click("Continue")
    assert table.hand() == hand
    table.turn_by_clicks()


def test_a_table_whose_kernel_is_shut_down_says_so(shown):
    notebook, table = shown(TABLE)
    notebook.close()
    expect(table.root.get_by_role("alert")).to_contain_text("kernel has stopped")


def test_a_move_made_while_a_cell_runs_is_announced_and_counts_once(shown):
    # An observer runs under the game's lock, so the move waits on whichever thread it comes.
    notebook, table = shown(
        TABLE,
        """import pathlib, time
def linger(change):
    while not pathlib.Path("go").exists():
        time.sleep(0.05)
table.observe(linger, "pace")
table.pace = 0.01""",
    )
    with table.changing():
        notebook.start(1)
    table.card("3C").click()
    table.button("Play").click()
    alert = table.root.get_by_role("alert")
    expect(alert).to_contain_text("busy")
    assert table.hand() == HAND
    table.button("Play").click()
    with table.changing():
        (notebook.path.parent / "go").touch()
    expect(alert).to_be_empty()
    assert table.hand() == HAND[1:]
    assert notebook.value("len(table.game.history)") == 3


def test_a_double_click_makes_one_move(shown):
    notebook, table = shown(TABLE)
    table.play("3C")
    # Both clicks come before any answer can, however fast the kernel is.
    with table.changing():
        table.button("Pass").evaluate("button => { button.click(); button.click() }")
    assert notebook.value("[d.move.is_pass for d in table.game.history if d.seat == 0]") == [
        False,
        True,
    ]
    table.card("9C").click()
    with table.changing():
        table.button("Play").dblclick()
    assert table.hand() == ["KC", "2C"]
    expect(table.note).to_have_count(0)


def test_a_bot_that_hangs_and_then_exits_is_interrupted_and_corrected(shown):
    notebook, table = shown(
        SETUP + "def bot(view):\n    while True: pass\nTable(position(), seats=bot, pace=0)",
        "import sys\ndef bot(view):\n    sys.exit()",
        "def bot(view):\n    return view.legal_moves[0]",
    )
    alert = table.root.get_by_role("alert")
    table.card("3C").click()
    table.button("Play").click()
    expect(alert).to_contain_text("Waiting for Python")
    notebook.command("notebook:interrupt-kernel")
    expect(alert).to_contain_text("Otter (bot, seat 1) was interrupted")
    expect(alert).not_to_contain_text("Waiting for Python")
    notebook.run(1)
    table.click("Step")
    expect(alert).to_contain_text("In bot, line 3: sys.exit()")
    notebook.run(2)
    table.click("Step")
    assert table.pile() == ["5H"]


def test_a_bot_that_raises_shows_on_the_table_and_can_be_mended(shown):
    notebook, table = shown(
        SETUP + "def rash(view):\n    return 1 / 0\ntable = Table(position(), seats=rash)\ntable",
        'table.seats = "lowest"',
    )
    table.play("3C")
    alert = table.root.get_by_role("alert")
    expect(alert).to_contain_text("ZeroDivisionError: division by zero\nIn rash, line 5")
    notebook.run(1)
    expect(alert).to_be_empty()
    table.click("Step")
    assert table.pile() == ["5H"]


@pytest.mark.parametrize("windowing", ["full", "contentVisibility"])
def test_a_table_out_of_view_keeps_up(shown, windowing):
    notebook, table = shown(TABLE.replace("pace=0", "pace=0.05"), *["\n" * 10] * 40, "table")
    notebook.evaluate(
        "notebook.notebookConfig = {...notebook.notebookConfig, windowingMode: argument}", windowing
    )
    notebook.run(41)
    notebook.evaluate("await notebook.scrollToItem(41)")
    expect(notebook.page.locator(".president-table").first).not_to_be_in_viewport()
    notebook.value("None", after='table.game.play("3C")')
    notebook.evaluate("await notebook.scrollToItem(0)")
    expect(table.root).to_be_in_viewport()
    expect(table.cards).to_have_count(3)
    table.settle()
    assert table.pile() == ["5H"]
    table.play("KC")


def test_themes_are_followed_and_styles_stay_on_their_own_side(open_notebook, new_page):
    markup = '<div id="mine"><button class="button main card felt table">Mine</button></div>'
    notebook = open_notebook(
        f"%%html\n{markup}",
        TABLE,
        "%%html\n<style>button, h2, p, svg { color: red !important; font: 30px serif }</style>",
        page=new_page(1280, 1200, color_scheme="dark"),
    )

    def styles(locator):
        return locator.evaluate(
            "e => [...getComputedStyle(e)].map(name => getComputedStyle(e).getPropertyValue(name))"
        )

    notebook.run(0)
    mine = notebook.page.locator("#mine button")
    before = styles(mine)
    notebook.run(1)
    table = notebook.table()
    assert styles(mine) == before
    before = [styles(table.button("Rules")), styles(table.card("3C"))]
    notebook.run(2)
    expect(mine).to_have_css("color", "rgb(255, 0, 0)")
    assert [styles(table.button("Rules")), styles(table.card("3C"))] == before

    for theme in ["Light", "Dark", "Light"]:
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(table.root).to_have_css("color-scheme", theme.lower())


def test_a_saved_notebook_shows_a_still_picture_without_its_kernel(shown, open_notebook, new_page):
    notebook, _ = shown(TABLE)

    def picture(notebook):
        return notebook.page.get_by_role("img", name="A still picture of the table")

    expect(picture(notebook)).to_have_count(0)
    notebook.restart_kernel()
    notebook.reload()
    expect(picture(notebook)).to_be_visible()
    assert picture(notebook).evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    expect(notebook.page.get_by_text("model not found")).to_be_hidden()
    # Of that error, Firefox passes on only the type.
    new_page.errors[:] = [e for e in new_page.errors if "model not found" not in e and e != "Error"]

    # Any change outside JupyterLab makes it a stranger's notebook, which is not trusted.
    notebook.path.write_bytes(notebook.path.read_bytes().replace(b"pace=0", b"pace=1"))
    stranger = open_notebook(copy_of=notebook.path)
    expect(picture(stranger)).to_be_visible()
    assert stranger.evaluate("return notebook.model.cells.get(0).trusted") is False
    stranger.run(0)
    stranger.table().play("3C")
    expect(picture(stranger)).to_have_count(0)
