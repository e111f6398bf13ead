"""Hands that were only dealt to fit are never taken for facts."""

import pytest

from president_widget import Game, PresidentError, analyse, bots, review, simulate

HANDS = ["3 9 K", "4 A", 2, 2]


def test_open_hands_keeps_the_written_ones_and_proves_nothing():
    games = [Game.from_hands(HANDS, turn=0, seed=seed) for seed in (1, 2)]
    assert games[0].hands[2] != games[1].hands[2]
    first, second = (analyse(game, open_hands=True, samples=100) for game in games)
    assert first.ranked == second.ranked == analyse(games[0], seat=1, samples=100).ranked
    assert all(outcome.sure is None for outcome in first.ranked)
    assert "Proved" not in repr(first) and "dealt anew" in repr(first)


def test_an_unknown_seat_gets_no_advice():
    game = Game.from_hands(HANDS, turn=2, seed=1)
    for arguments in ({}, {"seat": 0}, {"open_hands": True}):
        with pytest.raises(PresidentError, match="Seat 2's hand is unknown"):
            analyse(game, **arguments)
    game.play_out(bots.lowest)
    with pytest.raises(PresidentError, match="Seat 2's hand is unknown"):
        review(game, seat=2)


def test_a_simulation_from_an_unknown_seats_turn_deals_its_hand_anew():
    games = [Game.from_hands(HANDS, turn=2, seed=seed) for seed in (1, 2)]
    first, second = (simulate(game, matches=100, seed=1) for game in games)
    assert first.points == second.points
    with pytest.raises(PresidentError, match="Seat 3's hand is unknown"):
        simulate(games[0], seat=3)
