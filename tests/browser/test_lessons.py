"""The course, taken at its word."""

import re

import pytest
from playwright.sync_api import expect

from president_widget import Lesson
from tests.browser.learner import COURSE, COUSINS, make_move, rank_of

pytestmark = pytest.mark.browser

# The taps that a step's words ask for: "Tap your 4", "Tap both 5s", "Tap all four 5s".
TAPS = re.compile(r"Tap (?:your|both|all \w+) (\d+|[JQKA])s?\b")
CARDS = re.compile(r"\w+[♣♦♥♠]|joker")
SUITS = str.maketrans("♣♦♥♠", "CDHS")


@pytest.mark.parametrize("name", COURSE)
def test_tapping_each_card_solves_every_step(show, name):
    lesson = Lesson.load(name)
    table = show(lesson)
    for step, solution in zip(lesson.steps, lesson.check(), strict=True):
        if step.goal:
            moves = list(solution.moves)
            if told := TAPS.search(step.text):
                moves = [" ".join(told[1] for card in table.hand() if rank_of(card) == told[1])]
            else:
                assert "Tap" not in step.text.replace("Tap a dim one", "")
            for move in moves:
                make_move(table, move)
            expect(table.root.locator(".task")).to_contain_text("Solved.")
        if step is not lesson.steps[-1]:
            table.click("Next")


@pytest.mark.parametrize("name", COUSINS)
def test_a_cousins_lesson_is_solved_on_a_phone_by_the_cards_that_it_names(show, new_page, name):
    lesson = Lesson.load(name)
    table = show(lesson, page=new_page(360, has_touch=True, is_mobile=True))
    for step, solution in zip(lesson.steps[:-1], lesson.check(), strict=False):
        moves = solution.moves
        if step.task.startswith("Play "):
            moves = [" ".join(CARDS.findall(step.task)).translate(SUITS).replace("joker", "JK")]
        for move in moves:
            make_move(table, move)
        expect(table.root.locator(".task")).to_contain_text("Solved.")
        table.click("Next")
    while not table.root.locator(".task.solved").count():
        table.turn_by_clicks("tap")
    assert table.game.places[0]


@pytest.mark.parametrize("by", ["tap", "keys"])
def test_a_double_tap_on_next_turns_one_page(show, new_page, by):
    page = new_page(360, has_touch=True, is_mobile=True)
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    table = show(Lesson.load("first-trick"), page=page)
    box = table.button("Next").bounding_box()
    table.button("Next").focus()
    for wait, step in [(250, 2), (250, 2), (0, 3)]:
        if by == "tap":
            page.touchscreen.tap(box["x"] + box["width"] - 20, box["y"] + 15)
        else:
            table.button("Next").press("Enter")
        expect(table.root.locator(".steps")).to_contain_text(f"Step {step} of")
        page.clock.run_for(wait)
    assert len(table.intents) == 2
