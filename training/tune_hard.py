"""Tune Hard's weights by playing, and write them into president_widget/bots/hard_bot/weights.py.

    python training/tune_hard.py {sets,splitting,racing} [--steps 300] [--seed 1]

`sets` tunes the weights for games of sets alone, `racing` those for Big Two, and `splitting` the
rest.
The method is an evolution strategy. Each trial nudges all the weights one way and the opposite way,
and plays both on the same deals on the compiled engine. Adam follows the difference in places.
The rivals are `lowest` or Hard as it stands. A run starts from the weights in the file.
Needs the `experiments` extra.
"""

import argparse
import re
from collections.abc import Callable
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numba
import numpy as np
from numba.extending import intrinsic
from numba.np.unsafe.ndarray import to_fixed_tuple
from tqdm import trange

from president_widget import Rules, bots
from president_widget.bots.compiled import kernel
from president_widget.bots.compiled.hard import among_sets, by_splitting
from president_widget.bots.compiled.records import DESK, Array, Record
from president_widget.bots.hard_bot import weights as weights_module
from president_widget.bots.hard_bot.weights import (
    RACING_WEIGHTS,
    SPLITTING_WEIGHTS,
    WEIGHTS,
    Weights,
)
from president_widget.experiments.compiled import play_matches

TRIALS = 64  # In a step.
ROUNDS = 48  # For each side of a trial.
NUDGE = 10.0
FIRST_STRIDE = 3.0
COUNT = len(Weights._fields)
# The weights of seat 0 and of its rivals. Compiled code reads them here, so it is compiled once.
TRIED = np.zeros((2, COUNT), np.int64)


@intrinsic
def _pointer(context: Any, address: Any) -> Any:
    pointer = numba.types.CPointer(numba.int64)  # type: ignore[no-untyped-call]
    return pointer(address), lambda context, builder, _, given: builder.inttoptr(
        given[0], context.get_value_type(pointer)
    )


def seat_tried_weights(splits: bool) -> None:
    """From now on, the compiled Hard of this process plays by `TRIED`."""
    address = TRIED.ctypes.data

    @kernel.as_piece()
    def choose(tables: Record, state: Record, moves: Record, notes: Record, brain: Record) -> int:
        tried = numba.carray(_pointer(address), (2, COUNT))  # type: ignore[attr-defined,call-arg]
        weights = Weights(*to_fixed_tuple(tried[min(state.turn, 1)], COUNT))
        if splits:
            return by_splitting(tables, state, moves, notes, weights, np.empty(1, DESK))
        return among_sets(tables, state, moves, notes, weights)

    kernel.hard = kernel.splitting_hard = cache(lambda: choose)


def result_of(rules: Rules, mine: Weights, theirs: Weights | None, seed: int, rounds: int) -> float:
    """Seat 0's mean place, from +2 to -2. Without weights, its rivals are `lowest`."""
    assert rules.rounds
    TRIED[:] = mine, theirs or mine
    seats = [bots.hard, *[bots.hard if theirs else bots.lowest] * (rules.players - 1)]
    places = play_matches(rules, seats, seed, 0, rounds // rules.rounds).places[:, :, 0]
    return float(2 - 4 * (places.mean() - 1) / (rules.players - 1))


@cache
def _preset(name: str, rounds: int) -> Rules:
    return Rules.preset(name).replace(rounds=rounds)


def rules_with_splitting(rng: Random) -> Rules:
    names = ["tien-len", "uec"] * 2 + ["daifugo", "zheng-shangyou", "dalmuti"]
    return _preset(rng.choice(names), rng.choice([1, 3]))


def rules_with_racing(rng: Random) -> Rules:
    return _preset(rng.choice(["big-two", "big-two", "big-two-paper"]), 1)


def rules_with_sets(rng: Random) -> Rules:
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


def slope_at(values: Array, some_rules: Callable[[Random], Rules], rng: Random) -> Array:
    """An estimate of how the result grows with each weight."""
    slope = np.zeros_like(values)
    for _ in range(TRIALS):
        rules, theirs = some_rules(rng), rng.choice([None, rounded(values)])
        nudge, seed = NUDGE * np.array([rng.choice([-1, 1]) for _ in values]), rng.getrandbits(64)
        up, down = (
            result_of(rules, rounded(values + step), theirs, seed, ROUNDS)
            for step in (nudge, -nudge)
        )
        slope += (up - down) * nudge
    return slope


def tune(start: Weights, some_rules: Callable[[Random], Rules], steps: int, rng: Random) -> Weights:
    values = np.array(start, float)
    momentum, spread = np.zeros_like(values), np.zeros_like(values)
    for step in trange(steps, mininterval=10):
        slope = slope_at(values, some_rules, rng)
        momentum += 0.2 * (slope - momentum)
        spread += max(0.01, 1 / (step + 1)) * (slope**2 - spread)
        values += FIRST_STRIDE * (1 - step / steps) * momentum / np.sqrt(spread + 1e-9)
    return rounded(values)


def write(weights: Weights, games: str) -> None:
    path = Path(weights_module.__file__)
    source = path.read_text(encoding="utf-8")
    if games == "sets":
        for name, value in weights._asdict().items():
            source = re.sub(rf"\b{name}: int = -?\d+", f"{name}: int = {value}", source)
    else:
        lines = "".join(f"    {name}={value},\n" for name, value in weights._asdict().items())
        source = re.sub(rf"({games.upper()}_WEIGHTS = Weights\(\n)[^)]*", rf"\1{lines}", source)
    path.write_text(source, encoding="utf-8", newline="\n")


GAMES = {
    "sets": (WEIGHTS, rules_with_sets),
    "splitting": (SPLITTING_WEIGHTS, rules_with_splitting),
    "racing": (RACING_WEIGHTS, rules_with_racing),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", choices=list(GAMES))
    parser.add_argument("--steps", type=int, default=300)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    seat_tried_weights(splits=options.games != "sets")
    write(tune(*GAMES[options.games], options.steps, Random(options.seed)), options.games)


if __name__ == "__main__":
    main()
