"""The tables that Expert trains at: their rules, and the rivals that sit there."""

from contextlib import suppress
from random import Random
from typing import Any, NamedTuple

import numpy as np

from president_widget import Discard, Give, Reverse, Revolution, Rules, RulesError, Skip, When
from president_widget.bots.expert_bot.network import BIG_TWO, SETS
from president_widget.compiled.codes import EASY, EXPERT, HARD, LOWEST, RANDOM
from president_widget.rules.presets import PRESETS
from president_widget.rules.standings import points_by_place
from tools.engine.record_types import Array
from tools.native import notes_of, tables_of

HOUSE_RULES: list[dict[str, Any]] = [
    {"jokers": 2},
    {"jokers": 4},
    {"jokers": 2, "wild_jokers": True},
    {"jokers": 4, "wild_jokers": True},
    {"equal_rank": "allow"},
    {"equal_rank": "skip"},
    {"equal_rank": "allow", "complete_set": True},
    {"equal_rank": "skip", "complete_set": True},
    {"clearing_ranks": ["2"]},
    {"clearing_ranks": ["8"]},
    {"clearing_ranks": ["10"]},
    {"bombs": True},
    {"decks": 2},
    {"decks": 2},
    {"passing": "final"},
    {"passing": "one_lap"},
    {"larger_sets": True},
    {"revolution": True},
    {"forbidden_finish": ["2"]},
    {"forbidden_finish": ["2", "JK", "8"]},
    {"president_falls": True},
    {"later_lead": "last"},
    {"exchange": (0, 0)},
    {"exchange": (1, 1)},
    {"exchange": (4, 3)},
]


FAMILY_RULES: list[dict[str, Any]] = [
    *[{"players": players} for players in (2, 3, 5, 6, 9)],
    {"runs": "suited"},
    {"runs": "mixed"},
    {"runs": "mixed", "multi_runs": "pairs"},
    {"suit_order": "DCHS"},
    {"suit_lock": True},
    {"wild_ranks": ["2"]},
    {"bombs": True, "out_of_turn": ["bomb"]},
    {"out_of_turn": ["complete"]},
    {"extra": [When("7", then=Give()), When("10", then=Discard())]},
    {"extra": [When("J", then=Revolution("clear")), When("5", then=Skip())]},
    {"extra": [When("9", then=Reverse()), When("7", then=Give())]},
]
# How often the family's network meets each game.
GAMES = {
    "daifugo": 11,
    "uec": 11,
    "tien-len": 11,
    "zheng-shangyou": 8,
    "big-two": 8,
    "big-two-paper": 23,
    "dalmuti": 5,
    "one lap": 13,
    "mixed": 10,
}
# The bots that a table's rivals are drawn from. Mostly they are Expert itself and Hard, since it is
# to be strong against strong play.
RIVALS = [[EXPERT], [HARD], [EXPERT, HARD], [LOWEST], [RANDOM]]
RIVALS.append([RANDOM, LOWEST, EASY, HARD, EXPERT])
RIVAL_SHARES, BIG_TWO_RIVAL_SHARES = [27, 35, 10, 16, 6, 6], [3, 76, 15, 4, 0, 2]
BIG_TWO_SHARE = 0.75
# The points that count as one step on the scale of places, where the cards left are scored.
CARD_POINTS = {"cards": 3.5, "cards_to_winner": 7.0}


class League(NamedTuple):
    """By table."""

    tables: Array
    notes: Array
    rounds: Array
    steps: Array  # The points that count as one.


def draw_league(rng: Random, which: int, count: int) -> League:
    """Big Two's network meets that game at most tables, where Hard is the usual rival."""
    drawn, seated = [], []
    for _ in range(count):
        name = "big-two" if which == BIG_TWO and rng.random() < BIG_TWO_SHARE else None
        rules = _sets_rules(rng) if which == SETS else _family_rules(rng, name)
        rivals = rng.choices(RIVALS, BIG_TWO_RIVAL_SHARES if name else RIVAL_SHARES)[0]
        drawn.append(rules)
        seated.append([EXPERT, *rng.choices(rivals, k=rules.players - 1)])
    notes = notes_of(drawn, seated)
    notes["network"] = which
    return League(
        tables_of(drawn),
        notes,
        np.array([rules.rounds for rules in drawn]),
        np.array([_step(rules) for rules in drawn]),
    )


def _step(rules: Rules) -> float:
    points = points_by_place(rules)
    return CARD_POINTS.get(rules.scoring, (max(points) - min(points)) / 4)


def _family_rules(rng: Random, name: str | None) -> Rules:
    name = name or rng.choices(list(GAMES), list(GAMES.values()))[0]
    if name == "one lap":
        return Rules(passing="one_lap", rounds=4)
    if name != "mixed":
        rules = Rules.preset(name).replace(rounds=4)
        seats = [players for players in PRESETS[name].seats if players <= 8]
        is_usual = rng.random() < 0.88 or name == "uec"
        return rules if is_usual else rules.replace(players=rng.choice(seats))
    rules = Rules(rounds=4)
    for fields in rng.sample(FAMILY_RULES, rng.randint(1, 3)) + rng.sample(HOUSE_RULES, 2):
        with suppress(RulesError):  # A mix with no meaning.
            rules = rules.replace(**fields)
    return rules


def _sets_rules(rng: Random) -> Rules:
    usual = [
        Rules(rounds=1),
        Rules(rounds=4),
        Rules.preset("scum").replace(rounds=4, players=rng.choice([4, 4, 5, 6])),
        Rules(rounds=4, players=rng.choice([5, 6])),
        Rules(rounds=4, jokers=2, equal_rank="skip"),
    ]
    if rng.random() < 0.7:
        return rng.choices(usual, [12, 1, 1.5, 1.5, 1])[0]
    fields: dict[str, Any] = {"players": rng.choice([3, 4, 4, 4, 4, 5, 6, 7, 8]), "rounds": 4}
    for rule in rng.sample(HOUSE_RULES, rng.choice([1, 1, 2, 3, 5, 8])):
        fields |= rule
    return Rules(**fields)
