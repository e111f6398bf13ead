import hashlib
import pickle
import sys
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from benchmarks.endurance import random_rules
from president_widget import (
    Discard,
    Game,
    Give,
    HouseRule,
    IllegalMove,
    PresidentError,
    Reverse,
    Rules,
    Table,
    When,
    bots,
)
from president_widget.experiments import env, simulate
from president_widget.rules.presets import PRESETS

QUESTIONS = Rules(
    tribute="asked",
    bombs=True,
    out_of_turn=("bomb", "complete"),
    extra=[When("7", then=Give()), When("10", then=Discard()), When("9", then=Reverse())],
)
each_preset = pytest.mark.parametrize("preset", [*PRESETS, pytest.param(QUESTIONS, id="questions")])


def first_legal(observation):
    return observation["action_mask"].argmax()


def play(environment, bot):
    """Play an episode, and return each seat's total reward and how the episode ended."""
    totals, endings = dict.fromkeys(environment.agents, 0), set()
    for agent in environment.agent_iter():
        observation, reward, terminated, truncated, _ = environment.last()
        assert environment.observation_space(agent).contains(observation)
        totals[agent] += reward
        if terminated or truncated:
            endings.add("terminated" if terminated else "truncated")
            environment.step(None)
        else:
            if environment.moves:
                assert observation["action_mask"].sum() == len(environment.game.legal_moves)
            environment.step(environment.action_of(bot))
    return tuple(totals.values()), *endings


@pytest.mark.slow
@each_preset
# PettingZoo warns of any observation that has an action mask, except in its own games.
@pytest.mark.filterwarnings("ignore:Observation (is not a NumPy array|space for each agent)")
def test_pettingzoos_api_test(preset):
    api_test(env(preset), num_cycles=300)


@pytest.mark.slow
@each_preset
def test_pettingzoos_seed_test(preset):
    seed_test(lambda: env(preset), num_cycles=40)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(8))
def test_an_episode_is_the_match_of_its_seed_and_pays_its_scores(seed):
    rules = random_rules(Random(seed)).replace(rounds=2)
    environment, game = env(rules), Game(rules, seed)
    environment.reset(seed=seed)
    game.play_out(bots.easy)
    game.next_round()
    game.play_out(bots.easy)
    assert play(environment, "easy") == (game.scores, "terminated")
    assert environment.game.history == game.history


def test_an_endless_match_is_truncated():
    environment = env("scum")
    assert play(environment, bots.lowest) == (environment.game.scores, "truncated")
    assert environment.game.round == 10


def test_rounds_without_a_decision_are_paid_too():
    class NoLeads(HouseRule):
        def forbids(self, view, move):
            return "No."

    environment = env(Rules(rounds=1, extra=[NoLeads()]))
    assert play(environment, bots.lowest) == (environment.game.scores, "terminated")


def test_a_seed_fixes_the_later_episodes_too():
    def deals():
        environment = env()
        for seed in (5, None, None):
            environment.reset(seed=seed)
            yield environment.game.hands

    assert list(deals()) == list(deals())
    assert len(set(deals())) == 3


def test_an_observation_holds_no_hidden_card():
    seen = []
    for rivals in (["5 5", "9 K", "A"], ["5 9", "5 A", "K"]):
        environment = env()
        environment.game = Game.from_hands(["3 3 4", *rivals], turn=0)
        seen.append(environment.observe("seat_0")["observation"])
    assert np.array_equal(*seen)
    assert seen[0][:3].tolist() == [2, 1, 0]
    assert seen[0][42:46].tolist() == [3, 2, 2, 1]


@pytest.mark.parametrize(
    ("action", "message"), [(0, "pass.*not legal"), (-1, "from 0 to 156"), (None, "whole number")]
)
def test_a_bad_action_changes_nothing(action, message):
    environment = env()
    agent = environment.agent_selection
    with pytest.raises(PresidentError, match=message):
        environment.step(action)
    assert (environment.agent_selection, environment.game.history) == (agent, ())


def test_a_policy_takes_a_seat():
    bot = env().bot(first_legal)
    table = Table(seats=[bot, "hard", "hard", "hard"], seed=1)
    assert table.game.phase == "round_over"
    assert (
        simulate(Rules(rounds=2), seats=[bot, *["hard"] * 3], matches=4, seed=1).points[0].value < 0
    )


def test_a_policy_is_told_what_it_cannot_play():
    with pytest.raises(PresidentError, match="made for 4 players, not 5"):
        Game(Rules(players=5)).step(env().bot(first_legal))
    with pytest.raises(PresidentError, match="no move JK"):
        Game.from_hands(["JK", "3", "4", "5"], Rules(jokers=1), turn=0).step(env().bot(first_legal))
    with pytest.raises(IllegalMove, match="action_mask"):
        Game().step(env().bot(lambda observation: 0))


def test_it_renders_as_text():
    environment = env(render_mode="ansi")
    assert f"seat_3: {environment.game.hands[3]}" in environment.render()


def test_rendering_without_a_mode_warns_as_pettingzoos_own_games_do(capsys):
    with pytest.warns(UserWarning, match="render_mode"):
        assert env().render() is None
    assert not capsys.readouterr().out


def test_without_pettingzoo_it_names_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    with pytest.raises(PresidentError, match=r"\.\[rl\]"):
        env()


def test_pettingzoos_render_test(capsys):
    render_test(env)
    assert "seat_3: " in capsys.readouterr().out


def test_an_action_may_be_an_array_that_the_action_space_contains():
    environment = env()
    action = np.array(environment.action_of("lowest"))
    assert environment.action_space("seat_0").contains(action)
    for refused in (action[None], action.astype(float)):
        with pytest.raises(PresidentError, match="An action must be"):
            environment.step(refused)
    expected = environment.game.copy().step(bots.lowest)
    environment.step(action)
    assert environment.game.history[-1].move == expected


def test_after_the_end_it_says_to_reset():
    environment = env(Rules(rounds=1))
    play(environment, "lowest")
    for call in (environment.last, lambda: environment.step(None), lambda: environment.step(0)):
        with pytest.raises(IllegalMove, match=r"The episode is over. Call reset\(\)"):
            call()


def test_a_policys_bot_can_be_pickled():
    bot = env().bot(first_legal)
    copy = pickle.loads(pickle.dumps(bot))
    assert copy.__name__ == "first_legal"
    assert Game(seed=1).step(copy) == Game(seed=1).step(bot)


def fingerprint(rules):
    """Of the actions, the spaces, and all that every seat observes in an episode."""
    environment, digest, rng = env(rules), hashlib.sha256(), Random(1)
    environment.reset(seed=1)
    digest.update(repr([(move.is_gift, str(move)) for move in environment.moves]).encode())
    digest.update(repr(environment.observation_space("seat_0")).encode())
    while not any(environment.terminations.values()):
        for agent in environment.agents:
            digest.update(b"".join(map(bytes, environment.observe(agent).values())))
        legal = environment.last()[0]["action_mask"].nonzero()[0]
        environment.step(legal[int(rng.random() * len(legal))])
    return len(environment.moves), digest.hexdigest()[:12]


# As release 0.1.0 gives them.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({}, (157, "f844d1b8b2b2")),
        ({"bombs": True, "clearing_ranks": ["2"], "passing": "final"}, (157, "a8e016da1851")),
        (
            {"players": 6, "decks": 2, "jokers": 4, "wild_jokers": True, "revolution": True},
            (644, "aa260d22ed07"),
        ),
        (
            {"players": 3, "jokers": 1, "exchange": (3, 0), "larger_sets": True},
            (600, "46d648ebf6af"),
        ),
    ],
)
def test_trained_agents_keep_their_actions_and_observations(fields, expected):
    assert fingerprint(Rules(rounds=2, **fields)) == expected


def spelt(environment, names):
    for name in names.split():
        environment.step(environment.actions.index(name))


def offered(environment):
    mask = environment.last()[0]["action_mask"]
    return [environment.actions[action] for action in mask.nonzero()[0]]


def test_cards_are_picked_one_at_a_time_with_what_a_wild_card_stands_for():
    environment = env("daifugo")
    environment.game = game = Game.from_hands(["5H 6H JK", "3C", "4C", "7C"], "daifugo", turn=0)
    environment.agent_selection = "seat_0"
    assert offered(environment) == ["5H", "6H", "JK"]
    before = [environment.observe(agent)["observation"] for agent in ("seat_0", "seat_1")]
    spelt(environment, "5H")
    assert offered(environment) == ["done", "6H", "JK"]
    after = [environment.observe(agent)["observation"] for agent in ("seat_0", "seat_1")]
    assert [(a != b).sum() for a, b in zip(before, after, strict=True)] == [1, 0]
    with pytest.raises(IllegalMove, match=r"\(pass\) is not legal now"):
        spelt(environment, "pass")
    with pytest.raises(PresidentError, match="does not start with 5H"):
        environment.action_of(lambda view: "6H")
    spelt(environment, "6H JK =7H")
    assert not game.history
    spelt(environment, "done")
    assert str(game.history[0].move) == "5H 6H JK=7H"


@pytest.mark.slow
@each_preset
def test_the_actions_are_few_and_spell_every_legal_move_in_its_own_way(preset):
    environment = env(preset)
    environment.reset(seed=2)
    assert len(environment.actions) < 160
    game, encoding = environment.game, environment._encoding
    while game.turn is not None:
        spellings = {encoding.spelling(move) for move in game.legal_moves}
        assert len(spellings) == len(game.legal_moves)
        game.step(environment.bot(first_legal))


def test_rules_with_too_many_choices_of_cards_to_mask_are_refused():
    rules = Rules.preset("daifugo").replace(players=2, extra=[When("7", then=Give(8))])
    with pytest.raises(PresidentError, match="too many to encode"):
        env(rules)
