"""The recipes of docs/embedding.md, taken from that page and really built."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from president_widget import Game, Lesson, Rules, bots, export_html
from tests.browser.pages import Exported, served
from tests.test_docs import BLOCK, ROOT

pytestmark = pytest.mark.browser

BLOCKS = [b["code"] for b in BLOCK.finditer((ROOT / "docs" / "embedding.md").read_text("utf-8"))]
GAME = Game(Rules(rounds=1), seed=7)
GAME.play_out(bots.lowest)


def recipe(words):
    (block,) = (block for block in BLOCKS if words in block)
    return block


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with served(tmp_path) as site:
        yield site


def frames(page, url):
    # Tall, since Chromium does not draw frames that are out of sight.
    page.set_viewport_size({"width": 900, "height": 2600})
    page.goto(url)
    return [Exported(frame.content_frame) for frame in page.locator("iframe").all()]


def step(replay):
    replay.control("Next move").click()
    expect(replay.scope.get_by_text("Move 1 of")).to_be_visible()


@pytest.mark.node
def test_sandboxed_frames_on_one_page_play_unsaved_and_apart(new_page, site):
    site.playable(Game.from_hands(["3H 9C KD 2S", "4 5 6", "7 8 10"], turn=0))
    export_html(GAME, "replay.html")
    frame = recipe("sandbox=")
    strict = frame.replace(" allow-downloads", "")
    body = frame + strict + strict.replace("play.html", "replay.html")
    one, other, replay = frames(new_page(), site.page(body))
    expect(one.ready().state).to_contain_text("Not saved")
    one.root.focus()
    one.turn_by_keys()
    assert Game.load(one.download_match()).history[0].move.cards == ("3H",)
    expect(replay.scope.get_by_text("Move 0 of")).to_be_visible()
    step(replay)

    assert len(other.ready().hand()) == 4
    other.play("9C")
    other.control("Download match").click()
    other.control("No file? Copy it").click()
    copy = site.folder / "copy.json"
    copy.write_text(other.scope.get_by_label("The saved match").input_value(), "utf-8")
    assert Game.load(copy).history[0].move.cards == ("9C",)


def test_sphinx_shows_two_replays(new_page, site):
    (site.folder / "tables").mkdir()
    export_html(GAME, "tables/replay.html")
    (site.folder / "conf.py").write_text(recipe("html_extra_path"), "utf-8")
    text = "\n".join(["Week 3\n======\n", *[recipe(".. raw::")] * 2])
    (site.folder / "index.rst").write_text(text, "utf-8")
    subprocess.run([sys.executable, "-m", "sphinx", "-qW", ".", "_build"], check=True)
    (site.folder / "favicon.ico").touch()
    one, other = frames(new_page(), site.url + "_build/")
    step(one)
    expect(other.scope.get_by_text("Move 0 of")).to_be_visible()


def test_a_handout_prints_two_pictures_on_one_sheet(new_page, site):
    exec(recipe("handout.html"), {"game": GAME, "Lesson": Lesson})
    page = new_page(offline=True)
    page.goto((site.folder / "handout.html").as_uri())
    expect(page.locator("figure > svg")).to_have_count(2)
    widths = page.locator("figure > svg > :not(defs) use").evaluate_all(
        "all => all.map(use => use.getBBox().width)"
    )
    assert widths and all(widths)
    assert page.pdf(format="A4").count(b"/Type /Page\n") == 1
