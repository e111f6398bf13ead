"""What a table costs to open, and whether a long match slows it down.

Opening: fresh interpreters import and make a `Table`, or import anywidget and make a bare widget,
turn about. The ratio is of the medians.

Long matches: two tables on one endless match, one at round 5 and one at round 500, take the same
number of moves from the page, turn about. A move includes the bots' replies, the snapshot and the
autosave to SQLite. Each table has its own store.
"""

import json
import os
import subprocess
import sys
from pathlib import Path
from statistics import mean, median
from tempfile import TemporaryDirectory
from time import perf_counter

from president_widget import Game, bots
from president_widget.storage.sqlite import Database
from president_widget.table.controller import Controller
from president_widget.table.intents import handle

OPENINGS = {
    "bare anywidget": "import anywidget; anywidget.AnyWidget()",
    "Table()": "from president_widget import Table; Table()",
}
STARTS = 21
MOVES = 200


def opening_time(code: str, home: str) -> float:
    timed = f"from time import perf_counter as t; start = t(); {code}; print(t() - start)"
    environment = os.environ | {"PRESIDENT_WIDGET_HOME": home}
    return float(subprocess.check_output([sys.executable, "-c", timed], env=environment))


def report_opening(home: str) -> None:
    runs = [[opening_time(code, home) for code in OPENINGS.values()] for _ in range(STARTS)]
    bare, table = map(median, zip(*runs, strict=True))
    print(f"Opening: bare anywidget {bare * 1e3:.0f} ms, Table() {table * 1e3:.0f} ms")
    print(f"  ratio {table / bare:.2f}")


def table_at(number: int, home: str) -> Controller:
    game = Game("scum", seed=1)
    while game.round < number:
        game.play_out(bots.lowest)
        game.next_round()
    table = Controller(game, store=Database(Path(home, f"{number}.sqlite3")))
    # The first move by hand saves all the rounds so far, which play would have saved one by one.
    move(table)
    return table


def move(table: Controller) -> tuple[float, int]:
    """The seconds and the snapshot's bytes of one move, or of the next deal."""
    game = table.game
    intent: dict[str, object] = {"type": "next_round"}
    if game.turn is not None:
        cards = [str(card) for card in bots.lowest(game.view(game.turn)).cards]
        intent = {"type": "play", "cards": cards} if cards else {"type": "pass"}
    start = perf_counter()
    reply = handle(table, intent | {"id": "", "revision": table.snapshot["revision"]})
    size = len(json.dumps(table.snapshot))
    seconds = perf_counter() - start
    if reply["status"] != "ok":
        raise SystemExit(f"The table refused a move: {reply}")
    return seconds, size


def report_long_match(home: str) -> None:
    early, late = table_at(5, home), table_at(500, home)
    runs = [(*move(early), *move(late)) for _ in range(MOVES)]
    early_time, early_size, late_time, late_size = zip(*runs, strict=True)
    for unit, first, second in [
        ("ms", median(early_time) * 1e3, median(late_time) * 1e3),
        ("bytes", mean(early_size), mean(late_size)),
    ]:
        print(f"A move: {first:,.1f} {unit} from round 5 on, {second:,.1f} from round 500 on")
        print(f"  ratio {second / first:.2f}")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        report_opening(folder)
        report_long_match(folder)
