"""The solver against plain search on the public `Game`, under random house rules."""

from random import Random

import pytest

from president_widget import Discard, Game, Give, Lesson, Lock, Reverse, Revolution, Rules, When
from president_widget.game.game import match_of
from president_widget.lessons import Session
from president_widget.lessons.solving.solver import StepSolver

RULES = [
    Rules(),
    Rules.preset("scum"),
    Rules(equal_rank="skip", complete_set=True, passing="final"),
    Rules(equal_rank="allow", passing="one_lap", larger_sets=True),
    Rules(forbidden_finish=["2"], jokers=2, wild_jokers=True, revolution=True),
]


def small_step(seed):
    chance, rules = Random(seed), RULES[seed % len(RULES)]
    deck = [*["5", "9", "K", "2"] * 4, *["JK"] * rules.jokers]
    chance.shuffle(deck)
    hands = [deck[:4], deck[4:6], deck[6:8]]
    fields = {"text": "Text", "hands": hands, "rules": rules, "goal": {"place": 1}}
    return Lesson("Test", [fields])


def luck(game: Game):
    if game.places[0] or 1 in game.places:
        return float(game.places[0] == 1)
    chances = []
    for move in game.legal_moves:
        branch = game.copy()
        branch.play(move)
        chances.append(luck(branch))
    return sum(chances) / len(chances) if game.turn == 0 else min(chances)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(40))
@pytest.mark.parametrize("may_compile", [True, False])
def test_it_agrees_with_plain_search(seed, may_compile):
    step = small_step(seed).steps[0]
    solver, position, expected = (
        StepSolver(step, step.goal, may_compile),
        match_of(step.game).position,
        luck(step.game),
    )
    assert solver.wins(position) == (expected > 0)
    assert solver.luck(position) == pytest.approx(expected)


# Each has some state that the hands alone do not show.
FAMILY = [
    *map(Rules.preset, ["daifugo", "uec", "tien-len", "zheng-shangyou", "big-two", "dalmuti"]),
    Rules(extra=[When("5", then=Reverse()), When("6", then=Revolution(until="clear"))]),
    Rules(extra=[When("5", then=Lock()), When("6", then=Give()), When("7", then=Discard())]),
    Rules(out_of_turn=["complete"], equal_rank="allow"),
]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3 * len(FAMILY)))
def test_it_agrees_with_plain_search_in_every_position_of_the_family(seed):
    chance, rules = Random(seed), FAMILY[seed % len(FAMILY)]
    suits = "CDHS" if rules.deck == "standard" else [""] * 4
    deck = [*(rank + suit for rank in "567" for suit in suits), *["JK"] * bool(rules.jokers)]
    chance.shuffle(deck)
    hands = [deck[:4], deck[4:6], deck[6:8], deck[8:9]]
    fields = {"text": "Text", "hands": hands, "rules": rules.replace(points=Rules().points)}
    step = Lesson("Test", [fields | {"goal": {"place": 1}}]).steps[0]
    solver = StepSolver(step, step.goal)

    def checked_luck(game):
        if game.places[0] or 1 in game.places:
            return float(game.places[0] == 1)
        branches = [game.copy() for _ in game.legal_moves]
        for branch, move in zip(branches, game.legal_moves, strict=True):
            branch.play(move)
        chances = [*map(checked_luck, branches)]
        expected = sum(chances) / len(chances) if game.turn == 0 else min(chances)
        assert solver.luck(match_of(game).position) == pytest.approx(expected), game.history
        return expected

    checked_luck(step.game)


def test_opponents_leave_the_learner_the_least_chance_and_a_loss_is_called_at_once():
    statuses = set()
    for seed in range(25):
        session, chance = Session(small_step(seed)), Random(seed)
        while session.wants_move:
            move, branch = chance.choice(session.game.legal_moves), session.game.copy()
            branch.play(move)
            session.play(move)
            assert luck(session.game) == pytest.approx(luck(branch))
            assert (session.state()["status"] == "failed") == (luck(branch) == 0)
        statuses.add(session.state()["status"])
    assert statuses == {"solved", "failed"}
