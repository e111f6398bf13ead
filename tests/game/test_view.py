"""What a seat knows, and the events that tell it."""

import pytest

from president_widget import Game, Rules, RulesError
from president_widget.game.events import sentence
from tests.game.support import advance, play, ranks


def test_a_view_agrees_with_the_game():
    game = Game(Rules(players=5, revolution=True, decks=2, passing="final"), seed=7)
    shared = ["rules", "round", "phase", "turn", "pile", "pile_by", "reversed", "places"]
    for _ in range(60):
        advance(game, 7)
        for seat in range(5):
            view = game.view(seat)
            for name in [*shared, "titles", "scores"]:
                assert getattr(view, name) == getattr(game, name)
            assert (view.seat, view.hand) == (seat, game.hands[seat])
            assert view.hand_sizes == tuple(map(len, game.hands))
            assert view.legal_moves == (game.legal_moves if seat == game.turn else ())
            assert view.unseen == tuple(
                sorted(c for s in {*range(5)} - {seat} for c in game.hands[s])
            )
            assert {event.round for event in view.events} == {game.round}
    assert game.round > 2


def test_it_is_a_snapshot_without_the_seed():
    game = play("3 4|5 9|6 K", "3/5", previous=[2, 0, 1], turn=0, seed=123456789)
    view = game.view(2)
    game.play("K")
    assert [ranks(move.cards) for move in view.trick] == ["3", "5"]
    assert (ranks(view.hand), ranks(view.unseen), view.previous) == ("6 K", "4 9", (2, 0, 1))
    assert (view.queue, view.sitting_out) == ((2, 0), frozenset())
    assert "123456789" not in repr(vars(view))


def test_strength_follows_a_revolution():
    game = play("3 7 7 7 7|4|5", revolution=True)
    assert [game.view(0).strength(rank) for rank in ("3", "t", "2", "JK")] == [0, 7, 12, 13]
    game.play("7 7 7 7")
    assert [game.view(0).strength(rank) for rank in ("3", "t", "2", "JK")] == [12, 5, 0, 13]


@pytest.mark.parametrize("seat", [-1, 4, None, "0"])
def test_there_is_no_view_for_a_seat_that_does_not_exist(seat):
    with pytest.raises(RulesError, match="seat must be a whole number from 0 to 3"):
        Game().view(seat)


def test_only_the_two_seats_concerned_learn_what_was_exchanged():
    game = play("3 4|5 6|7 8|9 10|J K A", "3 4/5", previous=range(5))
    seen = [[ranks(event.cards) for event in game.view(seat).events[1:]] for seat in range(5)]
    assert seen[0] == seen[4] == ["K A", "", "3 4", ""]
    assert seen[1] == seen[3] == ["", "10", "", "5"]
    assert seen[2] == [""] * 4
    assert str(game.view(2).events[1]) == "Seat 4 handed two cards to Seat 0."


def test_the_events_of_a_round_read_as_sentences():
    game = play(
        "3C 7C 7D 7H 7S|3D 9C|4C 8C KC|5C 2C",
        "2C/7 7 7 7/3C/3D",
        previous=range(4),
        rounds=1,
        exchange=(1, 0),
        bombs=True,
        revolution=True,
        equal_rank="skip",
        forbidden_finish=["2"],
    )
    for move in ["pass", "9", "8", "pass", "4", "pass", "K"]:
        game.play(move)
    assert [str(event) for event in game.events] == [
        "Round 1 was dealt.",
        "Seat 3 handed 2♣ to Seat 0.",
        "Seat 0 gave 2♣ back to Seat 3.",
        "Seat 0 played 7♣ 7♦ 7♥ 7♠.",
        "Seat 0 started a revolution, which reversed the ranks.",
        "Seat 0 won the pile.",
        "Seat 0 played 3♣.",
        "Seat 0 went out in 1st place.",
        "Seat 1 played 3♦.",
        "Seat 2 got skipped.",
        "Seat 3 passed.",
        "Seat 1 won the pile.",
        "Seat 1 played 9♣.",
        "Seat 1 went out in 2nd place.",
        "Seat 2 played 8♣.",
        "Seat 3 passed.",
        "Seat 2 won the pile.",
        "Seat 2 played 4♣.",
        "Seat 3 passed.",
        "Seat 2 won the pile.",
        "Seat 2 played K♣.",
        "Seat 2 went out in 3rd place.",
        "Seat 3 still held cards, and took 4th place.",
        "Round 1 ended.",
        "Seat 0 won the match.",
    ]


def test_a_name_is_never_read_as_a_template():
    tribute = play("3|4|5C", previous=range(3)).events[1]
    assert sentence(tribute, ["You", "", "{round}"]) == "{round} handed 5♣ to you."
