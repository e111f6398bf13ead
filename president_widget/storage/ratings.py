"""A person's rating in each game, on the Elo scale, from their places among rated bots."""

import json
from collections.abc import Iterable, Sequence
from functools import cache
from math import exp, inf, log, sqrt
from pathlib import Path
from typing import NamedTuple

from .store import Entries

BOT_RATINGS = Path(__file__).with_name("bot_ratings.json")
# A lead of this many points makes the odds of finishing ahead e to 1.
SCALE = 400 / log(10)
FIRST_RATING, FIRST_DOUBT = 1400.0, 130.0
PROVISIONAL_ROUNDS = 20
MOST_STEPS = 500
# How far a person's skill may move in a round. It keeps an old rating from freezing.
_DRIFT = 3.0
_BEYOND_REACH = 10_000
_KIND = "rated"


class Rating(NamedTuple):
    # The name of a preset.
    game: str
    value: float
    # One standard deviation. The larger it is, the further a round moves the value.
    doubt: float
    rounds: int


class Step(NamedTuple):
    """One rated round."""

    # A checksum of the cards dealt.
    deal: int
    time: int
    rating: int
    change: int


@cache
def bot_ratings() -> dict[str, dict[str, int]]:
    """By game and bot. `python -m benchmarks.ratings` measures them."""
    games: dict[str, dict[str, int]] = json.loads(BOT_RATINGS.read_bytes())["ratings"]
    return games


def nearest_level(rating: Rating, levels: Iterable[str]) -> str:
    bots = bot_ratings().get(rating.game, {})
    return min(levels, key=lambda level: abs(bots.get(level, inf) - rating.value))


def ratings(entries: Entries) -> list[Rating]:
    """The game last played comes first. One that the list has lost goes on from its last step."""
    listed = list(filter(_is_sound, entries.get_rows("ratings", Rating)))
    lost = entries.names(_KIND, besides={each.game for each in listed})
    found = [
        Rating(game, float(trail[-1].rating), FIRST_DOUBT, len(trail))
        for game in lost
        if (trail := steps(entries, game))
    ]
    return [*listed, *filter(_is_sound, found)]


def steps(entries: Entries, game: str) -> list[Step]:
    """Oldest first."""
    return entries.get_rows(_entry(game), Step)


def after_round(old: Rating, place: int, bots: Sequence[tuple[int, int]]) -> Rating:
    """Glicko's update, with a game against each of the `bots`: its rating, held certain, and place.

    All those games share one hand of cards. Among equals, the number of bots beaten varies
    (n + 2) / 3 times as much as n separate games would, so each counts for that much less.
    """
    weight = 3 / (len(bots) + 2)
    chances = [1 / (1 + exp((rating - old.value) / SCALE)) for rating, _ in bots]
    surprise = sum(place < theirs for _, theirs in bots) - sum(chances)
    information = weight * sum(chance * (1 - chance) for chance in chances) / SCALE**2
    variance = 1 / (1 / (old.doubt**2 + _DRIFT**2) + information)
    value = old.value + variance * weight * surprise / SCALE
    return Rating(old.game, value, sqrt(variance), old.rounds + 1)


def count(
    entries: Entries, game: str, place: int, bots: Sequence[tuple[int, int]], deal: int, time: int
) -> None:
    """A deal that was rated before does not count again, since its cards are known."""
    known, trail = ratings(entries), steps(entries, game)
    if any(step.deal == deal for step in trail):
        return
    old = next((r for r in known if r.game == game), Rating(game, FIRST_RATING, FIRST_DOUBT, 0))
    new = after_round(old, place, bots)
    step = Step(deal, time, round(new.value), round(new.value) - round(old.value))
    entries.put("ratings", [new, *(rating for rating in known if rating is not old)])
    entries.put(_entry(game), [*trail, step][-MOST_STEPS:])


def forget(entries: Entries) -> None:
    for game in entries.names(_KIND):
        entries.drop(_entry(game))
    entries.drop("ratings")


def _is_sound(rating: Rating) -> bool:
    return abs(rating.value) < _BEYOND_REACH and abs(rating.doubt) < _BEYOND_REACH


def _entry(game: str) -> str:
    return f"{_KIND} {game}"
