"""The three longest waits: the first compile, opening a long match, and listing a rich hand.

    python -m benchmarks.waits [RELEASE]

Compiling is timed by the clock in a fresh process with an empty cache, up to the first result of
`simulate` with Hard bots. The other two are CPU time. With a checkout of an earlier release, the
long match is opened by that release too, for the ratio.

The rich hands have every wild card, and their other cards in a block of neighbouring ranks. They
are made for the presets and for the mixes, among 300 random ones, that come nearest to their limit.
"""

import os
import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter, process_time

from benchmarks.mixes import random_rules
from president_widget import Game, Rules, bots
from president_widget.cards import in_order, is_joker
from president_widget.engine.moves.listing import every_play
from president_widget.games.mixes import most_plays, plays_limit
from president_widget.games.presets import PRESETS
from president_widget.games.rules import deck_for, tables_for, whole_deck

ROUNDS = 5_000
_OPEN = (
    "import sys, time; from president_widget import Game; began = time.process_time(); "
    "Game.load(sys.argv[1]); print(time.process_time() - began)"
)


def report_compiling(folder: str) -> None:
    code = "from president_widget import simulate; simulate(matches=2, engine='compiled')"
    began = perf_counter()
    subprocess.run(
        [sys.executable, "-c", code], env=os.environ | {"NUMBA_CACHE_DIR": folder}, check=True
    )
    print(f"The first compile: {perf_counter() - began:.0f} s (target: under 30)")


def report_opening(folder: str, release: str | None) -> None:
    game, path = Game(Rules(rounds=None), seed=1), str(Path(folder, "match.json"))
    for _ in range(ROUNDS):
        game.play_out(bots.lowest)
        game.next_round()
    game.save(path)

    def seconds(checkout: str) -> float:
        return float(subprocess.check_output([sys.executable, "-c", _OPEN, path], cwd=checkout))

    ours = seconds(".")
    ratio = f", {ours / seconds(release):.2f} of the release's (target: 0.5)" if release else ""
    print(f"Opening {ROUNDS:,} rounds: {ours:.1f} s{ratio}")


def hand_size(rules: Rules) -> int:
    return rules.hand_size or -(-len(whole_deck(rules)) // rules.players)


def slowest_listing(rules: Rules) -> tuple[float, int]:
    deck, ranks, times = whole_deck(rules), deck_for(rules).ranks, []
    wild = [c for c in deck if c.rank in rules.wild_ranks or (is_joker(c) and rules.wild_jokers)]
    for width in range(1, len(ranks) + 1):
        block = ranks[(len(ranks) - width) // 2 :][:width]
        groups = [[c for c in deck if c.rank is rank and c not in wild] for rank in block]
        layers = [group[depth] for depth in range(12) for group in groups if depth < len(group)]
        began = process_time()
        plays = every_play(tables_for(rules), in_order((wild + layers)[: hand_size(rules)]))
        times.append((process_time() - began, len(plays)))
    return max(times)


def report_listing() -> None:
    mixes = [random_rules(Random(seed)) for seed in range(300)]
    mixes.sort(key=lambda rules: most_plays(rules, hand_size(rules)) / plays_limit(rules))
    for name, group in (("presets", map(Rules.preset, PRESETS)), ("mixes", mixes[-15:])):
        seconds, plays = max(map(slowest_listing, group))
        print(f"The slowest hand of the {name}: {plays:,} plays in {seconds:.2f} s (target: 0.2)")


if __name__ == "__main__":
    report_listing()
    with TemporaryDirectory() as temporary:
        report_opening(temporary, sys.argv[1] if sys.argv[1:] else None)
        report_compiling(temporary)
