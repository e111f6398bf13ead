"""A round against three Masters, and its Review, on an exported page in any browser.

    python -m benchmarks.browsers chromium firefox webkit

A script in the page plays by clicking, so no driver is needed. Each browser must give the moves and
the verdicts of the same round on the desktop. Times are from a click to Python's answer, added up.
It needs `npm ci` in js/, and Debian's chromium, firefox-esr, or webkit2gtk-driver with xvfb.
"""

import argparse
import json
import os
import signal
import subprocess
from glob import glob
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

from president_widget import Game, Rules, bots, review
from tests.browser.pages import served

RULES, SEED = Rules(rounds=2), 7
# Seconds for one browser.
PATIENCE = 400
PLAYER = """<script type="module">
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
const until = async (test) => { for (;;) { if (test()) return test(); await pause(50); } };
const seconds = {}, verdicts = [], post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const kind = message.call?.request.type, began = performance.now();
  if (kind) this.addEventListener("message", ({ data }) => {
    seconds[kind] = (seconds[kind] ?? 0) + (performance.now() - began) / 1000;
    const { reply } = JSON.parse(data.json);
    if (kind === "review" && reply.data.choice) verdicts.push(reply.data.choice.text);
  }, { once: true });
  post.call(this, message);
};
await until(() => document.body.dataset.state === "ready");
const { shadowRoot: root } = [...document.querySelectorAll("*")].find((each) => each.shadowRoot);
const table = root.querySelector("[data-revision]");
const button = (name) =>
  [...root.querySelectorAll("button")].find((b) => b.textContent.trim() === name && !b.disabled);
for (;;) {
  await until(() => {
    root.querySelector(".felt").click();
    return !table.hasAttribute("data-playing") && !table.hasAttribute("data-resting");
  });
  if (button("Review")) break;
  const { revision } = table.dataset;
  if (!root.querySelector("[data-card][aria-pressed=true]")) {
    root.querySelector("[data-card]:not([aria-disabled=true])")?.click();
    await pause(50);
  }
  (await until(() => button("Play") ?? button("Pass"))).click();
  await until(() => table.dataset.revision !== revision);
}
button("Review").click();
await until(() => /choices?, (and|not judged)/.test(root.textContent));
const stored = Object.keys(localStorage).find((key) => /\\/moves .* 1$/.test(key));
const body = JSON.stringify({ seconds, verdicts, round: JSON.parse(localStorage[stored]) });
fetch("REPORT", { method: "POST", mode: "no-cors", body });
</script>"""


def command_for(browser: str, profile: str, address: str) -> list[str]:
    if browser == "firefox":
        return ["firefox-esr", "--headless", "--no-remote", "--profile", profile, address]
    if browser == "webkit":
        return ["xvfb-run", "-a", *glob("/usr/lib/*/webkit2gtk-*/MiniBrowser")[:1], address]  # noqa: PTH207
    flags = ["--remote-debugging-port=0", "--disable-background-networking"]
    flags += ["--no-sandbox"] * (os.geteuid() == 0)
    return ["chromium-headless-shell", f"--user-data-dir={profile}", *flags, address]


def played_in(browser: str) -> dict[str, Any]:
    report: dict[str, Any] = {}

    class Listener(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            report.update(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))

    with (
        TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        served(Path(folder)) as site,
        HTTPServer(("127.0.0.1", 0), Listener) as listener,
    ):
        address, page = site.playable(RULES, seats="master", seed=SEED), Path(folder, "play.html")
        player = PLAYER.replace("REPORT", f"http://127.0.0.1:{listener.server_port}/")
        page.write_text(page.read_text("utf-8") + player, "utf-8")
        with subprocess.Popen(
            command_for(browser, folder, address),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env=os.environ | {"HOME": folder},
            start_new_session=True,
        ) as process:
            listener.timeout = PATIENCE
            listener.handle_request()
            os.killpg(process.pid, signal.SIGTERM)
    assert report, f"{browser} did not finish the round."
    return report


def compare(browser: str) -> None:
    report, game = played_in(browser), Game(RULES, SEED)
    thinking = 0.0
    for move in report["round"]["moves"]:
        began = perf_counter()
        if game.turn == 0:
            game.play(move)
        else:
            assert str(game.step(bots.master)) == move, f"Master moved otherwise in {browser}."
            # The moves before the person's first are made while the page opens.
            thinking += (perf_counter() - began) * any(d.seat == 0 for d in game.history)
    began = perf_counter()
    verdicts = [verdict.text for verdict in review(game, 0, progress=False)]
    judging, seconds = perf_counter() - began, report["seconds"]
    assert verdicts == report["verdicts"], f"Review judged otherwise in {browser}."
    moves = seconds["play"] + seconds.get("pass", 0)
    times = [(moves, thinking), (seconds["review"], judging)]
    print(f"| {browser} |", *(f"{a:.1f} s | {b:.1f} s | {a / b:.1f} |" for a, b in times))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("browsers", nargs="+", choices=["chromium", "firefox", "webkit"])
    print(
        "| Browser | Master | Desktop | Ratio | Review | Desktop | Ratio |\n|---" + "|--:" * 6 + "|"
    )
    for name in parser.parse_args().browsers:
        compare(name)
