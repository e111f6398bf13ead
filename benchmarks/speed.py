"""The speed of both engines, beside the nearest games of OpenSpiel and RLCard.

    pip install ".[benchmarks]"
    python -m benchmarks.speed
    python -m benchmarks.speed ../release    # beside a checkout of 235d303 instead, on numba

Neither peer has President. Their games are played by random players driven from Python, and only
the moves are timed. So it is with `game.step`. The figures of `simulate` include its deals and its
statistics, but not loading the engine. A decision is a play, a pass or a gift, forced or not.

The three `When` rules are 7s give, 10s discard and jacks reverse until the pile clears. In the run
that reads suits, the 10s' rule gives way to one by which the 3♠ beats a 2.

Each rate is the median of nine turns, taken in rotation, of decisions per second of this
process's CPU time. About a minute.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median
from time import process_time

import pyspiel
import rlcard

from president_widget import (
    Allow,
    Clear,
    Discard,
    Game,
    Give,
    Revolution,
    Rules,
    When,
    bots,
    simulate,
)

from .checkout import running, timed

TURNS = 9
# Each returns its decisions and the seconds that they took.
Turn = Callable[[int], tuple[int, float]]


def dou_dizhu(seed: int) -> tuple[int, float]:
    game, rng, decisions, seconds = pyspiel.load_game("dou_dizhu"), Random(seed), 0, 0.0
    for _ in range(700):
        state = game.new_initial_state()
        while state.is_chance_node():
            state.apply_action(rng.choice(state.legal_actions()))
        began = process_time()
        while not state.is_terminal():
            state.apply_action(rng.choice(state.legal_actions()))
            decisions += 1
        seconds += process_time() - began
    return decisions, seconds


def uno(seed: int) -> tuple[int, float]:
    env, rng, decisions, seconds = rlcard.make("uno", config={"seed": seed}), Random(seed), 0, 0.0
    for _ in range(120):
        state, _ = env.reset()
        began = process_time()
        while not env.is_over():
            state, _ = env.step(rng.choice(list(state["legal_actions"])))
            decisions += 1
        seconds += process_time() - began
    return decisions, seconds


def stepped(seed: int) -> tuple[int, float]:
    game, decisions, seconds = Game(Rules(rounds=None), seed), 0, 0.0
    for _ in range(50):
        began = process_time()
        while game.turn is not None:
            game.step(bots.random)
            decisions += 1
        seconds += process_time() - began
        game.next_round()
    return decisions, seconds


def simulated(rules: Rules, bot: str, matches: int, seed: int) -> tuple[int, float]:
    began = process_time()
    result = simulate(
        rules, seats=bot, matches=matches, seed=seed, engine="compiled", jobs=1, progress=False
    )
    return result.decisions, process_time() - began


DOU_DIZHU, UNO = "OpenSpiel `dou_dizhu`", "RLCard `uno`"
CLASSIC = "`simulate`, four `random`"
GIVE, DISCARD = When("7", then=Give()), When("10", then=Discard())
JACK = When("J", then=Revolution(until="clear"))
SPADE = When(card="3S", on="2", size=1, then=[Allow(), Clear()])
PRESETS = ("daifugo", "uec", "tien-len", "zheng-shangyou", "big-two", "big-two-paper", "dalmuti")
# With the peer, and how many times its rate is the target.
RUNS: dict[str, tuple[Turn, str | None, float | None]] = {
    DOU_DIZHU: (dou_dizhu, None, None),
    CLASSIC: (partial(simulated, Rules(), "random", 15_000), DOU_DIZHU, 55),
    "`simulate`, four `hard`": (partial(simulated, Rules(), "hard", 1_500), DOU_DIZHU, None),
    "`simulate`, four `expert`": (partial(simulated, Rules(), "expert", 300), DOU_DIZHU, None),
    "Three `When` rules": (
        partial(simulated, Rules(extra=[GIVE, DISCARD, JACK]), "random", 10_000),
        CLASSIC,
        0.5,
    ),
    "Three, one of which reads suits": (
        partial(simulated, Rules(extra=[GIVE, SPADE, JACK]), "random", 2_000),
        CLASSIC,
        0.5,
    ),
    **{
        f"`{name}`": (
            partial(simulated, Rules.preset(name), "random", 1_500),
            DOU_DIZHU,
            2 if name == "zheng-shangyou" else 4,
        )
        for name in PRESETS
    },
    UNO: (uno, None, None),
    "`game.step(bots.random)`": (stepped, UNO, 2),
}
# The preset, the seats, the matches of a turn, and how many times the earlier rate is the target.
BESIDE = {
    "classic, four `random`": ("classic", ["random"] * 4, 30_000, 0.8),
    "classic, four `hard`": ("classic", ["hard"] * 4, 2_500, 1.0),
    "classic, four `expert`": ("classic", ["expert"] * 4, 500, 0.7),
    "Daifugō, four `random`": ("daifugo", ["random"] * 4, 3_000, 0.8),
    "classic, a plain Python bot against three `hard`": (
        "classic",
        ["plain", *["hard"] * 3],
        20,
        4,
    ),
}


def verdict(ratio: float, target: float | None) -> str:
    return "" if target is None else f"{target}×, {'met' if ratio >= target else 'MISSED'}"


def compare_rates() -> None:
    simulate(
        Rules(),
        seats=["random", "hard", "expert", "expert"],
        matches=1,
        engine="compiled",
        progress=False,
    )
    turns: dict[str, list[float]] = {name: [] for name in RUNS}
    for seed in range(TURNS):
        for name, (turn, _, _) in RUNS.items():
            decisions, seconds = turn(seed)
            turns[name].append(decisions / seconds)
    print("| On one core | Decisions a second | Against its peer | Target |\n|---|--:|--:|---|")
    for name, (_, peer, target) in RUNS.items():
        rate = median(turns[name])
        ratio = rate / median(turns[peer or name])
        against = f"{ratio:.2f}× {peer}" if peer else ""
        print(f"| {name} | {rate:,.0f} | {against} | {verdict(ratio, target)} |", flush=True)


def compare_with(checkout: Path) -> None:
    print("| `simulate` | Decisions a second | Before | Times | Target |\n|---|--:|--:|--:|---|")
    with running(checkout) as ask:
        for name, (preset, seats, matches, target) in BESIDE.items():
            calls = [(preset, seats, matches, seed) for seed in range(TURNS + 1)]
            # The first turn loads or compiles the engines.
            _, *turns = [(timed(*call), ask(timed, *call)()) for call in calls]
            assert all(ours[0] == theirs[0] for ours, theirs in turns), "The games differ."
            now, before = (
                median(n / time for n, time in each) for each in zip(*turns, strict=True)
            )
            rates, ratio = f"{now:,.0f} | {before:,.0f}", now / before
            print(f"| {name} | {rates} | {ratio:.2f} | {verdict(ratio, target)} |", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("checkout", type=Path, nargs="?", help="an earlier one to compare with")
    if checkout := parser.parse_args().checkout:
        compare_with(checkout)
    else:
        compare_rates()
