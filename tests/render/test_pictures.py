import math
import re
from itertools import combinations, pairwise
from typing import NamedTuple
from xml.etree import ElementTree

import pytest
from hypothesis import given
from hypothesis import strategies as st

from president_widget.render.markup import shorten, text_width
from president_widget.render.pictures import SeatPicture, cards_svg, hands_svg, table_svg
from president_widget.render.reports import table_html

SVG = "{http://www.w3.org/2000/svg}"
RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
DECK = [rank + suit for rank in RANKS for suit in "CDHS"] + ["JK"]
ANY_TEXT = st.text(st.characters(exclude_categories=()))


class Drawn(NamedTuple):
    """A card or a text, where it lands in the picture."""

    what: str
    x: float
    y: float
    scale: float

    def box(self, width=100, height=140):
        return self.x, self.y, self.x + width * self.scale, self.y + height * self.scale


def overlap(a, b):
    return a[0] < b[2] and b[0] < a[2] and a[1] < b[3] and b[1] < a[3]


def card_name(group):
    shapes = [use.get("href").partition("_")[2] for use in group.iter(f"{SVG}use")]
    index = "".join([name[1:] for name in shapes if name.startswith("i")][:2])
    return index or ("back" if "back" in shapes else "JK")


def drawn(svg):
    """The cards and the texts of a picture in painting order, rotations left aside."""
    cards, texts = [], []

    def walk(parent, x, y):
        for child in parent:
            transform = child.get("transform", "")
            moved = re.match(r"translate\((\S+) (\S+?)\)(?:scale\((\S+)\))?", transform)
            dx, dy, scale = map(float, moved.groups(0)) if moved else (0, 0, 0)
            if scale:
                cards.append(Drawn(card_name(child), x + dx, y + dy, scale))
            elif child.tag == f"{SVG}text":
                texts.append(
                    Drawn(child.text, x + float(child.get("x")), y + float(child.get("y")), 1)
                )
            elif child.tag == f"{SVG}g":
                walk(child, x + dx, y + dy)

    walk(ElementTree.fromstring(svg), 0, 0)
    return cards, texts


def extent(svg):
    root = ElementTree.fromstring(svg)
    return int(root.get("width")), int(root.get("height"))


def seats_with(hands):
    return [SeatPicture(f"Seat {n}", "Citizen", hand, "", n == 0) for n, hand in enumerate(hands)]


def small_table(seat, caption=""):
    return table_svg([seat, *seats_with([["3C"], ["4D"]])], pile=[], caption=caption)


PICTURES = {
    "cards": cards_svg(["7H", "QS", "JK"]),
    "no cards": cards_svg([]),
    "hands": hands_svg([["AS"], [], ["KD", "2C"]]),
    "table": table_svg(seats_with([["AS"], [], ["KD"]]), pile=["9C"], caption="Your turn."),
}


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_stands_alone_and_has_a_title(name):
    svg = PICTURES[name]
    root = ElementTree.fromstring(svg)
    assert root.get("role") == "img"
    assert root[0].tag == f"{SVG}title" and root[0].text
    assert set(re.findall('href="(.*?)"', svg)) == {f"#{i}" for i in re.findall(' id="(.*?)"', svg)}
    assert "<style" not in svg


def test_different_pictures_share_no_id():
    for one, other in combinations(PICTURES.values(), 2):
        assert not set(re.findall(' id="(.*?)"', one)) & set(re.findall(' id="(.*?)"', other))


@pytest.mark.parametrize("size", [0, 1, 13, 40])
def test_a_fan_shows_its_cards_in_order(size):
    hand = DECK[::-1][:size]
    assert [card.what for card in drawn(cards_svg(hand))[0]] == hand


def test_each_hand_is_beside_its_label():
    hands = [["3C", "10H"], [], ["JK"]]
    cards, labels = drawn(hands_svg(hands))
    assert [label.what for label in labels] == ["Seat 0", "Seat 1", "Seat 2"]
    for label, hand in zip(labels, hands, strict=True):
        assert [card.what for card in cards if card.y < label.y < card.box()[3]] == hand


@pytest.mark.slow
@pytest.mark.parametrize("players", range(3, 9))
@pytest.mark.parametrize("size", [1, 13, 15, 27, 40])
def test_every_open_card_and_name_can_be_read(players, size):
    hands = [DECK[n : n + size] for n in range(players)]
    svg = table_svg(seats_with(hands), pile=DECK[:12], caption="Seat 0 leads.")
    cards, texts = drawn(svg)
    dealt = [card for hand in [*hands, DECK[:12]] for card in hand]
    assert sorted(card.what for card in cards) == sorted(dealt)
    width, height = extent(svg)
    for n, card in enumerate(cards):
        left, top, right, bottom = card.box()
        assert 0 < left < right < width and 0 < top < bottom < height
        assert right - left >= 48
        assert not any(overlap(card.box(24, 50), later.box()) for later in cards[n + 1 :])
        assert not any(left < text.x < right and top < text.y < bottom for text in texts)


@pytest.mark.parametrize("players", range(2, 11))
def test_seats_go_clockwise_from_the_bottom(players):
    for bottom in range(players):
        svg = table_svg(seats_with([["3C"]] * players), pile=[], caption="", bottom=bottom)
        names = {text.what: text for text in drawn(svg)[1]}
        tags = [names[f"Seat {(bottom + n) % players}"] for n in range(players)]
        assert tags[0] == max(tags, key=lambda tag: tag.y)
        x, y = tags[0].x, extent(svg)[1] / 2
        angles = [math.atan2(x - tag.x, tag.y - y) % math.tau for tag in tags]
        assert all(a < b for a, b in pairwise(angles))


def test_a_hidden_hand_is_backs():
    svg = small_table(SeatPicture("Ann", "President", [None] * 5, "Passed", False))
    cards, texts = drawn(svg)
    assert [card.what for card in cards].count("back") == 5
    assert {"Ann", "President", "Passed", "5"} <= {text.what for text in texts}
    about = ElementTree.fromstring(svg).findtext(f"{SVG}desc")
    assert about.startswith("Ann, President, Passed. Cards: 5 hidden.")


@given(ANY_TEXT)
def test_any_text_stays_text(text):
    def tags(words):
        svg = small_table(SeatPicture(words, words, [], words, False), words)
        page = f"<div>{svg}{table_html([words], [[words]], words)}</div>"
        return [element.tag for element in ElementTree.fromstring(page.encode()).iter()]

    assert tags(f"<b>{text}\0\ud800</b>") == tags("plain")


def test_text_reads_as_typed():
    text = '<i id="_a">&'
    texts = drawn(small_table(SeatPicture(text, text, [], "", False), text))[1]
    assert [shown.what for shown in texts].count(text) == 3


def test_overlong_text_is_cut():
    long = "Maximilian " * 10_000
    svg = small_table(SeatPicture(long, long, [], long, False), long)
    cut = [text.what for text in drawn(svg)[1] if text.what.startswith("Max")]
    assert len(cut) == 4 and all(text.endswith("…") for text in cut)
    assert len(svg) < 15_000


@given(ANY_TEXT, st.integers(2, 30))
def test_shortened_text_fits(text, ems):
    line = shorten(text, ems)
    assert text_width(line) <= ems + 1e-9
    assert " ".join(text.split()).startswith(line.removesuffix("…"))


def test_an_html_table_holds_its_cells():
    table = ElementTree.fromstring(table_html(["Seat", "A & B"], [["0", "<b>"]], "Standings"))
    assert table.findtext("caption") == "Standings"
    assert [[cell.text for cell in row] for row in table.iter("tr")] == [
        ["Seat", "A & B"],
        ["0", "<b>"],
    ]
    assert "<caption" not in table_html(["Seat"], [])
