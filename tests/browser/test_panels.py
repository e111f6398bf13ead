"""New match and Continue, the study tools, the coach and lessons."""

import pytest
from playwright.sync_api import expect

from president_widget import Game, Lesson, Rules, bots

pytestmark = pytest.mark.browser

HANDS = ["3C 9C 2C", "4D 6D KD", "5H 7H QH", "8S 10S JS"]


def position():
    return Game.from_hands(HANDS, turn=0)


def test_new_match_can_be_backed_out_of(show):
    table = show(position())
    table.click("New match")
    table.click("Back to the match")
    assert table.hand() == ["3C", "9C", "2C"]


def test_an_unfinished_match_is_continued(show):
    first = show()
    first.click("Deal the cards")
    first.turn_by_clicks()
    second = show(store=first.controller.store)
    expect(second.root).to_contain_text("1 unfinished")
    second.root.focus()
    with second.changing():
        second.keys("Enter")
    assert second.hand() == first.hand()


def test_standings_turn_back_to_earlier_rounds(show):
    game = Game("scum", seed=1)
    for _ in range(22):
        game.play_out(bots.lowest)
        game.next_round()
    table = show(game)
    table.button("Standings").click()
    rows = table.root.locator("tbody tr")
    expect(rows).to_have_count(20)
    table.button("Earlier rounds").click()
    expect(rows).to_have_count(2)
    expect(rows.first.locator(".title")).to_have_text(list(game.standings[0].titles))


def test_step_open_hands_and_the_log(show):
    table = show(position(), seats="lowest")
    table.button("Study").click()
    for name in ("Bots move without Step", "Open hands"):
        with table.changing():
            table.root.get_by_role("switch", name=name).click()
    expect(table.seat(1).locator("[data-face]")).to_have_count(3)
    table.play("3C")
    table.click("Step")
    assert table.pile() == ["4D"]
    expect(table.root.get_by_role("listitem").first).to_have_text("Otter played 4♦.")


def test_scrubbing_back_keeps_the_line_that_is_left(show):
    table = show(position(), seats="lowest")
    table.play("3C")
    first_line = list(table.game.history)
    table.button("Study").click()
    table.root.get_by_role("slider").focus()
    table.keys(*["ArrowLeft"] * len(first_line))
    expect(table.cards).to_have_count(3)
    table.play("2C")
    with table.changing():
        table.root.get_by_role("button", name="Line 1: You played 3♣").click()
    assert list(table.game.history) == first_line


def test_the_timeline_stops_at_an_earlier_rounds_end_and_at_the_next_deal(show):
    game = Game(Rules(rounds=3), seed=1)
    for _ in range(2):
        game.play_out(bots.lowest)
        game.next_round()
    table = show(game, seats="lowest")
    latest = game.history
    table.button("Study").click()
    for number in (2, 1):
        table.click(f"End of round {number}")
        assert (game.round, game.phase) == (number, "round_over")
        expect(table.button("Review")).to_be_visible()
    table.click("Later move")
    assert (game.round, game.phase) == (2, "exchange")
    table.click("Earlier move")
    assert (game.round, game.phase) == (1, "round_over")
    table.click("Latest move")
    assert game.history == latest


def test_waiting_for_python_ends_when_an_interrupt_has_cost_the_reply(show):
    table = show(position(), seats="lowest")
    table.page.evaluate("kernel.held = []")
    table.card("3C").click()
    table.button("Play").click()
    expect(table.root.get_by_role("alert")).to_contain_text("Waiting for Python")
    table.page.evaluate("kernel.held.shift(); kernel.release()")
    expect(table.root.get_by_role("alert")).to_be_empty()
    table.play("3C")
    assert table.game.history[0].move.cards == ("3C",)


def test_without_a_clipboard_the_python_shown_rebuilds_the_position(show):
    table = show(position())
    table.play("3C")
    table.button("Study").click()
    table.button("Copy as Python").click()
    names = {}
    exec(table.root.get_by_label("Python for this position").input_value(), names)
    assert (names["copied"].hands, names["copied"].pile) == (table.game.hands, table.game.pile)


def test_a_hint_picks_its_cards_and_enter_plays_them(show):
    table = show(position())
    hint = table.controller.hint()
    table.button("Hint").click()
    expect(table.note).to_have_text(str(hint))
    with table.changing():
        table.keys("Enter")
    assert table.game.history[0].move == hint.move


def test_analysis_lists_each_move_and_picks_one(show):
    table = show(Game.from_hands(["3C 2C", "4D", "5H 7H"], turn=0))
    table.button("Study").click()
    table.button("Analyse").click()
    moves = table.root.get_by_role("group", name="Analysis").locator("tbody").get_by_role("button")
    expect(moves).to_have_count(2, timeout=60_000)
    moves.first.click()
    assert table.picked() == ["2C"]


def test_a_proof_shows_only_while_the_hands_are_open(show):
    table = show(Game.from_hands(["5 9 10 J 2", "3 9 K", "3 10 Q"], turn=0))
    table.button("Study").click()
    table.button("Analyse").click()
    panel = table.root.get_by_role("group", name="Analysis")
    expect(panel).to_contain_text("dealt anew", timeout=60_000)
    table.controller.set("reveal", True)
    table.sync()
    expect(panel.locator(".proof")).to_contain_text("Proved: if you play 9♣")
    table.controller.set("reveal", False)
    table.sync()
    expect(panel).to_contain_text("dealt anew", timeout=60_000)
    expect(panel).not_to_contain_text("Proved")


def test_review_shows_the_better_move_and_goes_back_to_try_it(show):
    table = show(Game.from_hands(["3C 2C", "4D", "5H"], turn=0))
    table.play("3C")
    table.play_round(table.turn_by_clicks)
    table.button("Review").click()
    review = table.root.get_by_role("dialog", name="Review")
    expect(review.locator(".costly")).to_have_count(1, timeout=60_000)
    better = review.locator("p", has=table.page.get_by_text("Better", exact=True))
    expect(better.get_by_role("img")).to_have_accessible_name("2 of clubs")
    table.click("Try again")
    expect(review).to_have_count(0)
    assert table.hand() == ["3C", "2C"]
    assert table.has_focus()


def test_a_long_review_keeps_its_verdict_in_sight_on_a_phone(show, new_page):
    game = Game.from_hands(["4 5 6 7 8 9 10 J Q K A 2", "3", "3"], turn=0)
    table = show(game, page=new_page(360, 640))
    while game.turn == 0:
        game.play(game.hands[0][-1])
    table.sync()
    table.button("Review").click()
    expect(table.root.locator(".summary")).to_contain_text("choices, and", timeout=60_000)
    choices = table.root.locator(".choices button")
    for _ in range(choices.count() - 1):
        table.button("Later choice").click()
    expect(choices.last).to_be_in_viewport(ratio=1)
    expect(table.button("Try again")).to_be_in_viewport(ratio=1)


def test_a_puzzles_hint_hides_no_card_on_a_phone(show, new_page):
    table = show(Lesson.load("puzzles-easy"), page=new_page(360, 640))
    table.button("Hint").click()
    note, felt = table.note.bounding_box(), table.root.locator(".felt").bounding_box()
    assert note["y"] + note["height"] <= felt["y"]


def test_a_touch_screen_is_not_told_to_press_a_key(show, new_page):
    page = new_page(360, has_touch=True, is_mobile=True, reduced_motion="no-preference")
    table = show(Game.from_hands(["3C 9C", "4 5", "6 7"], turn=0), page=page, pace=2)
    table.card("3C").tap()
    table.button("Play").tap()
    expect(table.root).to_contain_text("Tap to skip ahead")


def test_a_lesson_step_is_failed_tried_again_and_solved(show, new_page):
    table = show(Lesson.load("first-trick"), page=new_page(360))
    lesson = table.root.get_by_role("group", name="Lesson")
    expect(table.button("Back")).to_be_disabled()
    table.click("Next")
    expect(lesson).to_contain_text("Step 2 of")
    expect(table.root.locator(".marked")).to_have_attribute("data-card", "4H")
    table.play("KD")
    expect(lesson).to_contain_text("Not quite.")
    table.click("Try again")
    table.button("Hint").click()
    expect(table.card("4H")).to_have_attribute("aria-pressed", "true")
    table.click("Play")
    expect(lesson).to_contain_text("Solved.")
    with table.changing():
        table.keys("Enter")
    table.button("Hint").click()
    expect(table.note).to_be_visible()
    assert table.picked() == [], "this step's first hint is only words"


def test_a_lesson_hears_of_a_tap_on_a_dimmed_card(show):
    table = show(Lesson.load("first-trick"))
    table.click("Next")
    table.click("Next")
    table.card("10C").click(force=True)
    expect(table.note).to_contain_text("an equal card is not enough")
