"""What lies on the felt stays in view, from a phone to a laptop."""

from itertools import product

import pytest
from playwright.sync_api import expect

from president_widget import Game, Lesson, Rules, bots
from tests.browser.crowds import crowd_table, layout_faults, result_for, seat_crowd

pytestmark = pytest.mark.browser

# The seats whose name tag or open cards come within 2 px of the last play, or lie under another.
TOUCHED = """root => {
    const boxes = (scope, selector) =>
        [...scope.querySelectorAll(selector)].map(element => element.getBoundingClientRect());
    const meet = (a, b, gap) =>
        a.left - gap < b.right && b.left - gap < a.right &&
        a.top - gap < b.bottom && b.top - gap < a.bottom;
    const touches = (box, selector, gap) => boxes(root, selector).some(c => meet(box, c, gap));
    return [...root.querySelectorAll(".side .seat")]
        .filter(seat => boxes(seat, ".tag, .face").some(box =>
            touches(box, ".play:last-child .face", 2) || touches(box, ".play .face", -4)))
        .map(seat => seat.ariaLabel);
}"""
SIZES = [(360, 540), (360, 620), (619, 620), (620, 576), (690, 576), (1100, 540), (1100, 576)]


def touched(table):
    found = {}
    for width, height in SIZES:
        table.page.set_viewport_size({"width": width, "height": 700})
        table.page.add_style_tag(content=f"body {{ --president-height: {height}px }}")
        # The felt measures itself a frame after it is resized.
        for _ in range(3):
            table.page.evaluate("new Promise(requestAnimationFrame)")
        if seats := table.root.evaluate(TOUCHED):
            found[width, height] = seats
    return found


def test_the_pile_of_a_puzzle_keeps_clear_of_the_open_hands(show):
    hands = ["6 8 8", "7 10 J Q K A", "9 10 J Q K A", "4 5 5 2"]
    step = {"text": "Win.", "hands": hands, "pile": "3", "goal": {"place": 1}, "open_hands": True}
    assert touched(show(Lesson("Puzzle", [step]))) == {}


@pytest.mark.parametrize("count", [1, 2, 4])
@pytest.mark.parametrize("players", [4, 8])
def test_three_plays_keep_clear_of_the_seats(show, players, count):
    ranks = ["10", "J", "Q", "K", "3", "4", "5", "6"][-players:]
    hands = [
        " ".join([rank] * count + [spare]) for rank, spare in zip(ranks, "778899AA", strict=False)
    ]
    game = Game.from_hands(hands, Rules(), turn=players - 3)
    for _ in range(3):
        game.step(lambda view: view.hand[:count])
    table = show(game, reveal=True, auto_pass=False)
    expect(table.root.locator(".play")).to_have_count(3)
    assert touched(table) == {}


CROWDS = [(2, 26), (2, 80), (3, 36), (4, 13), (6, 18), (8, 14), (9, 12), (10, 11)]


@pytest.mark.parametrize(
    ("width", "studying"), [(360, False), (360, True), (600, True), (640, False), (1440, False)]
)
def test_any_number_of_seats_and_cards_finds_room(show, new_page, width, studying):
    table = crowd_table(show, new_page(width))
    if studying:
        table.button("Study").click()
    for (seats, cards), is_open in product(CROWDS, [False, True]):
        if studying and width < 620 and cards > 36:
            continue  # The whole board scrolls then.
        seat_crowd(table, seats, cards, is_open)
        is_tight = studying or (is_open and width < 620)
        may_scroll = is_tight and (seats, cards) != (4, 13)
        assert layout_faults(table) in ([], ["scrolls"] if may_scroll else []), (seats, cards)


@pytest.mark.parametrize("width", [360, 1440])
def test_a_result_shows_its_last_row(show, new_page, width):
    table = crowd_table(show, new_page(width))
    for seats in range(2, 11):
        buttons = ["review", "next_round", "end_match"]
        seat_crowd(table, seats, 0, result=result_for(seats), can=buttons)
        expect(table.result.get_by_role("row")).to_have_count(seats + 1)
        rows = table.result.locator(".scroll")
        assert rows.evaluate("rows => rows.scrollHeight - rows.clientHeight") == 0, seats


def test_a_hint_and_an_error_cover_nothing_on_a_phone(show, new_page):
    table = crowd_table(show, new_page(360))
    seat_crowd(table, 6, 9, error="The move of my_bot at seat 1 failed. ZeroDivisionError")
    table.button("Hint").click()
    assert table.note.bounding_box()["height"] > 44
    assert layout_faults(table) == []


@pytest.mark.parametrize("width", [360, 1100])
def test_a_name_tag_shows_its_bot_beside_its_title(show, new_page, width):
    game = Game(seed=1)
    game.play_out(bots.lowest)
    game.next_round()
    table = show(game, seats=["human", "easy", "hard", "lowest"], page=new_page(width))
    for seat, bot in enumerate(["Easy", "Hard", "Lowest"], 1):
        shown = table.seat(seat).inner_text()
        assert shown.count(bot) == 1
        assert game.standings[0].titles[seat] in shown


def test_no_two_seats_share_an_avatar(show):
    names = ["Player 1", "Player 2", "Ada", "Alan", "Bo", "Bo", "Émile"]
    table = show(Rules(players=7), seed=1, names=names)
    avatars = [table.seat(seat).locator(".avatar").inner_text() for seat in range(7)]
    assert avatars == ["P1", "P2", "Ad", "Al", "5", "6", "É"]


def test_a_lesson_leaves_the_buttons_free_at_every_width(show):
    table = show(Lesson.load("puzzles-easy"))
    table.playable.first.click()
    for width in range(560, 761, 20):
        table.page.set_viewport_size({"width": width, "height": 700})
        table.button("Play").click(trial=True)


def test_unfolding_the_house_rules_brings_them_into_view(show, new_page):
    table = show(page=new_page(360))
    table.root.get_by_text("More house rules").click()
    expect(table.root.get_by_role("group", name="Seats")).to_be_in_viewport(ratio=1)
    assert table.page.evaluate("scrollY") == 0
    panel = table.root.locator(".options .scroll")
    assert panel.evaluate("panel => panel.scrollWidth - panel.clientWidth") == 0


def test_a_tapped_button_does_not_stay_lit(show, new_page):
    game = Game.from_hands(["3 9", "4 6", "5 7"], turn=0)
    table = show(game, page=new_page(360, has_touch=True, is_mobile=True))
    table.button("Hint").tap()
    table.note.wait_for()
    expect(table.button("Hint")).to_have_css("background-color", "rgba(0, 0, 0, 0)")


def test_the_table_fills_the_height_of_a_widgets_layout(show):
    table = show(Game(seed=1))
    table.page.evaluate("document.querySelector('main > div').style.height = '460px'")
    expect(table.root).to_have_css("height", "460px")
