"""The compiled engine beside a user's bots, and for single decisions, held to the interpreter."""

from dataclasses import fields
from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Game, IllegalMove, PresidentError, Rules, analyse, bots, simulate
from president_widget.bots import stretches
from president_widget.compiled import instances, loading
from president_widget.game.events import detail_of
from president_widget.game.game import match_of
from president_widget.game.round import real_choices
from president_widget.game.view import view_of
from president_widget.rules.presets import PRESETS

BUILT_IN = [bots.random, bots.lowest, bots.easy, bots.hard, bots.expert]
each_game = pytest.mark.parametrize("game", [*PRESETS, *range(24)])


def rules_of(game):
    rules = Rules.preset(game) if isinstance(game, str) else random_rules(Random(game))
    return rules.replace(rounds=2)


def mine(view):
    return view.rng.choice(view.legal_moves)


@pytest.fixture
def calls(monkeypatch):
    """The names of the module's functions, as they are called."""
    names, call = [], instances.Instance.call
    monkeypatch.setattr(
        instances.Instance, "call", lambda self, name: names.append(name) or call(self, name)
    )
    return names


@pytest.fixture
def loaded(monkeypatch):
    monkeypatch.setattr(loading, "WORK_OF_LOADING", 0)


@pytest.mark.slow
@each_game
def test_a_mixed_table_plays_the_same_rounds_and_shows_the_same_views(game):
    def played(play_out):
        seen, rules, rng = [], rules_of(game), Random(str(game))

        def diarist(view):
            seen.append([getattr(view, field.name) for field in fields(view)])
            return mine(view)

        # The interpreter takes long over Hard and Expert, so each has one seat at most.
        seats = [diarist, rng.choice(BUILT_IN[2:])]
        seats += rng.choices([diarist, *BUILT_IN[:2]], k=rules.players - 2)
        rng.shuffle(seats)
        match = play_out(match_of(Game(rules, seed=1)), seats)
        match = play_out(match.next_round().step(bots.random), seats)
        return match, seen, [detail_of(event) for end in match.rounds for event in end.events]

    assert played(stretches.play_out) == played(lambda match, seats: match.play_out(seats))


@pytest.mark.slow
@each_game
def test_a_single_decision_is_the_interpreters(game, loaded, calls):
    match = stretches.play_out(match_of(Game(rules_of(game), seed=2)), [bots.random] * 10)
    end = stretches.play_out(match.next_round(), [bots.random] * 10).position
    choices = list(real_choices(end, range(10)))
    for position in choices[:2] + choices[2::5]:
        view = view_of(position, position.turn)
        with loading.interpreted():
            expected = bots.hard(view), bots.expert(view)
        assert (bots.hard(view), bots.expert(view)) == expected
    assert "decide" in calls


def test_the_python_engine_never_calls_the_module(loaded, calls):
    seats = [lambda view: bots.expert(view), "expert", "hard", "easy"]
    simulate(Rules.preset("daifugo").replace(rounds=1), seats, matches=1, engine="python")
    analyse(
        Game.from_hands(["4 2", "5 K", "6 A", "7 Q"], turn=0),
        seats=seats,
        engine="python",
        samples=2,
    )
    assert not calls


def test_the_module_is_used_only_once_the_interpreter_has_spent_its_cost(monkeypatch, calls):
    monkeypatch.setattr(loading, "WORK_OF_LOADING", 80)
    monkeypatch.setattr(loading, "_work_so_far", 0)
    first, second = Game(seed=1), Game(seed=1)
    for game in (first, second):
        game.step(bots.expert)
        assert not calls
        game.play_out([mine, "hard", "hard", "hard"])
    assert "stretch" in calls and first.history == second.history


@pytest.mark.slow
def test_mixed_seats_give_the_same_figures_on_both_engines(calls):
    def results(engine):
        options = {"seats": [mine, "hard", "expert", "easy"], "seed": 1, "engine": engine}
        found = (
            simulate(Rules(rounds=2), matches=3, **options),
            simulate(Game(seed=1), matches=3, **options),
            analyse(Game(seed=1).at(0), samples=2, **options),
        )
        assert {result.engine for result in found} == {engine}
        return [result.to_pandas().to_csv() for result in found]

    assert results("python") == results("compiled") and "stretch" in calls


def test_the_engine_is_the_compiled_one_if_it_has_any_seat_to_play():
    game = Game.from_hands(["4 2", "K", "A", "Q"], turn=0)
    assert simulate(game, [mine, mine, mine, "lowest"], matches=1).engine == "compiled"
    assert simulate(game, "master", matches=1, engine="compiled").engine == "compiled"
    assert simulate(game, mine, matches=1).engine == "python"
    with pytest.raises(PresidentError, match="Every seat has a bot of your own"):
        simulate(game, mine, engine="compiled")


def test_a_bot_that_can_only_pass_is_still_held_to_it():
    def stubborn(view):
        return view.hand[0]

    game = Game.from_hands(["2 4", "K 5", "A 6", "Q 7"], turn=0)
    game.play("2")
    with pytest.raises(IllegalMove, match="The bot stubborn answered"):
        simulate(game, ["hard", "hard", stubborn, "hard"], matches=1, engine="compiled")
