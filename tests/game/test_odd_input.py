"""Rules as data and declared wild cards, however they are mistyped: a result or a clear error."""

import json
from random import Random

import pytest

from president_widget import Game, IllegalMove, PresidentError, When

ATOMS = [None, True, 0, 2, 7, -1, 10**30, 1.5, "", "7", " j ", "JK", "3S", "12", "7,J", "set", {}]
ATOMS += ["give", "clear", "Revolution", "Forbid", "Skip", "Demote", "x" * 3_000, "\ud800"]
KEYS = ["rank", "card", "kind", "size", "on", "leading", "going_out", "Rank", "self", ""]
WORDS = ["JK", "RJ", "2S", "5H", "6H", "7H", "5", "=", "=6H", "=6", "=JK", "=2", "＝", "jk=6h", ","]


def junk(chance, depth=0):
    if depth == 2 or chance.random() < 0.6:
        return chance.choice(ATOMS)
    return [junk(chance, depth + 1) for _ in range(chance.randrange(4))]


def holding(preset, hand):
    return Game.from_hands([hand, "3", "4", "8"], preset, turn=0)


def test_any_data_gives_a_rule_that_reads_back_or_a_short_error():
    chance, made = Random(1), 0
    for _ in range(2_000):
        data = {key: junk(chance) for key in chance.sample(KEYS, chance.randrange(3))}
        try:
            rule = When.from_data(data | {"then": chance.choice([junk(chance), "clear"])})
        except PresidentError as error:
            assert len(str(error)) < 500
        else:
            made += 1
            assert When.from_data(json.loads(json.dumps(rule.to_data()))) == rule
    assert made > 100


@pytest.mark.parametrize(("preset", "joker"), [("daifugo", "JK"), ("zheng-shangyou", "RJ")])
def test_any_declaration_gives_a_move_that_reads_back_or_an_error(preset, joker):
    chance, played, start = Random(1), 0, holding(preset, f"5H 6H 7H 5S 2S JK {joker}")
    for _ in range(600):
        game, again = start.copy(), start.copy()
        try:
            game.play(" ".join(chance.choices(WORDS, k=chance.randrange(1, 5))))
        except PresidentError:
            assert game.history == ()
        else:
            played += 1
            again.play(str(game.history[0].move))
            assert again.history == game.history
    assert played > 50


@pytest.mark.parametrize("move", ["5H JK=JK", "5H 2S=2", "5H 6H JK=JK"])
def test_a_wild_card_that_is_declared_as_itself_stands_for_nothing_else(move):
    game = holding("zheng-shangyou", "5H 6H 2S JK")
    with pytest.raises(IllegalMove, match="cannot stand for"):
        game.play(move)
    game.play("2S=2 JK=2")
