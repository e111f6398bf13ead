"""Work that another checkout of the package does, in a process of its own.

That process runs this file, so the functions here use only what both checkouts have.
"""

import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from time import process_time
from typing import Any

import president_widget
from president_widget import Move, Rules, RulesError, View, bots, simulate
from president_widget.experiments.compiled import play_matches

# Starts a call of a function of this file, and gives what waits for its result.
Ask = Callable[..., Callable[[], Any]]


@contextmanager
def running(checkout: Path) -> Iterator[Ask]:
    if not (checkout / "president_widget").is_dir():
        raise SystemExit(f"{checkout} is no checkout of the package.")
    with subprocess.Popen(
        [sys.executable, __file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(checkout.resolve())},
    ) as process:

        def ask(function: Callable[..., Any], *arguments: Any) -> Callable[[], Any]:
            calls, results = process.stdin, process.stdout
            assert calls and results
            pickle.dump((function.__name__, arguments), calls)
            calls.flush()
            return lambda: pickle.load(results)

        yield ask


def plain(view: View) -> Move:
    """A student's first bot."""
    return view.legal_moves[0]


def timed(preset: str, names: Sequence[str], matches: int, seed: int) -> tuple[int, float]:
    """The decisions of a simulation, and the seconds that it takes."""
    seats, began = [plain if name == "plain" else name for name in names], process_time()
    result = simulate(preset, seats, matches=matches, seed=seed, jobs=1, progress=False)
    assert "plain" in names or result.engine == "compiled"
    return result.decisions, process_time() - began


def played_on_numba(
    code: str, names: Sequence[str], seed: int, matches: int, log: int
) -> list[bytes] | None:
    """The fields of `Rounds`, from a checkout whose engine is numba's. None if it refuses."""
    import numpy as np

    play: Any = play_matches
    names_in_code = {name: getattr(president_widget, name) for name in president_widget.__all__}
    try:
        rules: Rules = eval(code, names_in_code)
        moves = np.zeros((matches, rules.rounds or 0, log), np.int64)
        rounds = play(rules, [getattr(bots, name) for name in names], seed, 0, matches, log=moves)
    except RulesError:
        return None
    return [part.astype(c).tobytes() for part, c in zip((*rounds, moves), "biiq", strict=True)]


if __name__ == "__main__":
    while sys.stdin.buffer.peek():  # type: ignore[union-attr]
        name, arguments = pickle.load(sys.stdin.buffer)
        pickle.dump(globals()[name](*arguments), sys.stdout.buffer)
        sys.stdout.flush()
