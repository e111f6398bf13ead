"""Train Expert's network, and write its weights.

    python -m training.expert

Expert plays on the compiled engine with its present weights, rounded to integers, against itself
and the other bots under a mix of rules. One pass of PPO over those decisions gives the next ones.
Needs the `experiments` extra. See docs/expert.md.
"""

import argparse
import time
from pathlib import Path
from random import Random

import numpy as np

from president_widget import Rules, bots
from president_widget.bots.expert_bot import network as expert_network
from president_widget.engine.view import Bot
from president_widget.experiments.compiled import kernel, play_matches
from president_widget.experiments.compiled.expert import brain_of

from .expert_games import POINTS, blank_tape, draw_tables, play
from .expert_learning import LAYERS, adam_step, add_gradient, random_model, to_bytes

TAPE, BATCH = 32_768, 2_048
WARM_UP, REPORT = 30, 150  # In tapes.


def points_against(rival: Bot, weights: bytes) -> float:
    """Expert's mean points in single classic rounds, on deals that it does not train on."""
    seats = [bots.expert, rival, rival, rival]
    places, _, _ = play_matches(
        Rules(rounds=1), seats, seed=0, first=0, count=10_000, weights=weights
    )
    return float(POINTS[4, places[:, 0, 0]].mean())


def train(options: argparse.Namespace) -> None:
    rng, tape = np.random.default_rng(options.seed), blank_tape(TAPE)
    model = np.load(options.resume) if options.resume else random_model(rng)
    slopes, means, squares = np.zeros((3, 1), LAYERS)
    flat = model.view(np.float32), slopes.view(np.float32)
    averages = means.view(np.float32), squares.view(np.float32)
    states, rounds = draw_tables(Random(options.seed), 10_000)
    hard, tapes = kernel.hard(), round(options.millions * 1e6 / TAPE)
    for number in range(1, tapes + 1):
        left = 1 - (number - 1) / tapes
        key = np.uint64(rng.integers(1 << 63))
        play(states, rounds, key, hard, brain_of(to_bytes(model)), tape)
        for batch in np.array_split(rng.permutation(tape.used[0]), TAPE // BATCH):
            add_gradient(
                model, slopes, tape, np.sort(batch), options.curiosity * (0.2 + 0.8 * left)
            )
            adam_step(*flat, *averages, options.rate * min(left, number / WARM_UP))
        if number % REPORT == 0 or number == tapes:
            weights = to_bytes(model)
            options.out.write_bytes(expert_network.HEADER + weights)
            if options.checkpoint:
                np.save(options.checkpoint, model)
            print(
                f"{number * TAPE / 1e6:5.0f} million decisions, {time.process_time():5.0f} s:",
                f"{points_against(bots.lowest, weights):+.3f} against lowest,",
                f"{points_against(bots.hard, weights):+.3f} against hard;",
                f"surprise {-np.log(tape.chances[: tape.used[0]]).mean():.2f}",
                flush=True,
            )


if __name__ == "__main__":
    shipped = Path(expert_network.__file__).with_name(expert_network.FILE)
    parser = argparse.ArgumentParser(description="Train Expert's network.")
    parser.add_argument("--millions", type=float, default=100, help="of decisions to learn from")
    parser.add_argument("--rate", type=float, default=1.5e-3, help="Adam's, falling to 0")
    parser.add_argument("--curiosity", type=float, default=0.02, help="the weight of entropy")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, default=shipped, help="where the weights go")
    parser.add_argument("--checkpoint", type=Path, help="also save the model, for --resume")
    parser.add_argument("--resume", type=Path, help="start from a checkpoint")
    train(parser.parse_args())
