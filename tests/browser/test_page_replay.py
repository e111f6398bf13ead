"""The replay, opened from disk with the network off."""

import pytest
from playwright.sync_api import expect

from president_widget import Game, Rules, bots, export_html
from tests.browser.pages import MARKUP, is_too_wide, opened, page_violations
from tests.game.support import played

pytestmark = pytest.mark.browser


GAME = played(Rules(rounds=2, equal_rank="skip"))
SECOND_DEAL = 1 + sum(decision.round == 1 for decision in GAME.history)


@pytest.fixture
def watch(new_page, tmp_path):
    def open_replay(game=GAME, context=None, **arguments):
        path = export_html(game, tmp_path / "replay.html", **arguments)
        replay = opened(new_page(offline=True, **context or {}), path.as_uri())
        replay.root.wait_for()
        return replay

    return open_replay


def scrub(replay, moment):
    replay.page.get_by_role("slider", name="Timeline").fill(str(moment))
    replay.settle()


def hands_shown(replay):
    """The cards that lie face up, by seat."""
    hands = [replay.faces(seat) for seat in range(4)]
    hands[int(replay.root.locator(".cloth > .seat").get_attribute("data-seat"))] = replay.hand()
    return hands


def test_stepping_and_scrubbing_show_the_game_as_it_was(watch):
    replay = watch()

    def check(move):
        replay.settle()
        then = GAME.at(move)
        expect(replay.page.get_by_text(f"Move {move} of {len(GAME.history)}")).to_be_visible()
        assert hands_shown(replay) == [list(hand) for hand in then.hands]
        assert replay.pile() == list(then.pile)

    for move in range(1, 10):
        replay.control("Next move").click()
        check(move)
    replay.control("Previous move").click()
    check(8)
    replay.root.focus()
    replay.keys(*["ArrowRight"] * 12, "ArrowLeft")
    check(19)
    scrub(replay, SECOND_DEAL + 20)
    check(SECOND_DEAL + 19)
    scrub(replay, len(GAME.history) + 1)
    expect(replay.result).to_contain_text("Match over")
    expect(replay.control("Next move")).to_be_disabled()


@pytest.mark.parametrize("width", [360, 900])
def test_a_comment_of_three_lines_shows_whole_and_moves_no_control(watch, width):
    comments = {0: "Why?", 1: "Why this?\n\nDiscuss in pairs & vote."}
    replay = watch(context={"width": width, "height": 740}, comments=comments, title="Week 3")
    place = replay.control("Next move").bounding_box()
    scrub(replay, 2)
    remark = replay.page.get_by_role("region", name="Comments").get_by_role("status")
    expect(remark).to_contain_text("vote")
    assert remark.evaluate("remark => remark.scrollHeight - remark.clientHeight") == 0
    assert replay.control("Next move").bounding_box() == place
    expect(replay.control("Next move")).to_be_in_viewport(ratio=1)


def test_other_eyes_see_one_hand_and_only_their_own_exchange(watch):
    replay, then = watch(), GAME.at(SECOND_DEAL)
    scrub(replay, SECOND_DEAL + 1)
    giver = GAME.history[SECOND_DEAL - 1].seat
    traders = (giver, GAME.standings[0].places.index(4))
    for seat in range(4):
        replay.page.get_by_label("Whose eyes").select_option(str(seat))
        replay.settle()
        assert hands_shown(replay) == [list(then.hands[s]) if s == seat else [] for s in range(4)]
        assert ("two cards" in replay.said.inner_text()) == (seat not in traders)


def test_one_seats_replay_offers_no_other_eyes_and_no_moves(watch):
    replay = watch(viewer=2)
    assert hands_shown(replay) == [[], [], list(GAME.deals[0][2]), []]
    assert replay.page.get_by_label("Whose eyes").count() == 0
    assert [replay.button(name).count() for name in ("Play", "Undo", "Study")] == [0, 0, 0]


def test_a_comment_comes_with_its_move_and_stops_the_replay(watch):
    late = SECOND_DEAL + 5
    replay = watch(comments={1: "Why not the 2?", late: "Too late."}, names=list("ABCD"))
    notes = replay.page.get_by_role("region", name="Comments")
    expect(notes).to_contain_text("2 comments ahead.")
    replay.control("Watch").click()
    expect(notes).to_contain_text("Why not the 2?", timeout=30_000)
    expect(replay.control("Watch")).to_be_visible()
    expect(replay.page.get_by_text("Move 2 of")).to_be_visible()
    replay.control("Next comment").click()
    expect(notes).to_contain_text("Too late.")
    expect(notes.locator("b")).to_contain_text("ABCD"[GAME.history[late].seat])
    expect(replay.page.get_by_text(f"Move {late + 1} of")).to_be_visible()
    replay.control("Next move").click()
    expect(notes).to_contain_text("No comments ahead.")


def test_the_standings_and_the_rules_are_those_of_the_moment(watch):
    game = Game(Rules(rounds=2), seed=1)
    game.play_out(bots.lowest)
    game.change_rules(revolution=True)
    game.next_round()
    replay = watch(game)
    for moment, finished in [(1, 0), (len(game.history) + 1, 1)]:
        scrub(replay, moment)
        replay.button("Standings").click()
        expect(replay.root.locator(".standings tfoot")).to_be_visible()
        expect(replay.root.locator(".standings tbody tr")).to_have_count(finished)
        replay.button("Rules").click()
        expect(replay.root.locator(".rules")).to_contain_text("lead")
        assert ("revers" in replay.root.locator(".rules").inner_text()) == bool(finished)
        replay.keys("Escape")


def test_markup_stays_text(watch):
    game = played(Rules(rounds=1, titles=["<i id=bold>"] * 5))
    replay = watch(game, title=MARKUP, names=[MARKUP] * 4, comments={-1: MARKUP})
    replay.control("Next comment").click()
    expect(replay.page.locator(".remark p")).to_have_text(MARKUP)
    expect(replay.page.get_by_role("heading", level=1)).to_have_text(MARKUP)
    expect(replay.result).to_contain_text(MARKUP)
    assert replay.page.title() == MARKUP
    assert replay.page.locator("img, #bold").count() == 0


@pytest.mark.node
@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1100, "light")])
def test_it_works_by_touch_and_is_accessible(watch, width, scheme):
    context = {
        "width": width,
        "height": 640 if width < 600 else 740,
        "has_touch": True,
        "color_scheme": scheme,
    }
    replay = watch(context=context, title="A replay", comments={0: "A low lead. " * 30})
    expect(replay.control("Next move")).to_be_in_viewport(ratio=1)
    replay.control("Next move").tap()
    replay.settle()
    assert replay.pile() == list(GAME.history[0].move.cards)
    above = replay.root.locator(".side.top .cards").bounding_box()
    pile = replay.root.locator(".pile .play").bounding_box()
    assert above["y"] + above["height"] <= pile["y"] + 4, "the pile hides an open hand"
    assert not is_too_wide(replay.page)
    assert page_violations(replay.page) == []


@pytest.mark.parametrize("name", ["daifugo", "zheng-shangyou", "dalmuti"])
def test_a_cousin_replays_with_its_own_cards(watch, name):
    game = Game(name, seed=2)
    game.play_out(bots.random)
    wild = next(n for n, made in enumerate(game.history) if {"JK", "RJ"} & {*made.move.cards})
    replay = watch(game, viewer=0)
    scrub(replay, wild)
    replay.control("Next move").click()
    replay.settle()
    then = game.at(wild + 1)
    joker = "JESTER" if name == "dalmuti" else "JK"
    for shown, cards in [(replay.pile(), then.pile), (replay.hand(), then.hands[0])]:
        assert sorted(shown) == sorted(card.replace("JK", joker) for card in cards)
