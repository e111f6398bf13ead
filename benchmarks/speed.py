"""The speed of both engines, beside the nearest games of OpenSpiel and RLCard.

    pip install ".[benchmarks]"
    python -m benchmarks.speed

Neither peer has President. Their games are played by random players driven from Python, and only
the moves are timed. So it is with `game.step`. The figures of `simulate` include its deals and its
statistics, but not loading the engine. A decision is a play, a pass or a gift, forced or not.

The three `When` rules are 7s give, 10s discard and jacks reverse until the pile clears. In the run
that reads suits, the 10s' rule gives way to one by which the 3♠ beats a 2.

Each rate is the median of nine turns, taken in rotation, of decisions per second of this
process's CPU time. About a minute.
"""

from collections.abc import Callable
from functools import partial
from random import Random
from statistics import median
from time import process_time
from typing import Any

import pyspiel
import rlcard

from president_widget import (
    Allow,
    Clear,
    Discard,
    Game,
    Give,
    Move,
    Revolution,
    Rules,
    View,
    When,
    bots,
    simulate,
)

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


def first_move(view: View) -> Move:
    """A student's first bot."""
    return view.legal_moves[0]


def simulated(rules: Rules, seats: Any, matches: int, seed: int) -> tuple[int, float]:
    began = process_time()
    result = simulate(
        rules, seats, matches=matches, seed=seed, engine="compiled", jobs=1, progress=False
    )
    return result.decisions, process_time() - began


DOU_DIZHU, UNO = "OpenSpiel `dou_dizhu`", "RLCard `uno`"
CLASSIC = "`simulate`, four `random`"
GIVE, DISCARD = When("7", then=Give()), When("10", then=Discard())
JACK = When("J", then=Revolution(until="clear"))
SPADE = When(card="3S", on="2", size=1, then=[Allow(), Clear()])
PRESETS = ("daifugo", "uec", "tien-len", "zheng-shangyou", "big-two", "big-two-paper", "dalmuti")
# Each with the run that it is compared to.
RUNS: dict[str, tuple[Turn, str | None]] = {
    DOU_DIZHU: (dou_dizhu, None),
    CLASSIC: (partial(simulated, Rules(), "random", 15_000), DOU_DIZHU),
    "`simulate`, four `hard`": (partial(simulated, Rules(), "hard", 1_500), DOU_DIZHU),
    "`simulate`, four `expert`": (partial(simulated, Rules(), "expert", 300), DOU_DIZHU),
    "Three `When` rules": (
        partial(simulated, Rules(extra=[GIVE, DISCARD, JACK]), "random", 10_000),
        CLASSIC,
    ),
    "Three, one of which reads suits": (
        partial(simulated, Rules(extra=[GIVE, SPADE, JACK]), "random", 2_000),
        CLASSIC,
    ),
    **{
        f"`{name}`": (partial(simulated, Rules.preset(name), "random", 1_500), DOU_DIZHU)
        for name in PRESETS
    },
    UNO: (uno, None),
    "`game.step(bots.random)`": (stepped, UNO),
    "`simulate`, a Python bot and three `hard`": (
        partial(simulated, Rules(), [first_move, "hard", "hard", "hard"], 20),
        UNO,
    ),
}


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
        for name, (turn, _) in RUNS.items():
            decisions, seconds = turn(seed)
            turns[name].append(decisions / seconds)
    print("| On one core | Decisions a second | Against its peer |\n|---|--:|--:|")
    for name, (_, peer) in RUNS.items():
        rate = median(turns[name])
        ratio = rate / median(turns[peer or name])
        against = f"{ratio:.2f}× {peer}" if peer else ""
        print(f"| {name} | {rate:,.0f} | {against} |", flush=True)


if __name__ == "__main__":
    compare_rates()
