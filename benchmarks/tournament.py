"""A class's tournament: `python -m benchmarks.tournament`, on a quiet machine. About three minutes.

Thirty files, each a bot of a few lines, play 500 classic deals from all four seats, which is 2,000
rounds each. The baseline is the same thirty functions in
this process, on one core and with nothing to keep them apart, timed on a tenth of the rounds.

Memory is this process's, after runs of a tenth of the deals and then of all of them.
"""

from pathlib import Path
from runpy import run_path
from tempfile import TemporaryDirectory
from time import perf_counter

import psutil

from president_widget import Game, Rules, tournament

ENTRIES, DEALS, SEATS = 30, 500, 4
SOURCE = """
def bot(view):
    move = view.legal_moves[0]
    if view.pile and len(view.hand) > {thrift} and move.rank in ("A", "2"):
        return "pass"
    return move if view.rng.random() > {whim} else view.rng.choice(view.legal_moves)
"""


def in_process(files: list[Path], rounds: int) -> float:
    players, began = [run_path(str(file))["bot"] for file in files], perf_counter()
    for number in range(rounds):
        seats = [players[(number + seat) % ENTRIES] for seat in range(SEATS)]
        Game(Rules(rounds=1), number).play_out(seats)
    return perf_counter() - began


def main() -> None:
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"entry{number}.py") for number in range(ENTRIES)]
        for number, file in enumerate(files):
            file.write_text(SOURCE.format(thrift=3 + number % 10, whim=number // 10 / 5), "utf-8")
        print("| Rounds each | Time | In one process | Ratio | Memory |\n|--:|--:|--:|--:|--:|")
        per_deal = in_process(files, ENTRIES * DEALS // 10) / (DEALS // 10)
        for deals in (DEALS // 10, DEALS):
            began = perf_counter()
            result = tournament(folder, deals=deals, seed=1, jobs=2, progress=False)
            seconds, memory = perf_counter() - began, psutil.Process().memory_info().rss / 1e6
            if any(result.faults.values()):
                raise SystemExit(f"There were faults: {result.fault_counts}")
            baseline = per_deal * deals
            print(
                f"| {deals * SEATS:,} | {seconds:.0f} s | {baseline:.0f} s "
                f"| {seconds / baseline:.2f} | {memory:.0f} MB |"
            )


if __name__ == "__main__":
    main()
