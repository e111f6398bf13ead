"""What a puzzle's hint claims, against a plain search of random small positions."""

from random import Random

import pytest

from president_widget import Game, Lesson, Rules
from president_widget.lessons.session import Session
from president_widget.rules.presets import PRESETS
from tests.experiments.test_certainty import after


def goes_out_first(game):
    if game.places[0] or 1 in game.places or game.turn is None:
        return game.places[0] == 1
    choose = any if game.turn == 0 else all
    return choose(goes_out_first(after(game, move)) for move in game.legal_moves)


def session_of(hands, rules):
    step = {"text": "Win.", "hands": hands, "goal": {"place": 1}, "open_hands": True}
    return Session(Lesson("Puzzle", [step], rules=rules))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_hint_with_open_hands_is_true(preset):
    rules, rng = Rules.preset(preset), Random(1)
    for seed in range(8):
        dealt = Game(rules, seed).hands
        hands = [" ".join(rng.sample(hand, rng.choice([1, 2, 3]))) for hand in dealt]
        session = session_of(hands, rules)
        game, (move, reason) = session.game, session.hint()
        winning = [each for each in game.legal_moves if goes_out_first(after(game, each))]
        if reason == "It is your only move.":
            assert list(game.legal_moves) == [move]
        elif reason == "That meets the goal.":
            assert after(game, move).places[0] == 1
        elif reason.startswith("It is the only move with which"):
            assert winning == [move]
        elif reason.startswith("It is one of the moves with which"):
            assert move in winning and len(winning) > 1
        else:
            assert reason.startswith("No sure way") and not winning


def test_where_no_way_is_sure_a_drawback_is_not_given_as_the_reason():
    rules = Rules(forbidden_finish=["2"])
    reason = session_of(["2 2 2", "5 6", "7 8"], rules).hint().reason
    assert reason.startswith("No sure way was found from here. ") and "The drawback: it" in reason
