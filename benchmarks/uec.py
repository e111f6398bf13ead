"""Replay recorded UEC Daihinmin games, and count how often each bot picks the recorded move.

    python -m benchmarks.uec games.json

The file is {"games": [{"hands": [...], "moves": [...], "places": [...]}]}, with the hands as they
were after the exchange and places from 1. The project ships no such data.
"""

import argparse
import json
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from president_widget import Game, PresidentError
from president_widget.bots.roster import BOTS


def replay(record: Mapping[str, Any], names: Sequence[str]) -> Counter[str]:
    """The number of real choices in a game, and of those in which each bot picks the same cards."""
    game, same = Game.from_hands(record["hands"], "uec", seed=0), Counter[str]()
    for number, text in enumerate(record["moves"], 1):
        before = game.copy()
        if reason := game.why_not(text):
            raise PresidentError(f"Move {number}, {text}: {reason}")
        game.play(text)
        if len(before.legal_moves) > 1:
            cards = game.history[-1].move.cards
            same.update(name for name in names if before.copy().step(BOTS[name]).cards == cards)
            same["choices"] += 1
    if list(game.places) != record["places"]:
        raise PresidentError(f"The places are {list(game.places)}, not {record['places']}.")
    return same


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("path", type=Path)
    parser.add_argument("--bots", nargs="*", choices=BOTS, default=["random", "lowest", "hard"])
    options = parser.parse_args()
    games, same = json.loads(options.path.read_bytes())["games"], Counter[str]()
    for number, record in enumerate(games, 1):
        try:
            same += replay(record, options.bots)
        except PresidentError as error:
            parser.exit(1, f"Game {number} does not replay. {error}\n")
    print(f"All {len(games)} games replay to their places, with {same['choices']:,} real choices.")
    for name in options.bots:
        print(f"{name:>8} picks the recorded cards in {same[name] / same['choices']:.0%}")


if __name__ == "__main__":
    main()
