"""The built-in bots' ratings in each game, against which a player is rated.

    python -m benchmarks.ratings [--games classic scum] [--deals 300] [--master-gain POINTS]

Each game has one `tournament`. The ratings are those that explain how often each bot finished a
round ahead of the others, with Hard at 1500. Master is too slow to take part. It stands above
Expert, in every game, by as much as explains its gain in the "classic" row of benchmarks/master.py.

The results and the ratings go into storage/bot_ratings.json after each game, and what is not asked
for again is kept. It needs the `experiments` extra.
"""

import argparse
import json
from math import exp, log
from typing import Any

from president_widget import tournament
from president_widget.bots.roster import BOTS
from president_widget.rules.presets import PRESETS
from president_widget.storage.ratings import BOT_RATINGS, SCALE

SEED, DEALS = 2027, 300
ANCHOR, ANCHOR_RATING = "hard", 1500
# What benchmarks/master.py gives to the four places.
_POINTS = (2, 1, -1, -2)

# By bot and rival, the share of their rounds in which the bot had the better place.
Shares = dict[str, dict[str, float]]


def measure(game: str, deals: int, jobs: int) -> dict[str, Any]:
    field = [name for name in BOTS if name != "master"]
    result = tournament(field, game, deals=deals, seed=SEED, jobs=jobs)
    if result.interrupted:
        raise KeyboardInterrupt
    met = {bot: {r: s for r, s in result.head_to_head[bot].items() if r in field} for bot in field}
    closest = met["expert"][ANCHOR]
    return {
        "rounds": result.rounds,
        "margin": round((_lead(closest.high) - _lead(closest.low)) / 2),
        "shares": {bot: {r: round(s.value, 4) for r, s in own.items()} for bot, own in met.items()},
    }


def fit(shares: Shares) -> dict[str, float]:
    """Bradley and Terry's model, by Zermelo's iteration. All pairs have met about equally often."""
    strength = dict.fromkeys(shares, 1.0)
    for _ in range(2_000):
        for bot, own in shares.items():
            strength[bot] = sum(own.values()) / sum(1 / (strength[bot] + strength[r]) for r in own)
    return {bot: ANCHOR_RATING + SCALE * log(strength[bot] / strength[ANCHOR]) for bot in shares}


def points_of_lead(lead: float) -> float:
    """Per round, against three equals. Each place goes to one of those left, by their strengths."""
    strength, still_in, points = exp(lead / SCALE), 1.0, 0.0
    for rivals, worth in zip((3, 2, 1, 0), _POINTS, strict=True):
        goes_out = still_in * strength / (strength + rivals)
        points, still_in = points + goes_out * worth, still_in - goes_out
    return points


def ratings_of(data: dict[str, Any]) -> dict[str, dict[str, int]]:
    lead = min(range(-400, 400), key=lambda lead: abs(points_of_lead(lead) - data["master_gain"]))
    ratings = {}
    for game, result in data["results"].items():
        own = {bot: round(value) for bot, value in fit(result["shares"]).items()}
        own["master"] = own["expert"] + lead
        ratings[game] = dict(sorted(own.items(), key=lambda row: row[1]))
    return ratings


def save(data: dict[str, Any]) -> None:
    def by_line(games: dict[str, Any]) -> str:
        return "{\n" + ",\n".join(f'  "{game}": {json.dumps(games[game])}' for game in games) + "}"

    BOT_RATINGS.write_text(
        f'{{"ratings": {by_line(ratings_of(data))},\n"master_gain": {data["master_gain"]},\n'
        f'"results": {by_line(data["results"])}}}\n',
        "utf-8",
    )


def show(data: dict[str, Any]) -> None:
    ratings = ratings_of(data)
    bots = list(ratings["classic"])
    print("| Game |", " | ".join(bot.capitalize() for bot in bots), "| ± |")
    print("|---" + "|--:" * (len(bots) + 1) + "|")
    for game, own in ratings.items():
        cells = [PRESETS[game].label, *(own[bot] for bot in bots), data["results"][game]["margin"]]
        print("|", " | ".join(map(str, cells)), "|")


def _lead(share: float) -> float:
    return SCALE * log(share / (1 - share))


def main() -> None:
    data = json.loads(BOT_RATINGS.read_bytes())
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", nargs="*", choices=PRESETS, default=list(PRESETS))
    parser.add_argument("--deals", type=int, default=DEALS, help="for each bot")
    parser.add_argument("--master-gain", type=float, default=data["master_gain"])
    parser.add_argument("--jobs", type=int, default=2)
    options = parser.parse_args()
    data["master_gain"] = options.master_gain
    save(data)
    for game in options.games:
        data["results"][game] = measure(game, options.deals, options.jobs)
        save(data)
    show(data)


if __name__ == "__main__":
    main()
