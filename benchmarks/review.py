"""How long `review` takes, and how right it is: `python benchmarks/review.py [GAME ...]`.

Easy, `random`, `lowest` and Hard take turns to play seat 0 against Hard bots, in first and second
rounds. A game is a preset's name, or "president": classic and Scum, and tables of six and eight.
Times are the processor's.

The yardstick is playouts on other deals: 200 for every move, and then 3,000 for the
best few wherever the move that was made might be costly. A *big* mistake costs an eighth of the
range of points or more, which is 0.5 in classic. A *false alarm* is a marked move whose "better"
move does no better. Where the deal is known, playouts repeat one game, which measures nothing,
so no mistake there counts as big. The review was tuned on seeds from 1,000 on.
"""

import argparse
from collections import Counter
from time import process_time

from president_widget import Game, Move, Rules, View, analyse, bots, playouts, review
from president_widget.experiments.coaching.shortlists import shortlist
from president_widget.experiments.scoring import stake_of
from president_widget.experiments.simulation.continuations import continuations_of
from president_widget.game.move_names import as_listed

PRESIDENT = [
    *[(Rules(), 1), (Rules(), 2)] * 2,
    (Rules.preset("scum"), 1),
    (Rules.preset("scum"), 2),
    (Rules(players=6, jokers=2, equal_rank="skip", revolution=True), 2),
    (Rules(players=8, decks=2), 1),
]
PLAYERS = (bots.easy, bots.random, bots.lowest, bots.easy, bots.hard)
BIG = 1 / 8
ROUGH, FINE, MOST_MOVES, FINALISTS = 200, 3_000, 40, 3


def played(name: str, seed: int) -> Game:
    if name == "president":
        rules, rounds = PRESIDENT[seed % len(PRESIDENT)]
    else:
        rules, rounds = Rules.preset(name), 1 + seed % 2
    game = Game(rules.replace(rounds=rounds), seed)
    seats = [PLAYERS[seed % len(PLAYERS)], *[bots.hard] * (rules.players - 1)]
    game.play_out(seats)
    while game.round < rounds:
        game.next_round()
        game.play_out(seats)
    return game


def gain(view: View, made: Move, rivals: list[Move]) -> float:
    """By how much the best rival beats the move that was made."""
    points = playouts(view, samples=FINE, moves=[made, *rivals], seed=1, engine="compiled")
    return max(points[rival] for rival in rivals) - points[made]


def is_big(view: View, made: Move) -> bool:
    big, moves = (
        BIG * stake_of(view.rules),
        list({made: 0} | dict.fromkeys(shortlist(view, MOST_MOVES))),
    )
    rough = playouts(view, samples=ROUGH, moves=moves, seed=2, engine="compiled")
    rivals = [m for m in sorted(moves, key=lambda m: -rough[m]) if rough[m] > rough[made] + big / 2]
    return bool(rivals) and gain(view, made, rivals[:FINALISTS]) >= big


def measure(name: str, seeds: range) -> None:
    times, count = [], Counter[str]()
    for seed in seeds:
        game, began = played(name, seed), process_time()
        verdicts = review(game, progress=False)
        times.append(process_time() - began)
        for verdict in verdicts:
            view = game.at(verdict.at).view(0)
            made = as_listed(view, verdict.played)
            big = not continuations_of(view, "hard", 0, "auto").is_known and is_big(view, made)
            count.update(choices=1, big=big)
            if verdict.better:
                count.update(marked=1, false=gain(view, made, [verdict.better]) <= 0, found=big)
    print(
        f"{name:14} mean {sum(times) / len(times):.1f} s, slowest {max(times):.1f} s; "
        f"marked {count['marked']} of {count['choices']} choices, {count['false']} false alarms; "
        f"found {count['found']} of {count['big']} big mistakes",
        flush=True,
    )


def main() -> None:
    parser = argparse.ArgumentParser(description="Time `review`, and check its verdicts.")
    parser.add_argument("games", nargs="*", default=["president"])
    parser.add_argument("--rounds", type=int, default=40)
    parser.add_argument("--first", type=int, default=0, help="the seed of the first round")
    options = parser.parse_args()
    analyse(Game(), samples=1, engine="compiled")  # So that loading the engine is not timed.
    for name in options.games:
        measure(name, range(options.first, options.first + options.rounds))


if __name__ == "__main__":
    main()
