"""Hard's playouts on the bare core end as Hard's own games do."""

from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Game, Rules, bots
from president_widget.bots.hard_bot.playouts import HardPlayouts
from president_widget.game.game import match_of
from president_widget.rules.presets import PRESETS

RULES = {
    **{name: Rules.preset(name) for name in PRESETS},
    **{f"mix {case}": random_rules(Random(case)) for case in range(12)},
}


@pytest.mark.parametrize("name", RULES)
def test_a_playout_ends_as_the_game_does(name):
    game = Game(RULES[name].replace(rounds=2), seed=3)
    game.play_out(bots.lowest)
    game.next_round()
    start, move = match_of(game).position, game.legal_moves[-1]
    game.play(move)
    game.play_out(bots.hard)
    real = match_of(game).position.state

    whole, watched = HardPlayouts(game.rules, None), HardPlayouts(game.rules, real.places.index(1))
    end = whole.end(start, move)
    assert (end.places, end.points, end.hands) == (real.places, real.points, real.hands)
    assert watched.end(start, move).places.index(1) == real.places.index(1)
