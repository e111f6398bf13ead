"""The seats' names are a label on a game, and no part of its play."""

import copy
import pickle

import pytest

from president_widget import Game, RulesError, bots
from president_widget.game.game import match_of, restore

NAMES = ("Ann", "Bo", "Cy", "<Di>")


def test_names_outlast_moves_and_go_with_every_copy():
    game = Game(seed=1)
    assert game.names is None
    unnamed = match_of(game)
    game.step(bots.lowest)
    game.names = [f" {name} " for name in NAMES]
    game.undo()
    game.play_out(bots.lowest)
    game.next_round()
    twins = [game.copy(), game.at(0), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    restore(game, unnamed)
    assert {each.names for each in (game, *twins)} == {NAMES}
    twins[0].names = None
    assert game.names == NAMES


def test_naming_tells_subscribers_and_leaves_the_match_alone():
    game, told = Game(seed=1), []
    match = match_of(game)
    game.subscribe(lambda game: told.append(game.names))
    game.names = NAMES
    assert (told, match_of(game) is match) == ([NAMES], True)


@pytest.mark.parametrize("names", ["abcd", NAMES[:3], [*NAMES[:3], ""], [1, 2, 3, 4]])
def test_bad_names_are_refused_and_the_old_ones_stay(names):
    game = Game()
    game.names = NAMES
    with pytest.raises(RulesError, match="names must be"):
        game.names = names
    assert game.names == NAMES


def test_pictures_use_the_names_unless_given_others():
    game = Game(seed=1)
    expected, other = game.to_svg(1, names=NAMES), game.to_svg(names=list("wxyz"))
    game.names = NAMES
    assert (game.to_svg(1), game.to_svg(names=list("wxyz"))) == (expected, other)
    assert "&lt;Di&gt;" in game._repr_svg_()


def test_a_fresh_seed_has_64_bits():
    assert max(Game().seed for _ in range(64)).bit_length() == 64
