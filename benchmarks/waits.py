"""Three long waits: opening a long match, exporting a replay, and listing a rich hand.

    python -m benchmarks.waits

The first two are CPU time in a fresh process, loading the compiled engine included.

The rich hands have every wild card, and their other cards in a block of neighbouring ranks. They
are made for the presets and for the mixes, among 300 random ones, that come nearest to their limit.
"""

import subprocess
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import process_time

from benchmarks.mixes import random_rules
from president_widget import Game, Rules, bots
from president_widget.cards import in_order, is_joker
from president_widget.game.moves.listing import every_play
from president_widget.rules.move_limits import most_plays, plays_limit
from president_widget.rules.presets import PRESETS
from president_widget.rules.rules import deck_for, tables_for, whole_deck

_TIMED = """
import time
from president_widget import Game, export_html
{}
began = time.process_time()
{}
print(time.process_time() - began)
"""
# What is done before, and what is timed. A replay holds up to 20,000 moves.
WAITS = {
    "Opening 5,000 rounds": ("", "Game.load(FOLDER + '/5000.json')"),
    "A replay of 250 rounds": (
        "game = Game.load(FOLDER + '/250.json')",
        "export_html(game, FOLDER + '/replay.html')",
    ),
}


def save_matches(folder: str) -> None:
    game = Game(Rules(rounds=None), seed=1)
    for number in range(1, 5_001):
        game.play_out(bots.lowest)
        if number in (250, 5_000):
            game.save(Path(folder, f"{number}.json"))
        game.next_round()


def report_waits(folder: str) -> None:
    for name, (before, timed) in WAITS.items():
        code = f"FOLDER = {folder!r}{_TIMED.format(before, timed)}"
        seconds = float(subprocess.check_output([sys.executable, "-c", code]))
        print(f"{name}: {seconds:.1f} s", flush=True)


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
        print(f"The slowest hand of the {name}: {plays:,} plays in {seconds:.2f} s")


if __name__ == "__main__":
    report_listing()
    with TemporaryDirectory() as temporary:
        save_matches(temporary)
        report_waits(temporary)
