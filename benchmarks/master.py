"""Measure what Master gains on Expert, in each game, and how long its moves take.

    python -m benchmarks.master [ROW ...] [--rounds N] [--keep FILE] [--seconds S] [--jobs 2]

Master plays a round in seat 0. Wherever it leaves Expert's move, both moves are played out with
Expert in its seat. On the real deal, those differences add up to exactly Master's result less
Expert's: the "paired" gain. Taking each difference over the deal's lookalikes instead gives the
same mean with less luck in it, and is done where the rivals are Experts.
Places count from +2 to -2.

No tuning saw these seeds. `--keep` saves each round, so that a run can stop after `--seconds` and
go on later, and so that benchmarks.ratings can rate Master from it. A round takes a second or two
of one core. It needs the `experiments` extra.
"""

import argparse
import json
from collections.abc import Callable
from contextlib import suppress
from functools import cache, partial
from multiprocessing import Pool
from operator import sub
from pathlib import Path
from random import Random
from statistics import median
from time import monotonic, process_time
from typing import Any, NamedTuple

from president_widget import Game, Move, Rules, RulesError, bots
from president_widget.bots.master_bot.bot import search
from president_widget.experiments import Estimate
from president_widget.experiments.estimates import moments_of
from president_widget.game.game import match_of
from president_widget.game.moves.move import play_of
from president_widget.game.view import Bot
from president_widget.rules.presets import PRESETS
from president_widget.rules.standings import tier

from .expert import figure, miser, row
from .lookalikes import Lookalikes
from .mixes import random_when

SEED = 9_000_000
# How many deals are tried as a deal's lookalikes.
DEALS = 256
_WORTHS, _FINE = ("places", "points", "beaten"), 1_000_000


class Row(NamedTuple):
    rules: Callable[[int], Rules]  # By the round's index.
    rival: Bot
    rounds: int
    # Which round of a match it is. Expert plays the earlier ones.
    number: int = 1


def preset(name: str) -> Callable[[int], Rules]:
    return lambda _: Rules.preset(name)


@cache
def random_whens(number: int) -> Rules:
    """The classic game with one to four random `When` rules."""
    rng, rules = Random(SEED + number), Rules()
    count = rng.randint(1, 4)
    while len(rules.extra) < count:
        with suppress(RulesError):
            rules = rules.replace(extra=[*rules.extra, random_when(rng, rules)])
    return rules


# More where a round is quick, or the gain is small.
_ROUNDS = {"classic": 260, "zheng-shangyou": 170, "big-two": 170, "big-two-paper": 260}
_ROUNDS |= {"daifugo": 110}
ROWS = {name: Row(preset(name), bots.expert, _ROUNDS.get(name, 65)) for name in PRESETS} | {
    "miser": Row(preset("classic"), miser, 150),
    "whens": Row(random_whens, bots.hard, 60, number=2),
}


def play_round(name: str, index: int, bot: Bot = bots.master, deals: int = DEALS) -> dict[str, Any]:
    """The bot's gains on Expert in one round, and the CPU time of each of its choices."""
    rules_of, rival, _, number = ROWS[name]
    game = Game(rules_of(index).replace(rounds=None), SEED + index)
    seats = [bots.expert, *[rival] * (game.rules.players - 1)]
    while game.round < number:
        game.play_out(seats)
        game.next_round()
    first, experts = match_of(game).position, game.copy()
    experts.play_out(seats)
    has_lookalikes = rival is bots.expert and number == 1
    gains, own, times = [0.0] * len(_WORTHS), list[Move](), []
    while game.turn is not None:
        if game.turn:
            game.step(rival)
            continue
        view, began = game.view(0), process_time()
        move = view.legal_moves[view.legal_moves.index(bot(view))]
        if len(view.legal_moves) > 1:
            times.append(round(process_time() - began, 3))
        if has_lookalikes and move != (usual := bots.expert(view)):
            alike = Lookalikes(first, match_of(game).position, own, Random(f"{index} {len(own)}"))
            drawn = alike.draw(deals)
            for sign, tried in ((1, move), (-1, usual)):
                for place, points, share in alike.results(drawn, tried):
                    for at, worth in enumerate(_worths(place, points, len(seats))):
                        gains[at] += sign * share * worth
        if play_of(view.legal_moves[0]).size:
            own.append(move)
        game.play(move)
    ours, theirs = (_worths(g.places[0] or 0, g.scores[0], len(seats)) for g in (game, experts))
    paired = list(map(sub, ours, theirs))
    means = dict(zip(_WORTHS, gains if has_lookalikes else paired, strict=True))
    return {"row": name, "index": index, **means, "paired": paired[0], "times": times}


def _worths(place: int, points: int, players: int) -> tuple[float, ...]:
    """The place from +2 to -2, the game's own points, and the share of the rivals beaten."""
    return 2 - tier(place, players), points, (players - place) / (players - 1)


def mean_of(rounds: list[dict[str, Any]], key: str) -> Estimate:
    return moments_of([round(_FINE * each[key]) for each in rounds])._replace(scale=_FINE).mean()


def kept_rounds(path: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, path.read_text(encoding="utf-8").splitlines()))


def report(results: list[dict[str, Any]], names: list[str]) -> None:
    row("Row", "Rounds", "Gain", "In its own points", "Paired gain", "Median move", "Slowest")
    print("|---" + "|--:" * 6 + "|")
    for name in names:
        if rounds := [each for each in results if each["row"] == name]:
            gains = (figure(mean_of(rounds, key)) for key in ("places", "points", "paired"))
            times = [time for each in rounds for time in each["times"]]
            row(name, f"{len(rounds):,}", *gains, f"{median(times):.2f} s", f"{max(times):.2f} s")


def _warm() -> None:
    """Load the engine and the networks, which is no part of a move's time."""
    for name in ("classic", "daifugo", "big-two"):
        Game(name, SEED - 1).step(partial(search, work=1))


def _play(task: tuple[str, int]) -> dict[str, Any]:
    return play_round(*task)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("rows", nargs="*", help=f"any of {', '.join(ROWS)}; by default all")
    parser.add_argument("--rounds", type=int, help="for each row")
    parser.add_argument("--keep", type=Path, help="a file of the rounds played so far")
    parser.add_argument("--seconds", type=float, help="stop after so long")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"There is no row called {min(unknown)}.")
    names, keep, began = options.rows or list(ROWS), options.keep, monotonic()
    results = kept_rounds(keep) if keep and keep.exists() else []
    done = {(result["row"], result["index"]) for result in results}
    counts = {n: ROWS[n].rounds if options.rounds is None else options.rounds for n in names}
    tasks = [(n, i) for n in names for i in range(counts[n]) if (n, i) not in done]
    tasks.sort(key=lambda task: task[1] / counts[task[0]])
    with Pool(options.jobs, _warm) as pool:
        for result in pool.imap_unordered(_play, tasks):
            results.append(result)
            if keep:
                with keep.open("a", encoding="utf-8") as file:
                    print(json.dumps(result), file=file)
            if options.seconds and monotonic() - began > options.seconds:
                break
    report(results, names)


if __name__ == "__main__":
    main()
