"""A phone, upright and held sideways, shows the hand and all the words without scrolling."""

from itertools import product

import pytest
from playwright.sync_api import expect

from president_widget import Game, Lesson, Room, bots, export_html
from president_widget.table.intents import handle
from tests.browser.crowds import crowd_table, layout_faults, result_for, seat_crowd
from tests.browser.learner import COURSE
from tests.browser.pages import opened, served
from tests.browser.table_page import TablePage

pytestmark = pytest.mark.browser

SIDEWAYS, UPRIGHT = (844, 340), (390, 720)
CUT_OFF = """root => [...root.querySelectorAll(".lecture, .lecture > *, .board")]
    .filter(part => part.scrollHeight > part.clientHeight + 1).map(part => part.className)"""


@pytest.fixture
def phone(new_page):
    return lambda size: new_page(*size, has_touch=True, is_mobile=True)


def assert_in_view(table, *parts):
    for part in [table.root, *parts]:
        expect(part).to_be_in_viewport(ratio=1)
    assert layout_faults(table) == []


@pytest.mark.parametrize("size", [SIDEWAYS, (667, 300)])
def test_any_table_fits_sideways(show, phone, size):
    table = crowd_table(show, phone(size))
    expect(table.root).to_be_in_viewport(ratio=1)
    crowds = [(2, 26), (3, 36), (4, 13), (6, 9), (8, 7), (10, 11)]
    for (seats, cards), is_open in product(crowds, [False, True]):
        seat_crowd(table, seats, cards, is_open)
        may_scroll = (is_open and seats != 4) or (size != SIDEWAYS and seats * cards > 100)
        assert layout_faults(table) in ([], ["scrolls"] if may_scroll else []), (seats, cards)
    seat_crowd(table, 6, 0, result=result_for(6), can=["review", "next_round", "end_match"])
    for part in [table.result.get_by_role("row").last, table.button("Next round")]:
        expect(part).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("size", [SIDEWAYS, UPRIGHT])
def test_no_word_of_a_lesson_is_cut_off(show, phone, size):
    """Each step as it opens, with the note on a dim card, and once it is solved."""
    table, faults = show(Lesson.load(COURSE[0]), page=phone(size)), {}

    def look(*where):
        if found := layout_faults(table) + table.root.evaluate(CUT_OFF):
            faults[where] = found

    for name in COURSE[:2]:
        for step, solution in enumerate(Lesson.load(name).check(), 1):
            table.sync()
            look(name, step, "open")
            dim = table.root.locator(".choosing [aria-disabled]")
            if dim.count():
                dim.last.dispatch_event("click")
                table.note.wait_for()
                look(name, step, "note")
            if solution and solution.moves:
                for move in solution.moves:
                    table.game.play(move)
                table.sync()
                look(name, step, "solved")
            turn = {"type": "next", "revision": table.controller.snapshot["revision"]}
            assert handle(table.controller, turn)["status"] == "ok"
    assert faults == {}


@pytest.mark.parametrize("size", [SIDEWAYS, UPRIGHT, (1100, 740)])
def test_a_replay_shows_its_controls_and_its_last_move(phone, tmp_path, size):
    game = Game(seed=1)
    game.play_out(bots.lowest)
    path = export_html(game, tmp_path / "replay.html", title="Week 3", comments={-1: "Out!"})
    replay = opened(phone(size), path.as_uri())
    assert_in_view(replay, replay.control("Next move"), replay.control("Next comment"))
    replay.control("Next comment").tap()
    expect(replay.result).to_contain_text("is President!")
    assert replay.pile() == list(game.history[-1].move.cards)
    # A trial fails if anything lies over the card.
    replay.root.locator(".play:last-child .face").last.click(trial=True)
    replay.button("Points").tap()
    expect(replay.result.get_by_role("row")).to_have_count(5)
    replay.button("See the cards").tap()
    expect(replay.result.get_by_role("row")).to_have_count(0)


@pytest.mark.node
def test_an_exported_game_fits_sideways(phone, tmp_path):
    with served(tmp_path) as site:
        table = opened(phone(SIDEWAYS), site.playable(Game(seed=3), title="Cards")).ready()
        assert_in_view(table, table.control("Download match"))


def test_a_rooms_table_fits_sideways(phone):
    with Room(seed=3, pace=0, seats=["human", "easy", "easy", "easy"]) as room:
        page = phone(SIDEWAYS)
        page.goto(room.links[0])
        expect(page.get_by_role("status")).to_contain_text("You're in")
        room.start()
        table = TablePage(page)
        expect(table.cards).to_have_count(13)
        assert_in_view(table)
        page.close()
