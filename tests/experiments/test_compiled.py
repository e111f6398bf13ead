"""The compiled engine against the Python engine, move for move."""

from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import (
    Allow,
    Clear,
    Demote,
    Discard,
    Game,
    Give,
    Lock,
    Reverse,
    Revolution,
    Rules,
    When,
    bots,
)
from president_widget.bots.compiled_bots import Rounds, in_rows
from president_widget.compiled.codes import BOT_NAMES
from president_widget.compiled.instances import Instance
from president_widget.core import chance
from president_widget.experiments import compiled
from president_widget.game.game import match_of
from president_widget.game.moves.move import play_of
from president_widget.rules.presets import PRESETS

LONGEST_ROUND = 4_000
BOTS = {name: getattr(bots, name) for name in sorted(BOT_NAMES)}


def random_seats(rng, rules):
    return rng.choices(list(BOTS.values()), k=rules.players)


def play_match(rules, seats, seed):
    game = Game(rules, seed)
    game.play_out(seats)
    while game.phase != "match_over":
        game.next_round()
        game.play_out(seats)
    return game


def each_round(rounds):
    count = len(rounds.decisions)
    rows = [in_rows(numbers, len(numbers) // count) for numbers in rounds]
    return [Rounds(*row) for row in zip(*rows, strict=True)]


def assert_same_round(position, played, start=0):
    moves = [play_of(decision.move).cards for decision in position.history[start:]]
    assert played.log[start : start + played.decisions[0]].tolist() == moves, position.setup.rules
    assert tuple(played.places) == position.places
    assert played.points.tolist() == position.state.points[: len(position.hands)]


def assert_same_match(rules, seats, rng):
    seed, index = rng.getrandbits(64), rng.getrandbits(40)
    rounds = each_round(compiled.play_matches(rules, seats, seed, index - 1, 2, log=LONGEST_ROUND))
    game = play_match(rules, seats, chance.match_seed(seed, index))
    for position, played in zip(match_of(game).rounds, rounds[rules.rounds :], strict=True):
        assert_same_round(position, played)


@pytest.mark.slow
@pytest.mark.parametrize("case", range(60))
def test_matches_are_the_same_under_random_rules(case):
    rng = Random(case)
    rules = random_rules(rng).replace(rounds=2)
    assert_same_match(rules, random_seats(rng, rules), rng)


@pytest.mark.slow
@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("preset", PRESETS)
def test_matches_are_the_same_in_every_preset(preset, bot):
    rules = Rules.preset(preset).replace(rounds=3)
    assert_same_match(rules, [BOTS[bot]] * rules.players, Random(preset))


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["hard", "expert"])
@pytest.mark.parametrize("preset", ["classic", "daifugo", "tien-len"])
def test_matches_are_the_same_under_when_rules(preset, bot):
    whens = [
        When("7", then=Give()),
        When("10", then=Discard()),
        When("9", then=Reverse()),
        When("J", then=Revolution(until="clear")),
        When("5", size=2, then=Lock()),
        When("4", on="A", then=[Allow(), Clear()]),
        When("Q", leading=True, then=Demote()),
    ]
    rules = Rules.preset(preset).replace(rounds=4, extra=whens)
    assert_same_match(rules, [BOTS[bot]] * rules.players, Random(preset))


@pytest.mark.slow
@pytest.mark.parametrize("bot", BOTS)
def test_matches_are_the_same_where_choices_are_too_many_to_list(bot):
    whens = [When(["3", "4", "5"], then=Give(3)), When("9", then=Discard(6))]
    for rules in (
        Rules.preset("daifugo").replace(players=2, rounds=2, extra=whens),
        Rules(players=3, decks=2, exchange=[4], suit_lock=True, rounds=2),
    ):
        assert_same_match(rules, [BOTS[bot]] * rules.players, Random(bot))


def assert_plays_out_alike(game, seats, move):
    position = match_of(game).position
    rounds = compiled.play_out([position] * 2, seats, [None, move], log=LONGEST_ROUND)
    for first, played in zip([None, move], each_round(rounds)[2:], strict=True):
        branch = game.copy()
        if first:
            branch.play(first)
        branch.play_out(seats)
        assert_same_round(match_of(branch).position, played, start=len(position.history))


@pytest.mark.slow
@pytest.mark.parametrize("case", range(40))
def test_positions_play_out_the_same(case):
    rng = Random(-case - 1_000)
    rules = random_rules(rng).replace(rounds=2)
    game = play_match(rules, [bots.random] * rules.players, case)
    gifts = [index for index, decision in enumerate(game.history) if decision.move.is_gift]
    game = game.at(rng.choice(gifts if gifts and case % 4 == 0 else range(len(game.history))))
    assert_plays_out_alike(game, random_seats(rng, rules), rng.choice(game.legal_moves))


@pytest.mark.parametrize("bot", BOTS.values())
@pytest.mark.parametrize(
    "game",
    [
        Game.from_hands(["2 4", "9 9 K", "5 5", "A"], turn=0, pile="J", pile_by=3, seed=1),
        Game.from_hands(["2 4 Q", "", "5 5 K", "A 3"], turn=3, pile="J", pile_by=1, seed=1),
        Game.from_hands(["2 4 6", "9 9 K", "5 5", "A"], previous=[0, 1, 2, 3], seed=1),
        Game.from_hands(["", "9 9 K", "5 5", "A 4"], previous=[0, 1, 2, 3], seed=1),
        Game.from_hands(
            ["", "9 K", "5 5", "A 4"], Rules(president_falls=True), turn=2, previous=[1, 0, 2, 3]
        ),
    ],
)
def test_written_positions_play_out_the_same(game, bot):
    assert_plays_out_alike(game, [bot] * 4, game.legal_moves[-1])


def test_a_match_that_takes_many_calls_is_the_same_match():
    rules, seats = Rules(rounds=12), [bots.lowest, bots.random] * 2
    # With such a log, a call has room for five rounds.
    pieces = compiled.play_matches(rules, seats, 5, 10, 1, log=50_000)
    assert pieces.places == compiled.play_matches(rules, seats, 5, 10, 1).places


@pytest.mark.slow
def test_a_call_may_stop_in_the_middle_of_a_round(monkeypatch):
    hand = "3C 3D 3H 4C 4D 4H 5C 5D 5H 6C 6D 7C 7D 8C 2C 2D JK"
    game = Game.from_hands([hand, 5, 5, 5], "zheng-shangyou", turn=0, seed=1)
    position, seats = match_of(game).position, [bots.expert] * 4
    game.play_out(seats)
    call, unfinished = Instance.call, []

    def watched(engine, name):
        status = call(engine, name)
        unfinished.append(engine.read("job", "is_midway")[0])
        return status

    monkeypatch.setattr(Instance, "call", watched)
    for played in each_round(compiled.play_out([position] * 200, seats, log=100)):
        assert_same_round(match_of(game).position, played)
    assert any(unfinished)
