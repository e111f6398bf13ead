"""Choices of cards that are too many to list behave as their list would."""

import pickle
from math import comb
from random import Random

import pytest

from president_widget import Discard, Game, Give, Rules, When, bots
from president_widget.experiments import analyse, playouts
from president_widget.game.moves.choices import Choices
from president_widget.game.moves.listing import every_choice
from president_widget.game.moves.move import play_of
from president_widget.rules.rules import tables_for
from tests.table.page import Page

FOR_TWO = Rules.preset("daifugo").replace(players=2)
LISTABLE = {
    "suits": FOR_TWO.replace(extra=[When(then=Give(3))]),
    "ranks": Rules(players=2, decks=2, extra=[When(then=Give(4))]),
    "copies": Rules(players=3, decks=2, suit_order="SCDH", jokers=3, extra=[When(then=Discard(3))]),
    "nearly all": Rules(players=2, suit_lock=True, extra=[When(then=Discard(20))], hand_size=24),
}


def choosing(rules):
    game = Game(rules, seed=1)
    game.play(game.legal_moves[0])
    assert isinstance(game.legal_moves, Choices)
    return game


def with_millions():
    return choosing(FOR_TWO.replace(extra=[When(leading=True, then=Give(10))]))


@pytest.mark.slow
@pytest.mark.parametrize("name", LISTABLE)
def test_they_read_as_the_whole_list(name):
    game = choosing(LISTABLE[name])
    legal = game.legal_moves
    listed = tuple(every_choice(tables_for(game.rules), game.hands[game.turn], legal.size))
    assert (len(legal), legal, hash(legal)) == (len(listed), listed, hash(listed))
    assert list(map(play_of, legal)) == list(map(play_of, listed))
    assert (legal[-1], legal[5:50:7]) == (listed[-1], listed[5:50:7])
    assert next(reversed(legal)) == listed[-1]
    for index in Random(1).sample(range(len(listed)), 10):
        move = listed[index]
        assert (legal[index], legal.index(move), legal.count(move)) == (move, index, 1)
        assert play_of(legal[index]) == play_of(move)
        by_rank = [card.rank for card in move.cards]
        assert legal.find(by_rank) == next(
            m for m in listed if [c.rank for c in m.cards] == by_rank
        )
    with pytest.raises(IndexError):
        legal[len(listed)]
    with pytest.raises(ValueError, match="not among"):
        legal.index(listed[3], 4)
    # So the two bots whose seeded moves are a promise make those that they made from the list.
    luck = game.view(game.turn).rng.random()
    assert game.copy().step("random") == listed[int(luck * len(listed))]
    assert game.copy().step("lowest") == listed[0]


def test_millions_are_played_refused_saved_and_pickled(tmp_path):
    game = with_millions()
    hand, legal = game.hands[game.turn], game.legal_moves
    assert comb(len(hand) - 1, 10) <= len(legal) <= comb(len(hand), 10)
    assert f"{len(legal):,} choices of 10 cards" in repr(legal)
    assert (hand[3:13] in legal, hand[:9] in legal, "pass" in legal) == (True, False, False)
    assert game.why_not(hand[:9]) == "Choose ten cards to give to the next player."
    assert pickle.loads(pickle.dumps(game)).legal_moves == legal
    game.play(hand[3:13])
    assert game.hands[game.history[-1].seat] == hand[:3] + hand[13:]
    game.save(tmp_path / "match.json")
    assert Game.load(tmp_path / "match.json").events == game.events


@pytest.mark.slow
@pytest.mark.parametrize("bot", ["random", "lowest", "easy", "hard", "expert", "master"])
def test_every_bot_chooses_among_millions(bot):
    game = with_millions()
    view = game.view(game.turn)
    move = game.step(bot)
    assert len(move.cards) == 10
    assert bots.reason(view, move)
    if bot in ("hard", "expert", "master"):
        assert max(view.hand) not in move.cards


@pytest.mark.slow
def test_millions_are_analysed_by_a_shortlist():
    game = with_millions()
    result = analyse(game, "lowest", samples=2, engine="python", jobs=1, progress=False)
    assert len(result.ranked) < 1_000 < len(result)
    with pytest.raises(ValueError, match="Name some in moves"):
        playouts(game.view(game.turn))


def test_a_table_takes_a_hint_and_a_choice_among_millions():
    game = with_millions()
    seat = game.turn
    page = Page(game, seats=["human" if each == seat else "hard" for each in range(2)])
    assert page.state["choice"]["give"] == 10
    page.do("play", cards=page.do("hint")["cards"])
    assert (game.history[1].seat, len(game.history[1].move.cards)) == (seat, 10)


def test_daifugo_for_two_takes_the_rule_that_7s_give():
    game = Game(FOR_TWO.replace(extra=[When("7", then=Give())]), seed=1)
    game.play_out("hard")
    assert any(event.kind == "give" for event in game.events)
