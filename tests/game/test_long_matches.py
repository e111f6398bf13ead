"""A long match is checked by the compiled engine, and opens just as the interpreter opens it."""

import copy
import pickle
from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Game, RecordError, Rules, bots
from president_widget.compiled import loading
from president_widget.game import checked_rounds, match_file
from president_widget.game.game import match_of
from president_widget.rules.presets import PRESETS


@pytest.fixture(autouse=True)
def every_match_is_long(monkeypatch, interpreter_as_reference):
    monkeypatch.setattr(loading, "WORK_OF_LOADING", 0)


def saved(rules):
    game = Game(rules.replace(rounds=None), seed=1)
    for _ in range(2):
        game.play_out(bots.random)
        game.next_round()
    return match_file.to_data(match_of(game))


def opened(data):
    try:
        return match_file.from_data(data)
    except RecordError as error:
        return str(error)


def damaged(data, rng):
    data = copy.deepcopy(data)
    entry = data["rounds"][rng.randrange(2)]
    moves, at = entry["moves"], rng.randrange(len(entry["moves"]))
    other = rng.choice(" ".join(entry["hands"]).split())
    moves[at : at + 1] = rng.choice(
        [
            [],
            [moves[at], "pass"],
            ["pass"],
            [other],
            [moves[at].lower()],
            [moves[at].replace("C", "S")],
            [moves[at].replace("S", "D")],
            [[moves[at]]],
            [None],
        ]
    )
    return data


@pytest.mark.slow
@pytest.mark.parametrize("game", [*PRESETS, *range(16)])
def test_whole_and_damaged_files_open_or_are_refused_alike(game):
    rng = Random(str(game))
    data = saved(Rules.preset(game) if isinstance(game, str) else random_rules(rng))
    assert match_file.to_data(opened(data)) == data
    for each in (data, *(damaged(data, rng) for _ in range(8))):
        with loading.interpreted():
            expected = opened(each)
        found = opened(each)
        if not isinstance(expected, str):
            assert match_file.to_data(found) == match_file.to_data(expected)
        assert found == expected


def test_a_card_of_another_suit_is_refused_where_suits_do_not_matter():
    game = Game.from_hands(["3C", "3D", "4C", "5C"], Rules(rounds=2), turn=0)
    game.play_out(bots.lowest)
    game.next_round()
    data = match_file.to_data(match_of(game))
    assert isinstance(opened(data).earlier[0], checked_rounds.CheckedRound)
    data["rounds"][0]["moves"][0] = "3D"
    assert opened(data) == "Round 1, move 1 ('3D'): You do not hold the 3♦."


def test_moves_are_made_again_only_when_they_are_wanted(monkeypatch):
    data, replay, again = saved(Rules()), checked_rounds.replay, []
    monkeypatch.setattr(checked_rounds, "replay", lambda *given: again.append(1) or replay(*given))
    match = match_file.from_data(data)
    assert match_file.to_data(match) == data and match.decisions and not again
    assert match.earlier[1].history and match.earlier[1].events and len(again) == 1
    assert pickle.loads(pickle.dumps(match)) == match
