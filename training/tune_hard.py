"""Tune Hard's weights by playing, and write them into president_widget/bots/hard_bot/weights.py.

    python training/tune_hard.py [--steps 300] [--seed 1]

The method is an evolution strategy. Each trial nudges all the weights one way and the opposite way,
and plays both on the same deals on the compiled engine. Adam follows the difference in points.
Trials mix the presets with random built-in rules, and the rivals are `lowest` or Hard as it stands.
A run starts from the weights in the file. Needs the `experiments` extra.
"""

import argparse
import re
from pathlib import Path
from random import Random

import numpy as np
from numba import njit
from president_widget.experiments.compiled.bits import draw
from president_widget.experiments.compiled.legality import MAX_MOVES, list_moves
from president_widget.experiments.compiled.round import MAX_CARDS, advance, start
from president_widget.experiments.compiled.state import HARD, LOWEST, Array, blank_states
from tqdm import trange

from president_widget import Rules
from president_widget.bots.hard_bot import weights as weights_module
from president_widget.bots.hard_bot.weights import WEIGHTS, Weights
from president_widget.experiments.compiled.players import hard_move, simple_move
from president_widget.games.standings import standing_of

TRIALS = 64  # In a step.
ROUNDS = 48  # For each side of a trial.
NUDGE = 10.0
FIRST_STRIDE = 3.0


@njit()
def points_of(
    states: Array, mine: Weights, theirs: Weights, key: np.uint64, rounds: int, points: Array
) -> float:
    """The mean points of seat 0 with the weights `mine`, in matches of so many rounds."""
    moves, deck = np.empty(MAX_MOVES + 1, np.int64), np.empty(MAX_CARDS, np.int64)
    state, earned = states[0], 0
    for index in range(ROUNDS):
        start(state, draw(key, index // rounds), 1 + index % rounds, deck)
        while state.turn >= 0:
            count = list_moves(state, moves)
            if count > 1 and state.bots[state.turn] == HARD:
                move = hard_move(state, moves, count, theirs if state.turn else mine)
            else:
                move = simple_move(state, moves, count)
            advance(state, move)
        earned += points[state.places[0] - 1]
    return earned / ROUNDS


def some_rules(rng: Random) -> Rules:
    def sometimes() -> bool:
        return rng.random() < 0.3

    kind = rng.random()
    if kind < 0.35:
        return Rules(rounds=1)
    if kind < 0.6:
        preset = Rules.preset(rng.choice(["classic", "scum"]))
        return preset.replace(players=rng.choice([4, 4, 5, 6]), rounds=3)
    jokers, equal_rank = rng.choice([0, 2]), rng.choice(["no", "no", "allow", "skip"])
    return Rules(
        players=rng.choice([3, 4, 4, 5, 6, 8]),
        rounds=2,
        decks=2 if rng.random() < 0.1 else 1,
        jokers=jokers,
        wild_jokers=jokers > 0 and sometimes(),
        equal_rank=equal_rank,
        complete_set=equal_rank != "no" and sometimes(),
        passing=rng.choice(["free", "free", "final", "one_lap"]),
        clearing_ranks=rng.choice([[], [], ["2"], ["8"]]),
        forbidden_finish=["2", "JK"] if sometimes() else [],
        bombs=sometimes(),
        larger_sets=sometimes(),
        revolution=sometimes(),
        president_falls=sometimes(),
    )


def rounded(values: Array) -> Weights:
    return Weights(*np.rint(values).astype(int).tolist())


def slope_at(values: Array, rng: Random) -> Array:
    """An estimate of how the points grow with each weight."""
    slope, theirs = np.zeros_like(values), rounded(values)
    for _ in range(TRIALS):
        rules, rival = some_rules(rng), rng.choice([LOWEST, HARD, HARD])
        states = blank_states(rules, [HARD] + [rival] * (rules.players - 1), 1)
        points = np.array(standing_of(range(1, rules.players + 1), rules).points)
        nudge = NUDGE * np.array([rng.choice([-1, 1]) for _ in values])
        deals = np.uint64(rng.getrandbits(64)), rules.rounds or 1, points
        up, down = (points_of(states, rounded(values + n), theirs, *deals) for n in (nudge, -nudge))
        slope += (up - down) * nudge
    return slope


def tune(steps: int, rng: Random) -> Weights:
    values = np.array(WEIGHTS, float)
    momentum, spread = np.zeros_like(values), np.zeros_like(values)
    for step in trange(steps, mininterval=10):
        slope = slope_at(values, rng)
        momentum += 0.2 * (slope - momentum)
        spread += max(0.01, 1 / (step + 1)) * (slope**2 - spread)
        values += FIRST_STRIDE * (1 - step / steps) * momentum / np.sqrt(spread + 1e-9)
    return rounded(values)


def write(weights: Weights) -> None:
    path = Path(weights_module.__file__)
    source = path.read_text(encoding="utf-8")
    for name, value in weights._asdict().items():
        source = re.sub(rf"\b{name}: int = -?\d+", f"{name}: int = {value}", source)
    path.write_text(source, encoding="utf-8", newline="\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    write(tune(options.steps, Random(options.seed)))
