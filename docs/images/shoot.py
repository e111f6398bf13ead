"""Retake the screenshots in this folder: `python -m docs.images.shoot`, with the test extra."""

import shutil
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import Literal

from PIL import Image
from playwright.sync_api import Browser, sync_playwright

from president_widget import Game, Lesson, Rules, bots
from president_widget.storage.store import MemoryStore, Store
from president_widget.table.controller import Controller
from tests.browser.harness import Harness

HERE = Path(__file__).parent


def following_a_pair(rules: Rules) -> Game:
    """Early in a second round, when seat 0 can beat a pair in several ways."""
    for seed in range(1000):
        game = Game(rules, seed=seed)
        game.play_out(bots.lowest)
        game.next_round()
        while game.turn is not None and len(game.hands[0]) > 36 / rules.players:
            has_moved = any(e.kind == "play" and e.seat == 0 for e in game.view(0).events)
            beats_a_pair = len(game.pile) == 2 and len(game.legal_moves) > (
                3 if rules.players == 4 else 2
            )
            if game.turn == 0 and has_moved and beats_a_pair and len(game.view(0).trick) > 1:
                return game
            game.step(bots.lowest)
    raise SystemExit("No such position came up.")


def a_record() -> Store:
    """Of a player who improves. Bots choose the moves, which are made as if by hand."""
    store = MemoryStore()
    for seed, bot in enumerate([bots.lowest] * 2 + [bots.hard] * 3 + [bots.expert] * 4):
        table = Controller(seed=seed, seats="easy" if seed < 3 else "hard", store=store)
        while table.game.phase != "match_over":
            if table.game.turn is None:
                table.game.next_round()
            else:
                table.change(partial(table.live.play_by_hand, bot(table.game.view(0))))
    return store


def picture(table: Harness) -> Image.Image:
    table.page.mouse.move(0, 0)
    return Image.open(BytesIO(table.root.screenshot(omit_background=True)))


def shoot(browser: Browser) -> None:
    def show(
        subject: Game | Lesson | None,
        width: int = 1000,
        theme: Literal["light", "dark"] = "light",
        reveal: bool = False,
        store: Store | None = None,
    ) -> Harness:
        page = browser.new_page(
            viewport={"width": width, "height": 640}, color_scheme=theme, reduced_motion="reduce"
        )
        table = Harness(page, Controller(subject, reveal=reveal, store=store))
        table.root.press("a")
        table.root.blur()
        return table

    picture(show(None)).save(HERE / "start.png")

    table = show(following_a_pair(Rules()))
    table.playable.first.click()
    picture(table).save(HERE / "table.png")

    table = show(following_a_pair(Rules()), 1100, "dark", reveal=True)
    table.button("Study").click()
    table.root.locator(".log").wait_for()
    picture(table).save(HERE / "study.png")

    game = Game(seed=5)
    game.play_out([bots.random, bots.hard, bots.hard, bots.hard])
    table = show(game)
    table.button("Review").click()
    table.root.get_by_role("progressbar").wait_for(state="detached", timeout=120_000)
    picture(table).save(HERE / "review.png")

    table = show(None, store=a_record())
    table.button("History").click()
    table.root.locator(".matches button").nth(1).click()
    table.button("Replay round 1").wait_for()
    picture(table).save(HERE / "history.png")

    crowd = show(following_a_pair(Rules(players=8)), 360, "dark")
    lesson = show(Lesson.load("first-trick"), 360)
    lesson.click("Next")
    lesson.click("Next")
    phones = Image.new("RGBA", (740, 620))
    for left, table in [(0, crowd), (380, lesson)]:
        phones.paste(picture(table), (left, 0))
    phones.save(HERE / "phone.png")


if __name__ == "__main__":
    with sync_playwright() as playwright:
        shoot(playwright.chromium.launch(executable_path=shutil.which("chromium")))
