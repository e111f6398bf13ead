import json
import re
import shutil
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import pytest

from president_widget import Game, Rules
from president_widget.render import art

ROOT = Path(__file__).parents[2]
RANKS = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
CARDS = [rank + suit for rank in RANKS for suit in "CDHS"] + ["JK", "RJ", "back"]
CARDS += [*map(str, range(1, 13)), "JESTER"]


def references(markup):
    return re.findall(f'href="#{art.ID_PREFIX}([^"]+)"', markup)


def defined(markup):
    return re.findall(f' id="{art.ID_PREFIX}([^"]+)"', markup)


@pytest.mark.parametrize("card", CARDS)
def test_a_card_is_well_formed_and_gets_just_the_shapes_it_uses(card):
    markup = art.card_markup(card)
    whole = f"<svg>{art.shape_defs(markup)}{markup}</svg>"
    tags = {element.tag for element in ElementTree.fromstring(whole).iter()}
    assert tags <= {"svg", "defs", "g", "use", "path", "rect", "circle"}
    assert sorted(defined(whole)) == sorted(set(references(whole)))
    assert "url(" not in whole


def test_no_two_cards_look_alike():
    assert len({art.card_markup(card) for card in CARDS}) == len(CARDS)


def test_every_shape_is_used():
    deck = "".join(map(art.card_markup, CARDS))
    assert art.shape_defs(deck) == art.shape_defs()


@pytest.mark.parametrize("suit", "CDHS")
def test_a_number_card_has_that_many_pips(suit):
    for number in range(2, 11):
        assert references(art.card_markup(f"{number}{suit}")).count(suit) == number


def test_rank_and_suit_are_in_two_corners():
    for card in CARDS[:52]:
        used = references(art.card_markup(card))
        assert used.count(f"i{card[:-1]}") == used.count(f"i{card[-1]}") == 2


def test_suits_come_in_red_and_black():
    ink = {
        suit: ElementTree.fromstring(art.card_markup(f"7{suit}")).get("color") for suit in "CDHS"
    }
    assert ink["H"] == ink["D"] != ink["S"] == ink["C"]
    assert int(ink["H"][1:3], 16) > 0xB0 > 0x30 > int(ink["S"][1:3], 16)


@pytest.mark.parametrize(("preset", "shape"), [("dalmuti", "eJESTER"), ("daifugo", "joker")])
def test_a_picture_tells_a_jester_from_a_joker(preset, shape):
    game = Game(Rules.preset(preset), seed=1)
    for picture in game.hands._repr_svg_(), game.to_svg():
        assert set(re.findall(r'_(eJESTER|joker)"', picture)) == {shape}


@pytest.mark.node
def test_the_front_end_draws_the_same_cards_in_under_23_kb(tmp_path):
    folder = shutil.copytree(ROOT / "js/src/art", tmp_path / "js/src/art")
    (folder / "generated.ts").unlink(missing_ok=True)
    shutil.copytree(Path(art.__file__).parent, tmp_path / "president_widget/render/art")
    subprocess.run([sys.executable, "-I", "-S", folder / "generate.py"], check=True)
    esbuild = shutil.which("esbuild", path=ROOT / "js/node_modules/.bin")
    options = ["--bundle", "--minify", "--global-name=art"]
    bundle = subprocess.check_output([esbuild, folder / "index.ts", *options])
    assert len(bundle) < 23_000

    script = f"console.log(JSON.stringify([art.artDefs, ...{json.dumps(CARDS)}.map(art.cardSvg)]))"
    defs, *cards = json.loads(subprocess.check_output(["node"], input=bundle + script.encode()))
    assert art.shape_defs() in defs
    for card, svg in zip(CARDS, cards, strict=True):
        assert svg == f'<svg viewBox="0 0 100 140" aria-hidden="true">{art.card_markup(card)}</svg>'
