"""The notebooks that we ship, used in a real JupyterLab as a newcomer would."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from president_widget import Progress
from tests.browser.launching import FIREFOX
from tests.browser.learner import COURSE, complete_course

pytestmark = pytest.mark.browser

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


def first_table(notebook):
    notebook.page.locator(".jp-CodeCell .cm-content").first.click()
    notebook.page.keyboard.press("Shift+Enter")
    return notebook.table()


def test_a_first_game_is_one_tap_away_on_a_small_laptop(open_notebook, new_page):
    notebook = open_notebook(copy_of=NOTEBOOKS / "play.ipynb", page=new_page(1280, 800))
    expect(first_table(notebook).button("Deal the cards")).to_be_in_viewport(ratio=1)


def deal_by_clicks(table, preset):
    table.root.get_by_role("radio", name=preset).check()
    table.root.get_by_role("group", name="Rounds", exact=True).get_by_label("3").check()
    table.click("Deal the cards")


def deal_by_keys(table, preset):
    def choose(radio, arrow):
        # Tab stops at a group's chosen button, and the arrows go on from there.
        while not radio.evaluate(
            "radio => radio.closest('[role], fieldset').matches(':focus-within')"
        ):
            table.keys("Tab")
            assert table.has_focus()
        if not radio.is_checked():
            table.keys(arrow)
        expect(radio).to_be_checked()

    choose(table.root.get_by_role("radio", name=preset), "ArrowRight")
    rounds = table.root.get_by_role("group", name="Rounds", exact=True)
    # Scum is endless, which is the last choice, so the arrow comes round to the first.
    expect(rounds.get_by_label("5" if preset == "Classic" else "Endless")).to_be_checked()
    choose(rounds.get_by_label("3"), "ArrowLeft" if preset == "Classic" else "ArrowRight")
    table.tab_to("Deal the cards")
    with table.changing():
        table.keys("Enter")


def assert_match_is_over(notebook, preset):
    state = "table.game.phase, len(table.game.standings), table.stats.rounds_played"
    assert notebook.value(f"({state})") == ("match_over", 3, 3)
    expect(notebook.table().root.get_by_role("heading", level=2)).to_contain_text(preset)


def test_the_first_game_needs_no_scrolling_on_a_laptop(open_notebook, new_page):
    notebook = open_notebook(copy_of=NOTEBOOKS / "play.ipynb", page=new_page(1280, 800))
    table = first_table(notebook)
    expect(table.root).to_be_in_viewport(ratio=1, timeout=5000)
    table.click("Deal the cards")
    expect(table.root).to_be_in_viewport(ratio=1, timeout=5000)


@pytest.mark.parametrize("preset", ["Classic", "Scum"])
def test_a_whole_match_by_clicks(open_notebook, preset):
    notebook = open_notebook(copy_of=NOTEBOOKS / "play.ipynb")
    table = first_table(notebook)
    deal_by_clicks(table, preset)
    before = notebook.arrangement()
    table.play_match(by="clicks")
    assert_match_is_over(notebook, preset)
    assert notebook.arrangement() == before


@pytest.mark.parametrize("preset", ["Classic", "Scum"])
def test_a_whole_match_by_keys_alone_and_none_taken_by_jupyterlab(open_notebook, preset):
    notebook = open_notebook(copy_of=NOTEBOOKS / "play.ipynb")
    keyboard = notebook.page.keyboard
    keyboard.press("Control+Enter")
    table = notebook.table()
    for _ in range(20):
        if not table.has_focus():
            keyboard.press("Tab")
    before = notebook.arrangement()
    notebook.evaluate(
        """window.taken = [];
        jupyterapp.commands.commandExecuted.connect((_, {id}) => taken.push(id))"""
    )
    # Pressed twice outside the table, it deletes the cell.
    table.skip_key = "d"
    deal_by_keys(table, preset)
    table.play_match(by="keys")
    table.keys("x", "d", "d", "a", "b", "m", "z", "0", "0", "ArrowUp", "ArrowDown")
    assert_match_is_over(notebook, preset)
    assert notebook.page.evaluate("taken") == []
    assert notebook.arrangement() == before

    keyboard.press("ControlOrMeta+s")
    notebook.page.wait_for_function("taken.includes('docmanager:save')")


def test_a_new_learner_completes_the_course_with_wrong_moves(open_notebook):
    notebook = open_notebook(copy_of=NOTEBOOKS / "learn.ipynb")
    slips = complete_course(first_table(notebook))

    notebook.restart_kernel()
    notebook.run(1)
    solved = notebook.value("[name for name, steps in table.progress.solved.items() if all(steps)]")
    assert solved == COURSE
    outcomes = notebook.value("[attempt.outcome for attempt in table.progress.attempts]")
    assert outcomes.count("wrong") == slips > len(COURSE)


def test_hint_analyse_and_review(open_notebook):
    notebook = open_notebook(
        """from president_widget import Game, Table
table = Table(Game.from_hands(["3C 2C", "4D", "5H"], turn=0))
table"""
    )
    notebook.run(0)
    table = notebook.table()
    table.button("Hint").click()
    expect(table.note).to_have_text(notebook.value("str(table.hint())"))
    assert table.picked() == ["2C"]

    table.button("Study").click()
    table.button("Analyse").click()
    moves = table.root.get_by_role("group", name="Analysis").locator("tbody").get_by_role("button")
    expect(moves).to_have_count(2)
    moves.last.click()
    assert table.picked() == ["3C"]

    table.play()
    table.play_round(table.turn_by_clicks)
    table.button("Review").click()
    expect(table.root.get_by_role("dialog", name="Review").locator(".costly")).to_have_count(1)
    table.click("Try again")
    assert table.hand() == ["3C", "2C"]
    assert [output["output_type"] for output in notebook.outputs(0)] == ["display_data"] * 2


def test_a_question_is_answered_and_handed_in(open_notebook):
    notebook = open_notebook(
        r"""from president_widget import Lesson, Table
Table(Lesson("Quiz", [{"text": r"What is $\frac12$?", "question": {"number": 0.5}}]))"""
    )
    notebook.run(0)
    table = notebook.table()
    expect(table.root.locator("mfrac")).to_be_visible()
    table.root.get_by_role("textbox").click()
    table.keys(*"1/2", "Enter")
    expect(table.root.locator(".task")).to_contain_text("Solved.")
    # Playwright does not hear of Firefox's downloads.
    if not FIREFOX:
        assert Progress.load(table.hand_in("Ada").path()).learner == "Ada"
