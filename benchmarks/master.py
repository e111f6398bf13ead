"""Master's strength, what the weighting of deals adds to it, and the time that its moves take.

    python -m benchmarks.master [ROW ...] [--rounds N] [--keep FILE] [--seconds S] [--jobs 2]

Master and Expert each play the same round, in the same seat against the same rivals. The gain is
the mean difference, which varies far less than either result. Master's own figure adds it to
Expert's mean, which the compiled engine finds from many more rounds. Places count from +2 to -2.
A round is one of a match whose earlier rounds Expert has played, and never its last.

The seeds are fixed, and none of them was used to tune Master. `--keep` saves each round, so that a
run can stop after `--seconds` and go on later. About 80 CPU-minutes in all. Needs the
`experiments` extra.
"""

import argparse
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from math import hypot
from multiprocessing import Pool
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic, process_time
from typing import Any, NamedTuple

from president_widget import Game, Move, Rules, RulesError, View, bots
from president_widget.bots.compiled_bots import in_rows
from president_widget.bots.master_bot.bot import search
from president_widget.bots.roster import BOTS
from president_widget.experiments import Estimate
from president_widget.experiments.compiled import play_matches
from president_widget.experiments.estimates import moments_of
from president_widget.rules.standings import tier

from .expert import figure, row
from .mixes import random_when

SEED = 7_000_000
# Expert's mean is taken over so many matches, or a hundredth of them for each random rule set.
_MATCHES, _RULE_SETS = 6_000, 100


class Row(NamedTuple):
    rules: Callable[[int], Rules]  # By the number of the round.
    rival: str
    rounds: int
    length: int = 5  # The rounds are spread evenly over matches of this length.
    weighs: bool = True


def always(rules: Rules) -> Callable[[int], Rules]:
    return lambda _: rules


@cache
def random_whens(number: int) -> Rules:
    """The classic game with one to four random `When` rules."""
    rng, rules = Random(SEED + number), Rules()
    count = rng.randint(1, 4)
    while len(rules.extra) < count:
        with suppress(RulesError):
            rules = rules.replace(extra=[*rules.extra, random_when(rng, rules)])
    return rules


ROWS = {
    "classic": Row(always(Rules()), "expert", 1_200, length=1),
    "unweighted": Row(always(Rules()), "expert", 1_200, 1, weighs=False),
    "hard": Row(always(Rules()), "hard", 300, length=1),
    "whens": Row(lambda number: random_whens(number // 5 % _RULE_SETS), "hard", 500),
    "big-two": Row(always(Rules.preset("big-two")), "hard", 300),
    "big-two-paper": Row(always(Rules.preset("big-two-paper")), "hard", 300),
    "one-lap": Row(always(Rules(passing="one_lap")), "hard", 300),
}


def play_round(name: str, number: int) -> dict[str, Any]:
    """Master's place and points less Expert's, and the CPU time of each of its choices."""
    rules_of, rival, _, length, weighs = ROWS[name]
    game = Game(rules_of(number).replace(rounds=None), SEED + number)
    rivals = [BOTS[rival]] * (game.rules.players - 1)
    for _ in range(number % length):
        game.play_out([bots.expert, *rivals])
        game.next_round()
    times = []

    def master(view: View) -> Move:
        began, move = process_time(), search(view, weighs=weighs)
        if len(view.legal_moves) > 1:
            times.append(round(process_time() - began, 3))
        return move

    ours, theirs = game, game.copy()
    ours.play_out([master, *rivals])
    theirs.play_out([bots.expert, *rivals])
    steps = [tier(each.places[0] or 0, game.rules.players) for each in (theirs, ours)]
    gains = {"places": steps[0] - steps[1], "points": ours.scores[0] - theirs.scores[0]}
    return {"row": name, "number": number, **gains, "times": times}


def experts_mean(name: str, numbers: list[int]) -> Estimate:
    """By place, under the rules of these rounds. Among equals, a seat averages 0."""
    rules_of, rival, _, length, _ = ROWS[name]
    if rival == "expert":
        return Estimate(0, 0, 0)
    sets, sums = dict.fromkeys(map(rules_of, numbers)), list[int]()
    for index, rules in enumerate(sets):
        seats = [bots.expert, *[BOTS[rival]] * (rules.players - 1)]
        count = _MATCHES // len(sets)
        played = play_matches(rules.replace(rounds=length), seats, SEED, index * count, count)
        worths = [2 - tier(place, rules.players) for place in played.places[:: rules.players]]
        sums += map(sum, in_rows(worths, length))
    return moments_of(sums)._replace(scale=length).mean()


def report(results: list[dict[str, Any]], names: list[str]) -> None:
    row("Row", "Rounds", "Gain", "In its own points", "Expert", "Master", "Median move", "Slowest")
    print("|---" + "|--:" * 7 + "|")
    by_row = {name: {r["number"]: r for r in results if r["row"] == name} for name in names}
    for name, rounds in by_row.items():
        if len(rounds) < 2:
            continue
        gain, points = (
            moments_of([r[key] for r in rounds.values()]).mean() for key in ("places", "points")
        )
        expert = experts_mean(name, list(rounds))
        value, margin = expert.value + gain.value, hypot(expert.margin, gain.margin)
        master = Estimate(value, value - margin, value + margin)
        times = [time for r in rounds.values() for time in r["times"]]
        speeds = f"{median(times):.2f} s", f"{max(times):.2f} s"
        row(name, f"{len(rounds):,}", *map(figure, (gain, points, expert, master)), *speeds)
    weighted, plain = by_row.get("classic", {}), by_row.get("unweighted", {})
    if gains := [weighted[n]["places"] - plain[n]["places"] for n in weighted.keys() & plain]:
        print(f"\nThe weighting adds {figure(moments_of(gains).mean())} in {len(gains):,} rounds.")


def _warm(names: list[str]) -> None:
    """Load the engine and the weights, which is no part of a move's time."""
    for name in names:
        game = Game(ROWS[name].rules(0), SEED - 1)
        for _ in range(8):
            game.step(partial(search, work=30_000))


def _play(task: tuple[str, int]) -> dict[str, Any]:
    return play_round(*task)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--rounds", type=int, help="for each row")
    parser.add_argument("--keep", type=Path, help="a file of the rounds played so far")
    parser.add_argument("--seconds", type=float, help="stop after so long, with no report")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"There is no row called {min(unknown)}.")
    names, keep, began = options.rows or list(ROWS), options.keep, monotonic()
    lines = keep.read_text(encoding="utf-8").splitlines() if keep and keep.exists() else []
    results = list(map(json.loads, lines))
    done = {(result["row"], result["number"]) for result in results}
    counts = {n: ROWS[n].rounds if options.rounds is None else options.rounds for n in names}
    tasks = [(n, i) for n in names for i in range(counts[n]) if (n, i) not in done]
    tasks.sort(key=lambda task: task[1] / counts[task[0]])
    with Pool(options.jobs, _warm, [names if tasks else []]) as pool:
        for result in pool.imap_unordered(_play, tasks):
            results.append(result)
            if keep:
                with keep.open("a", encoding="utf-8") as file:
                    print(json.dumps(result), file=file)
            if options.seconds and monotonic() - began > options.seconds:
                return
    report(results, names)


if __name__ == "__main__":
    main()
