"""How the engine's objects show themselves in a notebook."""

from xml.etree import ElementTree

import pytest

from president_widget import Game, HouseRule, PresidentError, Rules, bots
from president_widget.game.game import match_of
from president_widget.game.scene import match_svg, passed_and_skipped
from tests.game.support import play

MARKUP = "<b id='x'>&\"{0}"


class Marked(HouseRule):
    """<b id='x'>&"{0}"""


def text_of(markup):
    tree = ElementTree.fromstring(f"<div>{markup}</div>")
    assert not tree.findall(".//*[@id='x']")
    return "".join(tree.itertext())


def test_markup_in_titles_names_and_rules_stays_text():
    game = play("3|4|5", "3/4", titles=[MARKUP] * 5)
    pages = [
        game._repr_svg_(),
        game.standings._repr_html_(),
        game.rules._repr_html_(),
        Rules(extra=[Marked()])._repr_html_(),
        match_svg(match_of(Game()), [], names=[MARKUP] * 4),
    ]
    assert all("<b id=" in text_of(page) for page in pages)


def test_a_picture_through_one_seats_eyes_hides_the_other_hands():
    one, other = play("3 4|5 6|7 8"), play("3 4|K A|J Q")
    assert one.to_svg(0) == other.to_svg(0)
    assert one.to_svg(1) != other.to_svg(1)
    assert one.to_svg() != other.to_svg()


@pytest.mark.parametrize("players", [3, 8])
def test_every_phase_draws(players):
    game = Game(Rules(players=players, rounds=2), seed=1)
    assert "to lead" in text_of(game.to_svg())
    assert "No round has finished" in game.standings._repr_html_()
    game.play_out(bots.lowest)
    assert "Round 1 is over" in text_of(game.to_svg())
    game.next_round()
    assert "to give back" in text_of(game.to_svg(1))
    game.play_out(bots.lowest)
    assert "won the match" in text_of(game.to_svg())
    assert text_of(game.standings._repr_html_()).count("Beggar (-2)") == 2
    for cards in (game.deals[0], game.hands, game.hands[0], game.pile):
        assert ElementTree.fromstring(cards._repr_svg_()).tag.endswith("svg")


def test_passes_and_skips_are_marked_until_the_pile_clears():
    game = play("5 A|6|5 K|7|8", "5/pass/5", equal_rank="skip")
    assert passed_and_skipped(match_of(game).position) == {1: "pass", 3: "skip"}
    for _ in range(3):
        game.play("pass")
    assert passed_and_skipped(match_of(game).position) == {}


def test_plain_text_forms():
    game = play("3C 7H 7S|4C|5C", "7 7")
    assert repr(game) == "<Game: round 1, seat 1 to answer 7H 7S>"
    assert repr(game.hands) == "(<3C>, <4C>, <5C>)"
    assert repr(game.view(1)) == "<View of seat 1: 4C; pile: 7H 7S>"
    assert repr(game.legal_moves) == "(<Move pass>,)"


@pytest.mark.parametrize("seat", [None, 1])
def test_a_picture_takes_names_as_text(seat):
    game = Game.from_hands(["3", "4", "5"], turn=0)
    text = text_of(game.to_svg(seat, names=["<b>Mine</b>", "Hard", "Easy"]))
    assert "<b>Mine</b> to lead" in text and "Easy" in text and "Seat" not in text
    with pytest.raises(PresidentError, match="a list of three names"):
        game.to_svg(seat, names=["Mine"])
