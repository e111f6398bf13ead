"""Measure the built-in bots' ratings in each game, against which a player is rated.

    python -m benchmarks.ratings [--games classic scum] [--deals 200] [--master FILE]

Each game has one `tournament`. The ratings are those that explain how often each bot finished a
round ahead of the others, with Hard at 1500. Master is too slow to take part. Its lead over Expert
explains how often it finished ahead of an Expert in that game, in the rounds that
`python -m benchmarks.master --keep FILE` has saved.

The results and the ratings go into storage/bot_ratings.json after each game, and what is not asked
for again is kept. It needs the `experiments` extra.
"""

import argparse
import json
from math import log
from pathlib import Path
from typing import Any

from president_widget import tournament
from president_widget.bots.roster import BOTS
from president_widget.experiments import Estimate
from president_widget.rules.presets import PRESETS
from president_widget.storage.ratings import BOT_RATINGS, SCALE

from .master import kept_rounds, mean_of

SEED, DEALS = 2027, 200
ANCHOR, ANCHOR_RATING = "hard", 1500

# By bot and rival, the share of their rounds in which the bot had the better place.
Shares = dict[str, dict[str, float]]


def measure(game: str, deals: int, jobs: int) -> dict[str, Any]:
    field = [name for name in BOTS if name != "master"]
    result = tournament(field, game, deals=deals, seed=SEED, jobs=jobs)
    if result.interrupted:
        raise KeyboardInterrupt
    met = {bot: {r: s for r, s in result.head_to_head[bot].items() if r in field} for bot in field}
    return {
        "rounds": result.rounds,
        "margin": _margin(met["expert"][ANCHOR]),
        "shares": {bot: {r: round(s.value, 4) for r, s in own.items()} for bot, own in met.items()},
    }


def fit(shares: Shares) -> dict[str, float]:
    """Bradley and Terry's model, by Zermelo's iteration. All pairs have met about equally often."""
    strength = dict.fromkeys(shares, 1.0)
    for _ in range(2_000):
        for bot, own in shares.items():
            strength[bot] = sum(own.values()) / sum(1 / (strength[bot] + strength[r]) for r in own)
    return {bot: ANCHOR_RATING + SCALE * log(strength[bot] / strength[ANCHOR]) for bot in shares}


def measure_master(rounds: list[dict[str, Any]]) -> dict[str, Any]:
    """Among Experts, one of them finishes ahead of half of the others."""
    gain = mean_of(rounds, "beaten")
    share = Estimate(0.5 + gain.value, 0.5 + gain.low, 0.5 + gain.high)
    return {"rounds": len(rounds), "margin": _margin(share), "share": round(share.value, 4)}


def ratings_of(data: dict[str, Any]) -> dict[str, dict[str, int]]:
    ratings = {}
    for game, result in data["results"].items():
        own = {bot: round(value) for bot, value in fit(result["shares"]).items()}
        if game in data["master"]:
            own["master"] = own["expert"] + round(_lead(data["master"][game]["share"]))
        ratings[game] = dict(sorted(own.items(), key=lambda row: row[1]))
    return ratings


def save(data: dict[str, Any]) -> None:
    def by_line(games: dict[str, Any]) -> str:
        return "{\n" + ",\n".join(f'  "{game}": {json.dumps(games[game])}' for game in games) + "}"

    BOT_RATINGS.write_text(
        f'{{"ratings": {by_line(ratings_of(data))},\n"master": {by_line(data["master"])},\n'
        f'"results": {by_line(data["results"])}}}\n',
        "utf-8",
    )


def show(data: dict[str, Any]) -> None:
    ratings = ratings_of(data)
    bots = list(ratings["classic"])
    print("| Game |", " | ".join(bot.capitalize() for bot in bots), "| Expert ± | Master ± |")
    print("|---" + "|--:" * (len(bots) + 2) + "|")
    for game, own in ratings.items():
        margins = (data[part].get(game, {}).get("margin") for part in ("results", "master"))
        cells = [PRESETS[game].label, *map(own.get, bots), *margins]
        print("|", " | ".join(map(str, cells)), "|")


def _margin(share: Estimate) -> int:
    return round((_lead(share.high) - _lead(share.low)) / 2)


def _lead(share: float) -> float:
    return SCALE * log(share / (1 - share))


def main() -> None:
    data = json.loads(BOT_RATINGS.read_bytes())
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", nargs="*", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--deals", type=int, default=DEALS, help="for each bot")
    parser.add_argument("--master", type=Path, help="a file of Master's rounds")
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    kept = kept_rounds(options.master) if options.master else []
    for game in PRESETS:
        if rounds := [each for each in kept if each["row"] == game]:
            data["master"][game] = measure_master(rounds)
    save(data)
    for game in options.games:
        data["results"][game] = measure(game, options.deals, options.jobs)
        save(data)
    show(data)


if __name__ == "__main__":
    main()
