"""Positions that each game of the family is known for, many of them easy to get wrong."""

from itertools import product

import pytest

from president_widget import Game, Rules
from tests.game.support import play


@pytest.mark.parametrize(
    ("preset", "sizes"),
    [
        ("daifugo", [13, 13, 14, 14]),
        ("uec", [10, 10, 11, 11, 11]),
        ("tien-len", [13] * 4),
        ("zheng-shangyou", [13, 13, 14, 14]),
        ("big-two", [13] * 4),
        ("dalmuti", [16] * 5),
    ],
)
def test_the_deal(preset, sizes):
    assert sorted(map(len, Game(preset, seed=1).hands)) == sizes


@pytest.mark.parametrize("preset", ["tien-len", "big-two"])
def test_two_seats_get_13_cards_and_the_rest_stay_unseen(preset):
    game = Game(Rules.preset(preset).replace(players=2), seed=1)
    assert (list(map(len, game.hands)), len(game.view(0).unseen)) == ([13, 13], 39)


@pytest.mark.parametrize(
    ("preset", "held", "moves", "accepted", "refused"),
    [
        ("daifugo", "5H 3C|7H 7S|9C 9H|4D KS", "5H", "7H/7S", ""),
        ("daifugo", "5H 3C|7H 7S|9C 9H JK|4D KS", "5H/7H", "9H/JK", "9C"),
        ("daifugo", "5H 5S 3C|7H JK 4C|9H 9S 9C", "5H 5S/7H JK=7S", "9H 9S", "9C 9H"),
        ("daifugo", "5H 5S 3C|7H JK 4C|9H 9S 9C", "5H 5S/7H JK", "9H 9S/9C 9H", ""),
        (
            "daifugo",
            "9H 10H JK 3C|9S 10S JS QS|4C|4D",
            "9H 10H JK",
            "10S JS QS",
            "9S 10S JS/9S 10S JS QS",
        ),
        ("daifugo", "5H 4C|7H 4D|JK 4H|3S 3H", "5H/7H/JK", "3S", "3H"),
        ("daifugo", "AH 2H 3H JK|4C", "", "JK=KH AH 2H", "AH 2H 3H/AH 2H JK=3H/3H JK=3H"),
        ("daifugo", "9H 10H JH QH KH 4C|3S 4S 5S 6S 7S", "9H 10H JH QH KH", "3S 4S 5S 6S 7S", ""),
        ("uec", "5H KS 4C|3S 6C|3H 6D|3C 6H|4D 6S", "5H/pass/pass/pass/pass", "KS/pass", "4C"),
        ("uec", "4H 5H 6H 3C|6S 7S 8S 9S", "4H 5H 6H", "7S 8S 9S", "6S 7S 8S"),
        (
            "tien-len",
            "4S 5C 6D 3C|4C 5S 6H 6S 7S 8C 9D 10H",
            "4S 5C 6D",
            "4C 5S 6H/7S 8C 9D",
            "4C 5S 6S/7S 8C 9D 10H",
        ),
        (
            "tien-len",
            "AS 2H|4C 4D 5C 5D 6C 6D KC KD AC AD 2C 2D",
            "2H",
            "4C 4D 5C 5D 6C 6D",
            "KC KD AC AD 2C 2D/2D",
        ),
        (
            "zheng-shangyou",
            "QC KD AS 9C|3H 4H 5H 2C JK 6C",
            "QC KD AS",
            "3H 4H 5H/4H 5H JK=6H",
            "4H 5H 6C/3H 4H 2C",
        ),
        ("zheng-shangyou", "8C 2S 3C|8D 8H 8S JK", "8C 2S", "8D 8H", "8S JK"),
        ("zheng-shangyou", "JK 3C|RJ 2C", "JK", "RJ", "2C"),
        ("zheng-shangyou", "2C 2D 3C|JK RJ", "2C 2D", "JK RJ", "RJ"),
        ("zheng-shangyou", "4C 4D 5C 5D 2C 2D JK|3C", "", "4C 4D 5C 5D 2C JK", "4C 4D 5C 5D 2C 2D"),
        (
            "big-two",
            "10D JH QS KH AS 4C|3C 5C 7C 9C JC QD KS AH 2S",
            "10D JH QS KH AS",
            "3C 5C 7C 9C JC",
            "JC QD KS AH 2S",
        ),
        ("dalmuti", "5 JK JK 12|4 4 4 9 9|8|7", "5 JK JK", "4 4 4", "9 9/4 4"),
        ("dalmuti", "JK 3|12 JK", "JK", "12", "JK"),
    ],
)
def test_what_answers_what(preset, held, moves, accepted, refused):
    game = play(held, moves, preset=preset)
    for move in accepted.split("/"):
        assert game.why_not(move) is None
    for move in filter(None, refused.split("/")):
        assert game.why_not(move), move


LADDERS = {
    "tien-len": ["2H", "3 3 4 4 5 5", "K K K K", "6 6 7 7 8 8 9 9"],
    "big-two": [
        "AC 2D 3C 4C 5D",
        "2C 3D 4D 5C 6C",
        "10C JC QC KD AH",
        "7D 8D 9D QD AD",
        "3H 4H 5H 7H 8H",
        "9C 9H 9S KC KH",
        "6D 6H 6S 6C 7C",
        "10S JS QS KS AS",
    ],
    "big-two-paper": ["3C 3D 5C 5D", "4C 4D 5H 5S", "AC AD 2C 2D", "6C 6D 6H 6S"],
}


@pytest.mark.parametrize("preset", LADDERS)
def test_plays_of_different_kinds_rise_in_their_order(preset):
    ladder = list(enumerate(LADDERS[preset]))
    for (level, answer), (pile_level, pile) in product(ladder, ladder):
        if set(answer.split()).isdisjoint(pile.split()):
            game = play(f"{answer}|2S", preset=preset, pile=pile)
            assert (game.why_not(answer) is None) == (level > pile_level), (answer, pile)


def test_only_the_upper_two_chops_beat_a_pair_of_2s_and_none_clears():
    chops = LADDERS["tien-len"][1:]
    games = [play(f"{chop} A|Q", preset="tien-len", pile="2 2") for chop in chops]
    assert [g.why_not(c) is None for g, c in zip(games, chops, strict=True)] == [False, True, True]
    games[1].play(chops[1])
    assert (games[1].turn, len(games[1].pile)) == (1, 4)


@pytest.mark.parametrize(
    ("last", "is_reversed", "place"),
    [
        ("3C", True, 4),
        ("2C", True, 1),
        ("3C", False, 1),
        ("2C", False, 4),
        ("JK", False, 4),
        ("4C JK", False, 4),
        ("7D 8D 9D", False, 4),
    ],
)
def test_the_forbidden_finishes_of_daifugo(last, is_reversed, place):
    first = "6C 6D 6H 6S" if is_reversed else "6C"
    game = play(f"{first} {last}|5S|7S|QS", f"{first}/pass/pass/pass/{last}", preset="daifugo")
    assert game.places == (place, None, None, None)


@pytest.mark.parametrize(
    ("preset", "held", "text", "reading"),
    [
        ("daifugo", "5H 6H JK", "5H 6H JK", "5H 6H JK=7H"),
        ("daifugo", "5H 6H JK", "jk = 4♥, 5h, 6h", "JK=4H 5H 6H"),
        ("daifugo", "AH 2H JK", "AH 2H JK", "JK=KH AH 2H"),
        ("zheng-shangyou", "8C 2S", "8 2", "8C 2S=8"),
        ("classic", "7H 7S", "7", "7H"),
        ("tien-len", "7H 7S 7C", "7 7", "7C 7S"),
    ],
)
def test_how_a_move_is_read(preset, held, text, reading):
    assert str(play(f"{held}|3C", text, preset=preset).history[-1].move) == reading


def test_an_undeclared_play_is_a_set_if_it_can_be():
    assert play("5H JK JK|3C", "5H JK JK", preset="daifugo").history[-1].move.kind == "set"
