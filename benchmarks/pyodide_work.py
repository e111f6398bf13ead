"""What `benchmarks.pyodide` runs on each host. It needs nothing but the package."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from time import process_time

from president_widget import Game, Give, Move, Rules, View, When, bots, review
from president_widget.compiled.instances import why_unavailable

GOLDEN = Path(__file__).parents[1] / "tests" / "bots" / "golden_games.txt"
GAMES = {
    "classic": Rules(rounds=3),
    "daifugo": Rules.preset("daifugo").replace(rounds=3),
    "big-two": Rules.preset("big-two").replace(rounds=3),
    "sevens give": Rules(rounds=3, extra=[When("7", then=Give())]),
}


def second_round(rules: Rules, seed: int) -> Game:
    game = Game(rules, seed)
    game.play_out(bots.lowest)
    game.next_round()
    return game


def golden_games() -> str:
    """Two Masters' moves beside two `lowest` bots, a line for each round."""
    lines = []
    for name in ("classic", "daifugo"):
        game = second_round(GAMES[name], 1)
        game.play_out([bots.master, bots.lowest] * 2)
        moves = [str(each.move) for each in game.history if each.round == 2 and each.seat % 2 == 0]
        lines.append(f"{name}: {', '.join(moves)}\n")
    return "".join(lines)


def timed(name: str, seeds: range) -> Iterator[tuple[str, float, str]]:
    """For Master's moves and for Review: the mean seconds, and all that they answered."""
    seconds, answers = [], []

    def master(view: View) -> Move:
        began, move = process_time(), bots.master(view)
        if len(view.legal_moves) > 1:
            seconds.append(process_time() - began)
            answers.append(str(move))
        return move

    for seed in seeds:
        second_round(GAMES[name], seed).play_out([master, *[bots.lowest] * 3])
    yield "a Master's move", sum(seconds) / len(seconds), " ".join(answers)
    seconds, answers = [], []
    for seed in seeds:
        game = second_round(GAMES[name], seed)
        game.play_out([bots.easy, *[bots.lowest] * 3])
        began, verdicts = process_time(), review(game, progress=False)
        seconds.append(process_time() - began)
        answers += [repr((v.text, v.cost, v.margin, v.samples)) for v in verdicts]
    yield "a round's Review", sum(seconds) / len(seconds), " ".join(answers)


def main(rounds: int, names: list[str]) -> None:
    if lacking := why_unavailable():
        sys.exit(lacking)
    # First, so that loading the module and the networks is not timed.
    golden = golden_games()
    rows = [(name, *row) for name in names for row in timed(name, range(rounds))]
    print(json.dumps({"golden": golden, "rows": rows}))
