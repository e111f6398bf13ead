"""Train one of Expert's networks, and write its weights.

    python -m tools.training.expert family

Expert plays on the compiled engine with its present weights, rounded to integers, against itself
and the other bots under a mix of rules. One pass of PPO over those decisions gives the next ones.
Needs the `test` extra, for numba. See docs/expert.md.
"""

import argparse
import time
from pathlib import Path
from random import Random

import numpy as np

from president_widget.bots.expert_bot import network
from tools.native import room_to_play, scratch_of

from .expert_games import player
from .expert_league import draw_league
from .expert_learning import (
    LAYERS,
    adam_step,
    add_gradient,
    file_of,
    from_bytes,
    random_model,
    to_bytes,
)
from .expert_tape import blank_tape

NETWORKS = [Path(name).stem for name in network.FILES]
TAPE, BATCH = 16_384, 2_048
WARM_UP, REPORT = 20, 60  # In tapes.


def train(options: argparse.Namespace) -> None:
    which = NETWORKS.index(options.network)
    out = options.out or Path(network.__file__).with_name(network.FILES[which])
    rng, tape = np.random.default_rng(options.seed), blank_tape(TAPE)
    resumed = options.resume and network.weight_bytes(NETWORKS.index(options.resume))
    model = from_bytes(resumed) if resumed else random_model(rng)
    slopes, means, squares = np.zeros((3, 1), LAYERS)
    flat = model.view(np.float32), slopes.view(np.float32)
    averages = means.view(np.float32), squares.view(np.float32)
    league, play = draw_league(Random(options.seed), which, 1_500), player(which)
    room = room_to_play()
    tapes = round(options.millions * 1e6 / TAPE)
    for number in range(1, tapes + 1):
        left = 1 - (1 - options.stop_at) * (number - 1) / tapes
        play(league, rng.integers(1 << 63), *room, scratch_of(to_bytes(model, which)), tape)
        curiosity = options.curiosity * (0.2 + 0.8 * left)
        for batch in np.array_split(rng.permutation(tape.used[0]), TAPE // BATCH):
            add_gradient(model, slopes, tape, np.sort(batch), curiosity)
            adam_step(*flat, *averages, options.rate * min(left, number / WARM_UP))
        if number % REPORT == 0 or number in (1, tapes):
            out.write_bytes(file_of(model, which))
            used = tape.used[0]
            print(
                f"{number * TAPE / 1e6:5.1f} million decisions, {time.process_time():5.0f} s:",
                f"surprise {-np.log(tape.chances[:used]).mean():.2f},",
                f"error {(tape.returns - tape.expected[:, 1])[:used].std():.3f},",
                f"points {tape.returns[:used].mean():+.3f}",
                flush=True,
            )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train one of Expert's networks.")
    parser.add_argument("network", choices=NETWORKS)
    parser.add_argument("--millions", type=float, default=50, help="of decisions to learn from")
    parser.add_argument("--rate", type=float, default=1.2e-3, help="Adam's, at the start")
    parser.add_argument("--stop-at", type=float, default=0, help="the share of it left at the end")
    parser.add_argument("--curiosity", type=float, default=0.02, help="the weight of entropy")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--out", type=Path, help="where the weights go, if not into the package")
    parser.add_argument("--resume", choices=NETWORKS, help="start from this network's weights")
    train(parser.parse_args())
