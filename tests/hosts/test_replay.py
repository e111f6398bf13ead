"""The moments of a replay."""

from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Game, Rules, bots
from president_widget.game.game import match_of
from president_widget.hosts.pages import replay
from president_widget.rules.presets import PRESETS


@pytest.mark.slow
@pytest.mark.parametrize("game", [*PRESETS, *range(10)])
def test_it_is_the_same_as_if_every_seat_looked_at_every_moment(game, monkeypatch):
    rules = Rules.preset(game) if isinstance(game, str) else random_rules(Random(game))
    played = Game(rules.replace(rounds=2), seed=1)
    played.play_out(bots.random)
    played.next_round()
    played.play_out(bots.random)
    data = replay.replay_page(match_of(played), None, None, None).data
    monkeypatch.setattr(replay, "_has_secrets", lambda *_: True)
    assert data == replay.replay_page(match_of(played), None, None, None).data


@pytest.mark.parametrize("viewer", [None, 0, 1])
@pytest.mark.parametrize("reports", [[], [("Q A", 3), ("3 4", 0), ("?", 1), ("9", 0), ("J", 1)]])
def test_it_holds_no_made_up_card(viewer, reports):
    def data(seed):
        game = Game.from_hands(["3 4 9 9 K", 5, 5, 5], previous=[0, 1, 2, 3], seed=seed)
        for move, seat in reports:
            game.report(move, None if move == "?" else seat)
        return replay.replay_page(match_of(game), viewer, None, None).data

    assert data(1) == data(2)
