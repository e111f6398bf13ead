"""Refusals in their words, and the promised order of the legal moves where there are only sets."""

from collections import Counter

import pytest
from hypothesis import assume, given, settings

from president_widget import Game, IllegalMove, NotationError, Rules, bots
from president_widget.rules.options import BASIC_OPTIONS
from tests.game.support import advance, any_rules, any_seed, play, state

HAND = "4H 4S 8C 8D 8H AC JK|5|6"


@pytest.mark.parametrize(
    ("position", "move", "reason"),
    [
        ({}, "pass", "You lead, so you cannot pass."),
        ({}, "4 8", "The cards of a play must all be of one rank."),
        (
            {"wild_jokers": True},
            "4 8 JK",
            "The cards of a play must all be of one rank, wild cards aside.",
        ),
        ({}, "4 JK", "Jokers are not wild here, so they cannot join other cards."),
        ({}, "K", "You hold no kings."),
        ({}, "4 4 4", "You hold only two 4s."),
        ({}, "JK JK", "You hold only one joker."),
        ({}, "4C", "You do not hold the 4♣."),
        ({}, "4H 4H", "You do not hold that many of the 4♥."),
        ({"pile": "7"}, "8 8", "The pile is a single card, so play one card."),
        ({"pile": "7 7"}, "8", "The pile is a pair, so play two cards."),
        ({"pile": "7 7 7"}, "8", "The pile is a triple, so play three cards."),
        ({"pile": "7 7 7 7"}, "8", "The pile is a set of four, so play four cards."),
        (
            {"pile": "7 7", "larger_sets": True},
            "8",
            "The pile is a pair, so play at least two cards.",
        ),
        (
            {"pile": "7 7", "bombs": True},
            "8 8 8",
            "The pile is a pair, so play two cards, or a bomb of four.",
        ),
        ({"pile": "K"}, "8", "An 8 does not beat a king."),
        ({"pile": "JK"}, "A", "An ace does not beat a joker."),
        ({"pile": "7 7"}, "4 4", "Two 4s do not beat two 7s."),
        ({"pile": "7", "larger_sets": True}, "4 4", "Two 4s do not beat a 7."),
        ({"pile": "7 7", "wild_jokers": True}, "4 JK", "Two 4s do not beat two 7s."),
        ({"pile": "8"}, "8", "The pile is already an 8, and an equal rank does not beat it."),
        ({"previous": [0, 1, 2]}, "4 4", "This is the exchange, so choose one card to give back."),
        ({"previous": [0, 1, 2]}, "pass", "This is the exchange, so choose one card to give back."),
    ],
)
def test_a_refusal_gives_its_reason_and_changes_nothing(position, move, reason):
    game = play(HAND, jokers=2, **position)
    before = state(game)
    with pytest.raises(IllegalMove) as refusal:
        game.play(move)
    assert str(refusal.value) == game.why_not(move) == reason
    assert move not in game.legal_moves
    assert state(game) == before


def test_a_refusal_mentions_a_revolution():
    game = play("5 7 7 7 7 Q|K|4", "7 7 7 7/pass/pass/Q", revolution=True)
    assert game.why_not("K") == "A king does not beat a queen while the ranks are reversed."


@pytest.mark.parametrize(
    ("rounds", "reason"),
    [(1, "The match is over."), (2, "The round is over, and the next one has not been dealt.")],
)
def test_nobody_moves_between_rounds(rounds, reason):
    game = play("3|4|5", "3/4", rounds=rounds)
    assert game.why_not("5") == game.why_not("pass") == reason
    assert "pass" not in game.legal_moves
    with pytest.raises(IllegalMove, match=reason):
        game.step(bots.lowest)


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("4X", "'4X' is not a card. Write cards like 7, 10S, Q♥ or JK, with spaces between."),
        (" ", 'Name the cards to play, such as "7 7", or write "pass".'),
        (None, 'Expected cards, such as "7 7", but got None.'),
        ("4 " * 1001, "That is too long for cards: the limit is 2,000 characters."),
    ],
    ids=["unknown", "empty", "none", "long"],
)
def test_unreadable_is_not_the_same_as_illegal(move, reason):
    game = play("4|5|6")
    with pytest.raises(NotationError) as refusal:
        game.play(move)
    assert str(refusal.value) == game.why_not(move) == reason


def plays_by_the_book(game):
    """The legal moves as lists of ranks, from the written rules and without the engine's hooks."""
    rules, pile = game.rules, game.pile
    order = ["3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A", "2"]
    order = [*(order[::-1] if game.reversed else order), "JK"]
    held = Counter(str(card.rank) for card in game.hands[game.turn])

    def is_legal(rank, size):
        if not pile or (rules.bombs and size >= 4):
            return True
        gap = order.index(rank) - order.index(pile[0].rank)
        fits = size == len(pile) or (rules.larger_sets and size > len(pile))
        return fits and (gap > 0 or (gap == 0 and rules.equal_rank != "no"))

    plays = []
    for rank in order:
        wild = held["JK"] if rules.wild_jokers and rank != "JK" else 0
        shapes = [(n + j, j) for n in range(1, held[rank] + 1) for j in range(wild + 1)]
        plays += [[rank] * (n - j) + ["JK"] * j for n, j in sorted(shapes) if is_legal(rank, n)]
    return plays + [[]] * bool(pile)


@pytest.mark.slow
@settings(max_examples=30)
@given(any_rules, any_seed)
def test_the_legal_moves_are_those_of_the_book_in_the_promised_order(rules, seed):
    kept = {name: getattr(rules, name) for name in BASIC_OPTIONS}
    assume(rules.deck == "standard")
    game = Game(Rules(**kept | {"later_lead": "last", "first_lead": "3C"}), seed)
    for _ in range(150):
        if game.phase == "play":
            found = [[card.rank for card in move.cards] for move in game.legal_moves]
            assert found == plays_by_the_book(game)
        advance(game, 1)


@pytest.mark.parametrize(
    ("preset", "held", "moves", "move", "reason"),
    [
        ("daifugo", "5H 3C|7H 7S|9C 9H", "5H/7H", "9C", "The pile is locked to hearts."),
        ("daifugo", "5H 6H JK|4C", "", "5H 6H JK=9H", "A wild card cannot stand for that here."),
        ("daifugo", "5H 6H 7C|4C", "", "5H 6H 7C", "three or more ranks in a row, in one suit."),
        ("uec", "4H 5H 6H 3C|6S 7S 8S", "4H 5H 6H", "6S 7S 8S", "must lie wholly above"),
        ("tien-len", "7H 3C|7S 4C", "7H", "7S", "an equal rank needs a higher suit."),
        ("tien-len", "KC AC 2C|4C", "", "KC AC 2C", "No run holds a 2."),
        ("big-two", "5C 5D 5H 5S|4C", "", "5 5 5 5", "Four of a kind needs a fifth card."),
        ("zheng-shangyou", "8C 8D 3C|8S JK", "8 8", "8S JK", "do not beat natural ones."),
        (
            "tien-len",
            "3C 3D 4C 4D 5C 5D K|9C 9D 9H 9S Q",
            "3 3 4 4 5 5",
            "Q",
            "a play of that kind and size, or four of a kind or four pairs in a row.",
        ),
        ("zheng-shangyou", "8C JK 3C|8S 8H 2C", "8 JK", "8S 2C", "needs natural cards alone."),
        ("zheng-shangyou", "5C 2C 7C|4C", "", "5 2 7", "2s are wild only in sets, and beside"),
        ("daifugo", "JK 4C|3H 3S", "JK", "3H", "The 3♥ does not beat a joker."),
        ("dalmuti", "5 12|9 JK", "5", "9", "A 9 does not beat a 5."),
    ],
)
def test_a_refusal_speaks_of_the_game_in_force(preset, held, moves, move, reason):
    assert reason in play(held, moves, preset=preset).why_not(move)
