"""Bombs and completed sets out of turn: who is asked, in which order, and what follows."""

from president_widget import Reverse, Skip, When
from tests.game.support import legal, play

BOMBS = {"bombs": True, "out_of_turn": ["bomb"]}
COMPLETE = {"out_of_turn": ["complete"]}
ALL_ARMED = "3 4 4 4 4|5 5 5 5 3|6 6 6 6 3|7 7 7 7 3|8 8 8 8 K"


def asked(game):
    """The seats that are asked in a row, as each declines."""
    seats = []
    while game.phase == "interrupt":
        seats.append(game.turn)
        game.play("pass")
    return seats


def test_three_9s_complete_a_single_9():
    game = play("9 4|5 K|9 9 9 3|6 A", "9", **COMPLETE)
    assert (game.phase, game.turn, legal(game)) == ("interrupt", 2, ["9 9 9", "pass"])
    game.play("9 9 9")
    assert (game.phase, game.turn, game.pile) == ("play", 2, ())


def test_completing_is_legal_on_ones_own_turn_whatever_equal_rank_says():
    game = play("9 4|9 9 9 K|5", "9", **COMPLETE)
    assert (game.phase, legal(game)) == ("play", ["9 9 9", "K", "pass"])


def test_completing_counts_the_successive_plays_and_wild_cards():
    wild = {"jokers": 1, "wild_jokers": True, "equal_rank": "allow"}
    game = play("9 4|9 K|5|9 JK 3", "9/9", **COMPLETE, **wild)
    assert (game.turn, legal(game)) == (3, ["9 JK", "pass"])


def test_a_seat_that_passed_for_good_may_still_bomb_and_declining_costs_nothing():
    game = play("4 Q|5 5 5 5 3|8 K|9 A", "4/pass/8/pass/9", passing="final", **BOMBS)
    assert (game.turn, game.phase, legal(game)) == (1, "interrupt", ["5 5 5 5", "pass"])
    assert game.why_not("3") == "It is not your turn, so you may only play a bomb."


def test_all_are_asked_in_playing_order_but_the_mover_and_the_next():
    game = play(ALL_ARMED, "3", passing="final", **BOMBS)
    assert asked(game) == [2, 3, 4]
    assert (game.view(0).queue, game.view(0).sitting_out) == ((1, 2, 3, 4), set())
    assert asked(play(ALL_ARMED, "3", extra=[When("3", then=Reverse())], **BOMBS)) == [3, 2, 1]


def test_a_skipped_seat_is_asked():
    assert asked(play(ALL_ARMED, "3", extra=[When("3", then=Skip())], **BOMBS)) == [1, 3, 4]


def test_nobody_is_asked_after_a_pass_or_a_play_that_clears():
    assert asked(play(ALL_ARMED, "3/pass/pass/pass/pass", **BOMBS)) == []
    assert asked(play(ALL_ARMED, "3", clearing_ranks=["3"], **BOMBS)) == []


def test_a_bomb_ends_the_asking():
    game = play(ALL_ARMED, "3/pass/7 7 7 7", **BOMBS)
    assert (game.phase, game.turn, game.pile) == ("play", 3, ())


def test_one_may_go_out_out_of_turn():
    game = play("3 4|5|6 6 6 6|7", "3/6 6 6 6", **BOMBS)
    assert (game.places, game.turn, game.pile) == ((None, None, 1, None), 3, ())
