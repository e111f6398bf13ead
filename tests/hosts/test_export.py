"""What `export_html` writes and refuses. The pages themselves are tested in tests/browser."""

import json
import re
import subprocess
import sys
import zlib
from base64 import b64decode
from html.parser import HTMLParser
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import pytest

from president_widget import Game, HouseRule, Lesson, PresidentError, Rules, bots, export_html
from president_widget.hosts.pages import replay
from president_widget.hosts.pages.playable import RUNTIME
from tests.game.support import played

ROOT = Path(__file__).parents[2]
MARKUP = '</script><!--<script><img src=x onerror="alert(1)">'
STEP = {"text": "Lead.", "hands": ["3 4", "5", "6"], "goal": {"play": "3"}}


class TensSkip(HouseRule):
    """A rule of a user's own."""


def timid(view):
    return view.legal_moves[0]


@pytest.fixture
def export(tmp_path):
    def text_of_page(subject, **arguments):
        return export_html(subject, tmp_path / "page.html", **arguments).read_text("utf-8")

    return text_of_page


def data_in(page):
    return json.loads(re.search(r'id="data">(.*?)</script>', page)[1])


def unpacked(text):
    return zlib.decompress(b64decode(text)).decode()


def moments_in(page):
    return unpacked(data_in(page)["moments"])


def tags_in(page):
    tags, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: tags.append((tag, dict(attributes)))
    parser.feed(page)
    return tags


@pytest.mark.slow
@pytest.mark.parametrize("rules", [Rules(), Rules(players=8, decks=2, jokers=4)], ids=["4", "8"])
def test_a_replay_of_five_rounds_is_one_small_file(export, rules):
    game = played(rules)
    page = export(game, comments=dict.fromkeys(range(0, 200, 10), "Why not the 2? " * 10))
    assert game.round == 5
    assert len(page.encode()) < 200_000
    assert len(json.loads(moments_in(page))) == len(game.history) + 5
    addresses = [tag.get("src") or tag.get("href") for _, tag in tags_in(page)]
    assert all(address.startswith("data:") for address in addresses if address)


def test_one_seats_replay_does_not_depend_on_what_it_never_saw(export):
    def game(hidden, tribute, gift, seed):
        hands = ["3S 9S", f"4S 6S {gift}", f"5S {hidden} {tribute}", "7S 8S"]
        game = Game.from_hands(hands, Rules(exchange=(1, 0)), previous=[1, 0, 3, 2], seed=seed)
        for move in [gift, "4S", "5S", "7S", "9S", "pass", "pass", "pass", "3S"]:
            game.play(move)
        return game

    one, other = game("JH", "AH", "QD", seed=1), game("10C", "KD", "3C", seed=2)
    assert export(one, viewer=0) == export(other, viewer=0)
    assert export(one, viewer=1) != export(other, viewer=1)
    assert export(one) != export(other)


def test_one_seats_replay_names_only_the_cards_that_it_held_or_saw_played(export):
    game = Game(seed=987_654_321)
    for _ in range(12):
        game.step(bots.lowest)
    page = export(game, viewer=2)
    known = {*game.deals[0][2], *(card for d in game.history for card in d.move.cards)}
    assert set(re.findall(r'"((?:10|[2-9JQKA])[CDHS])"', moments_in(page))) == known
    assert str(game.seed) not in page + moments_in(page)


def test_a_replay_may_show_a_users_rule_and_a_game_without_moves(export):
    assert "A rule of a user's own." in moments_in(export(Game(Rules(extra=[TensSkip()]))))


def test_comments_count_from_either_end(export):
    game = played(Rules(rounds=1))
    comments = data_in(export(game, comments={0: " First.\r\n", -1: "Last."}))["comments"]
    assert comments == {"0": "First.", str(len(game.history) - 1): "Last."}


@pytest.mark.parametrize("playable", [False, True])
def test_users_text_adds_no_tag(export, playable):
    def tags(text):
        extra = {"playable": True} if playable else {"comments": {0: text}}
        return tags_in(export(played(Rules(rounds=1)), title=text, names=[text] * 4, **extra))

    assert tags(MARKUP + "\ud800") == tags("plain")


def test_no_bundle_can_end_its_script():
    for bundle in (ROOT / "president_widget" / "hosts" / "static").glob("*.js"):
        assert not re.search("</script|<!--", bundle.read_text("utf-8"), re.IGNORECASE)


@pytest.mark.parametrize("subject", [None, "scum", Game(seed=1), Lesson("Lead", [STEP])], ids=repr)
def test_the_same_export_gives_the_same_file(export, subject):
    assert export(subject, playable=True) == export(subject, playable=True)


def test_exporting_leaves_the_game_and_the_saved_data_alone(export, private_home):
    game = Game.from_hands(["3", "4 5", "6 7"], turn=1)
    export(game, playable=True)
    assert (game.history, list(private_home.iterdir())) == ((), [])


@pytest.mark.slow
def test_the_package_in_a_page_needs_only_the_standard_library(export, tmp_path):
    package = re.search(r'id="package">(.*?)</script>', export(None, playable=True))[1]
    ZipFile(BytesIO(b64decode(package))).extractall(tmp_path)
    code = (
        "import sys; sys.path.insert(0, '.')\n"
        "import president_widget.hosts.pages.visit\n"
        "from president_widget import Game, Lesson, analyse\n"
        "from president_widget.bots.roster import BOTS\n"
        "for bot in BOTS.values(): Game(seed=1).step(bot)\n"
        "analyse(Game(seed=1), samples=2, progress=False)\n"
        "print(*Lesson.names())"
    )
    run = subprocess.run([sys.executable, "-IS", "-c", code], cwd=tmp_path, capture_output=True)
    assert run.stdout.decode().split() == Lesson.names(), run.stderr.decode()


def test_the_default_runtime_is_the_release_that_is_tested(export):
    package = json.loads((ROOT / "js" / "package.json").read_text("utf-8"))
    assert f"/v{package['devDependencies']['pyodide']}/" in RUNTIME
    assert data_in(export(None, playable=True))["runtime"] == RUNTIME


@pytest.mark.parametrize(
    ("given", "folder"),
    [
        (" https://example.org/py ", "https://example.org/py/"),
        ("https://example.org/py/pyodide.js", "https://example.org/py/"),
        ("../pyodide/", "../pyodide/"),
        ("/pyodide.mjs", "/"),
        ("pyodide.mjs", "./"),
    ],
)
def test_a_runtime_is_read_as_people_write_it(export, given, folder):
    assert data_in(export(None, playable=True, runtime=given))["runtime"] == folder


def with_a_later_rule():
    game = Game(seed=1)
    game.change_rules(extra=[TensSkip()])
    return game


def is_out(game):
    """Go out."""
    return not game.hands[0]


PLAYABLE = {"playable": True}
SHORT = played(Rules(rounds=1))


@pytest.mark.parametrize(
    ("subject", "arguments", "cause"),
    [
        (Rules(extra=[TensSkip()]), PLAYABLE, "house rule TensSkip"),
        (with_a_later_rule(), PLAYABLE, "house rule TensSkip"),
        (Rules(), PLAYABLE | {"seats": timid}, "bot timid at seat 1"),
        (Lesson("L", [STEP | {"goal": is_out}]), PLAYABLE, "Step 1.*is_out"),
        (Lesson("L", [STEP], opponents=timid), PLAYABLE, "Step 1.*timid"),
        (Lesson("L", [STEP], rules=Rules(extra=[TensSkip()])), PLAYABLE, "Step 1.*TensSkip"),
        (Lesson("L", [STEP]), PLAYABLE | {"seats": "hard"}, "sets its own seats"),
        (Rules(), PLAYABLE | {"seats": "clever"}, "'clever' cannot take a seat"),
        (SHORT, PLAYABLE | {"seed": 1}, "has its seed already"),
        (SHORT, PLAYABLE | {"viewer": 0}, "viewer is for a replay"),
        *[
            (Rules(), PLAYABLE | {"runtime": runtime}, "runtime must be the address")
            for runtime in ("", 3, "javascript:1", "C:\\pyodide", "https://", "http://[", "a/?b")
        ],
        (Rules(), {}, "add playable=True"),
        (7, {}, "must be a Game"),
        (SHORT, {"seats": "hard"}, "seats is for a page with playable=True"),
        (SHORT, {"viewer": 4}, "viewer must be a whole number from 0 to 3"),
        (SHORT, {"names": ["One"]}, "a list of four names"),
        (SHORT, {"title": "x" * 201}, "title must be text"),
        (SHORT, {"comments": ["Why?"]}, "comments must be a dict"),
        (SHORT, {"comments": {len(SHORT.history): "Why?"}}, "index in game.history"),
        (SHORT, {"comments": {3: None}}, "comment at 3 must be text"),
        (SHORT, {"comments": {0: "A", -len(SHORT.history): "B"}}, "Two comments"),
        (Game(), {"comments": {0: "Why?"}}, "has none yet"),
    ],
)
def test_a_refusal_names_its_cause_and_keeps_the_old_file(tmp_path, subject, arguments, cause):
    path = export_html(Game(seed=1), tmp_path / "page.html")
    old = path.read_bytes()
    with pytest.raises(PresidentError, match=cause):
        export_html(subject, path, **arguments)
    assert path.read_bytes() == old


@pytest.mark.parametrize("playable", [False, True])
def test_a_file_that_is_not_an_exported_page_is_never_replaced(tmp_path, playable):
    SHORT.save(tmp_path / "match.json")
    (tmp_path / "lesson.toml").write_text('title = "Made with president_widget"', "utf-8")
    (tmp_path / "index.html").write_text("<!doctype html><h1>Week 3</h1>", "utf-8")
    files = {path: path.read_bytes() for path in tmp_path.iterdir() if path.is_file()}
    for path in [*files, tmp_path]:
        with pytest.raises(PresidentError, match=f"{path.name}: it exists, and is not an exported"):
            export_html(SHORT, path, playable=playable)
    assert len(files) == 3 and {path: path.read_bytes() for path in files} == files


def test_an_earlier_page_or_an_empty_file_is_replaced(export, tmp_path):
    wanted = export(SHORT)
    playable = export(None, playable=True, title="&" * 200)
    for old in ["", playable, "\ufeff" + playable.replace("\n", "\r\n")]:
        (tmp_path / "page.html").write_bytes(old.encode())
        assert export(SHORT) == wanted


def test_a_missing_folder_and_too_long_a_match_are_refused(export, tmp_path, monkeypatch):
    with pytest.raises(PresidentError, match="Cannot save"):
        export_html(SHORT, tmp_path / "gone" / "page.html")
    monkeypatch.setattr(replay, "MAX_MOVES", 10)
    with pytest.raises(PresidentError, match=r"game\.at\(10\)"):
        export(SHORT)
    assert export(SHORT.at(10))


def test_a_lesson_that_cannot_be_solved_is_exported_with_a_warning(export):
    lost = STEP | {"goal": {"place": 1}}
    with pytest.warns(UserWarning, match="Step 2, goal: It cannot be met") as caught:
        assert export(Lesson("Lost", [STEP, lost]), playable=True)
    assert caught[0].filename == __file__
