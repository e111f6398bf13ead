"""Measure Expert's strength in every preset and under house rules, and how long its moves take.

    python -m benchmarks.expert [presets] [house-rules] [styles] [times] [--rounds 10000]

Strength is the mean result per round of one Expert, with copies of one rival in all the other
seats. Places count from +2 to -2 in every game, so equal players average 0. Matches have five
rounds, and the 95% intervals are taken over matches. The seed is fixed, so these figures are the
same on every machine. The styles, written here, are players that Expert never met in training.

Move times are this process's CPU time on the Python engine, over the decisions that offer a choice.
About three minutes in all. Needs the `experiments` extra.
"""

import argparse
from collections import Counter
from statistics import median
from time import process_time
from typing import Any, NamedTuple

import numpy as np

from president_widget import Discard, Game, Give, Move, Rules, View, When, bots
from president_widget.experiments import Estimate
from president_widget.experiments.compiled import play_matches
from president_widget.experiments.estimates import moments_of
from president_widget.game.view import Bot
from president_widget.rules.presets import PRESETS
from president_widget.rules.standings import tier

from .ladder import SEED

EVERYTHING = Rules(
    jokers=4,
    wild_jokers=True,
    equal_rank="skip",
    complete_set=True,
    clearing_ranks=["J"],
    bombs=True,
    decks=2,
    larger_sets=True,
    revolution=True,
    forbidden_finish=["A"],
    president_falls=True,
    exchange=(4, 4),
)
CHANGES: list[dict[str, Any]] = [
    {"players": 2},
    {"players": 2, "decks": 2},
    {"players": 3},
    {"players": 5},
    {"players": 6},
    {"players": 7},
    {"players": 8},
    {"players": 10},
    {"decks": 2},
    {"decks": 3, "players": 8},
    {"decks": 2, "players": 8},
    {"later_lead": "last"},
    {"exchange": (0, 0)},
    {"exchange": (4, 4)},
    {"jokers": 2},
    {"jokers": 4, "wild_jokers": True},
    {"equal_rank": "allow"},
    {"equal_rank": "skip"},
    {"equal_rank": "allow", "complete_set": True},
    {"clearing_ranks": ("8",)},
    {"bombs": True},
    {"passing": "final"},
    {"larger_sets": True},
    {"revolution": True},
    {"forbidden_finish": ("2",)},
    {"president_falls": True},
    {"runs": "suited"},
    {"runs": "mixed"},
    {"suit_order": "DCHS"},
    {"suit_lock": True},
    {"wild_ranks": ("2",)},
    {"out_of_turn": ("complete",)},
    {"tribute": "asked"},
    {"first_out_ends": True},
]
HOUSE_RULES = {
    **{"`" + ", ".join(f"{k}={v!r}" for k, v in c.items()) + "`": Rules(**c) for c in CHANGES},
    "twelve rules at once": EVERYTHING,
    "7s give, 10s discard": Rules(extra=[When("7", then=Give()), When("10", then=Discard())]),
}
RICH_HANDS = [
    "3C 3D 3H 4C 4D 4H 5C 5D 5H 6C 6D 7C 7D 8C 2C 2D JK",
    "3S 6H 7S 8D 9C 9D 10H JC QC KC AC 2H",
    "4S 6S 8H 9H 10C 10D JD QD QH KD AD 2S",
    "5S 7H 8S 9S 10S JH JS QS KH KS AH AS RJ",
]


class Strength(NamedTuple):
    places: Estimate
    points: Estimate  # The game's own.


def strength(rules: Rules, rival: Bot, rounds: int, length: int = 5) -> Strength:
    seats = [bots.expert, *[rival] * (rules.players - 1)]
    played = play_matches(rules.replace(rounds=length), seats, SEED, 0, rounds // length)
    worth = np.array([2 - tier(place, rules.players) for place in range(rules.players + 1)])
    places, points = (
        np.reshape(a[:: rules.players], (-1, length)) for a in (played.places, played.points)
    )
    by_match = worth[places].sum(1), points.sum(1)
    return Strength(*(moments_of(s.tolist())._replace(scale=length).mean() for s in by_match))


def figure(estimate: Estimate) -> str:
    return f"{estimate.value:+.2f} ± {estimate.margin:.2f}"


def row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def measure_presets(rounds: int) -> None:
    print("| Game | Against | Places | Its own points |\n|---|---|--:|--:|")
    for rival in (bots.hard, bots.lowest):
        result = strength(Rules(), rival, 5 * rounds, length=1)
        row("`classic`, single rounds", f"`{rival.__name__}`", *map(figure, result))
    games = {f"`{name}`": Rules.preset(name) for name in PRESETS}
    for name, rules in (games | {'`passing="one_lap"`': Rules(passing="one_lap")}).items():
        row(name, "`hard`", *map(figure, strength(rules, bots.hard, rounds)))
    for rival in (bots.lowest, bots.random):
        result = strength(Rules.preset("big-two-paper"), rival, 2 * rounds)
        row("`big-two-paper`", f"`{rival.__name__}`", *map(figure, result))


def measure_house_rules(rounds: int) -> None:
    print("| Rules | Against `hard` |\n|---|--:|")
    for name, rules in HOUSE_RULES.items():
        row(name, figure(strength(rules, bots.hard, rounds // 4).places))


def miser(view: View) -> Move:
    """As `lowest`, but with six cards or more it answers only from up to three ranks higher."""
    move = bots.lowest(view)
    if not view.pile or move.rank is None or len(view.hand) < 6:
        return move
    is_cheap = view.strength(move.rank) - view.strength(view.pile[0].rank) <= 3
    return move if is_cheap else view.legal_moves[-1]


def blocker(view: View) -> Move:
    """Plays its weakest whole group, but its strongest once a rival is down to three cards."""
    held = Counter(card.rank for card in view.hand)
    whole = [m for m in view.legal_moves if m.rank and held[m.rank] == len(m.cards)]
    rivals = [size for seat, size in enumerate(view.hand_sizes) if size and seat != view.seat]
    if not whole:
        return bots.lowest(view)
    return whole[-1] if min(rivals) <= 3 else whole[0]


def measure_styles(rounds: int) -> None:
    """Both bots play the same deals, and the interval of the gain is that of the differences."""

    def points(bot: Bot, style: Bot, deal: int) -> int:
        game = Game(Rules(rounds=1), SEED + deal)
        game.play_out([bot, style, style, style])
        return game.scores[0]

    print("| Against three | `expert` | `hard` | Gain |\n|---|--:|--:|--:|")
    for style in (miser, blocker):
        deals = range(rounds // 5)
        expert, hard = (
            [points(b, style, deal) for deal in deals] for b in (bots.expert, bots.hard)
        )
        gains = [ours - theirs for ours, theirs in zip(expert, hard, strict=True)]
        means = [moments_of(values).mean() for values in (expert, hard, gains)]
        row(f"`{style.__name__}`", *map(figure, means))


def measure_times(rounds: int) -> None:
    print("| Game | Median move | Slowest move | Most legal moves |\n|---|--:|--:|--:|")
    deals = range(max(1, rounds // 2_000))
    presets = ("classic", "daifugo", "big-two", "zheng-shangyou")
    games = {f"`{name}`": [Game(name, deal) for deal in deals] for name in presets}
    games["the same, with a hand of 17"] = [Game.from_hands(RICH_HANDS, presets[-1], turn=0)]
    for name, dealt in games.items():
        bots.expert(dealt[0].view(dealt[0].turn or 0))  # Loads the weights.
        timings = [timing for game in dealt for timing in _timings(game)]
        times, counts = zip(*timings, strict=True)
        row(name, f"{median(times):.1f} ms", f"{max(times):.0f} ms", f"{max(counts):,}")


def _timings(game: Game) -> list[tuple[float, int]]:
    """The milliseconds and the number of legal moves, at each choice of a round."""
    timings = []

    def timed(view: View) -> Move:
        count, began = len(view.legal_moves), process_time()
        move = bots.expert(view)
        if count > 1:
            timings.append((1_000 * (process_time() - began), count))
        return move

    game.play_out(timed)
    return timings


TABLES = {
    "presets": measure_presets,
    "house-rules": measure_house_rules,
    "styles": measure_styles,
    "times": measure_times,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("tables", nargs="*", help=f"any of {', '.join(TABLES)}; by default all")
    parser.add_argument("--rounds", type=int, default=10_000, help="for each preset")
    options = parser.parse_args()
    if unknown := set(options.tables) - set(TABLES):
        parser.error(f"There is no table called {min(unknown)}.")
    for table in options.tables or TABLES:
        TABLES[table](options.rounds)
        print()
