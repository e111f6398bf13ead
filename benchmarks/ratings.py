"""The built-in bots' ratings in each game, against which a player is rated.

    python -m benchmarks.ratings [--games classic scum] [--bots expert] [--matches 400]

Every two bots meet in matches of five rounds: one of them alone against copies of the other, as a
person plays, and then the other way round. Master is slow, so it only sits alone against Expert,
for a few matches. The ratings are those that best explain how often each finished a round ahead of
the other, with Hard at 1500. The results and the ratings go into storage/bot_ratings.json after
each meeting, and results that were not asked for again are kept. It needs `experiments`.
"""

import argparse
import json
from itertools import permutations
from math import log, sqrt
from statistics import fmean, stdev
from typing import Any

import numpy as np

from president_widget import Game, Rules
from president_widget.bots.roster import BOTS
from president_widget.core.chance import match_seed
from president_widget.games.presets import PRESETS
from president_widget.storage.ratings import BOT_RATINGS, SCALE

SEED, ROUNDS = 2027, 5
ANCHOR, ANCHOR_RATING = "hard", 1500
SLOW, SLOW_RIVAL = "master", "expert"

# By "bot against rival": the matches, the share of rivals that it finished ahead of, and its error.
Results = dict[str, list[float]]


def meetings() -> list[tuple[str, str]]:
    slow = [(SLOW, SLOW_RIVAL)] if SLOW in BOTS else []
    return [*permutations([name for name in BOTS if name != SLOW], 2), *slow]


def places_of(rules: Rules, bot: str, rival: str, matches: int, engine: str) -> list[list[int]]:
    """The lone bot's place in each round of each match."""
    seats = [BOTS[bot], *[BOTS[rival]] * (rules.players - 1)]
    if engine == "compiled":
        from president_widget.experiments.compiled import play_matches

        places: list[list[int]] = (
            play_matches(rules, seats, SEED, 0, matches).places[:, :, 0].tolist()
        )
        return places
    games = [Game(rules, match_seed(SEED, index)) for index in range(matches)]
    for game in games:
        game.play_out(seats)
        while game.phase != "match_over":
            game.next_round()
            game.play_out(seats)
    return [[standing.places[0] for standing in game.standings] for game in games]


def meet(game: str, bot: str, rival: str, matches: int, engine: str) -> list[float]:
    rules = Rules.preset(game).replace(rounds=ROUNDS)
    shares = [
        (rules.players - fmean(places)) / (rules.players - 1)
        for places in places_of(rules, bot, rival, matches, engine)
    ]
    return [matches, round(fmean(shares), 4), round(stdev(shares) / sqrt(matches), 4)]


def fit(results: Results) -> dict[str, list[int]]:
    """Each bot's rating and the half-width of its 95% interval, by weighted least squares."""
    pairs = [name.split(" against ") for name in results]
    free = sorted({bot for pair in pairs for bot in pair} - {ANCHOR})
    design = np.array([[(bot == one) - (bot == other) for bot in free] for one, other in pairs])
    leads = np.array([SCALE * log(share / (1 - share)) for _, share, _ in results.values()])
    errors = np.array([SCALE * e / (share * (1 - share)) for _, share, e in results.values()])
    weighted = design / errors[:, None]
    covariance = np.linalg.pinv(weighted.T @ weighted)
    values = covariance @ weighted.T @ (leads / errors)
    # One scale does not explain all meetings exactly, and the intervals widen by as much.
    misfit = np.sum(((design @ values - leads) / errors) ** 2) / max(len(pairs) - len(free), 1)
    margins = 1.96 * np.sqrt(np.diag(covariance) * max(misfit, 1))
    rated = {
        bot: [round(ANCHOR_RATING + value), round(margin)]
        for bot, value, margin in zip(free, values, margins, strict=True)
    }
    return dict(sorted((rated | {ANCHOR: [ANCHOR_RATING, 0]}).items(), key=lambda row: row[1]))


def save(results: dict[str, Results]) -> None:
    def lines(games: dict[str, Any]) -> str:
        return ",\n".join(f"  {json.dumps(game)}: {json.dumps(games[game])}" for game in games)

    ratings = {game: fit(own) for game, own in results.items()}
    text = f'{{"ratings": {{\n{lines(ratings)}\n}}, "results": {{\n{lines(results)}\n}}}}\n'
    BOT_RATINGS.write_text(text, "utf-8")


def show(results: dict[str, Results]) -> None:
    print("| Game |", " | ".join(f"`{bot}`" for bot in BOTS), "|")
    print("|---" + "|--:" * len(BOTS) + "|")
    for game, own in results.items():
        cells = {bot: f"{v} ±{m}" if m else str(v) for bot, (v, m) in fit(own).items()}
        print(f"| {PRESETS[game].label} |", " | ".join(cells.get(bot, "") for bot in BOTS), "|")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", nargs="*", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--bots", nargs="+", choices=BOTS, default=list(BOTS))
    parser.add_argument("--matches", type=int, default=400, help="for each meeting")
    parser.add_argument("--engine", choices=["compiled", "python"], default="compiled")
    options = parser.parse_args()
    results = json.loads(BOT_RATINGS.read_bytes())["results"] if BOT_RATINGS.exists() else {}
    for game in options.games:
        for bot, rival in meetings():
            if {bot, rival} & {*options.bots}:
                result = meet(game, bot, rival, options.matches, options.engine)
                results.setdefault(game, {})[f"{bot} against {rival}"] = result
                save(results)
    show(results)


if __name__ == "__main__":
    main()
