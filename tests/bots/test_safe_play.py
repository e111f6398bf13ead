"""Sure wins and fouls, which Hard and Expert see before they judge."""

from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Demote, Game, HouseRule, Rules, When, bots
from president_widget.bots.safe_play.wins import may_be_won, sure_win
from president_widget.bots.situation import moves_of, situation_of
from president_widget.rules.rules import tables_for
from president_widget.table import coach

both = pytest.mark.parametrize("bot", [bots.hard, bots.expert])
TOP_HEAVY = ["4 5 6 2 2 2 2", "3 5 7 8 J", "3 7 8 10 Q", "8 8 J J J"]


def win_in(game):
    view = game.view(game.turn)
    tables, situation = tables_for(view.rules), situation_of(view)
    if game.phase not in ("play", "interrupt") or not may_be_won(tables, situation):
        return None
    index = sure_win(tables, situation, moves_of(view))
    return view.legal_moves[index] if index >= 0 else None


@both
@pytest.mark.parametrize("rival", [bots.lowest, bots.hard, bots.random])
def test_spends_its_top_cards_one_by_one_to_win(bot, rival):
    game = Game.from_hands(TOP_HEAVY, turn=0, pile="A", seed=1)
    assert str(game.step(bot)) == "2C"
    game.play_out([bot, rival, rival, rival])
    assert game.places[0] == 1


@pytest.mark.parametrize(
    ("hands", "rules"),
    [
        ([*TOP_HEAVY[:3], "8 J"], Rules()),
        (TOP_HEAVY, Rules(passing="one_lap")),
        (TOP_HEAVY, Rules(clearing_ranks=["8"])),
        (TOP_HEAVY, Rules(bombs=True)),
    ],
)
def test_a_run_that_can_be_stopped_is_no_sure_win(hands, rules):
    assert win_in(Game.from_hands(hands, rules, turn=0, pile="A")) is None


@pytest.mark.slow
def test_a_win_that_is_called_sure_is_won_under_any_rules():
    long_wins = 0
    for seed in range(60):
        rng = Random(seed)
        game, promised = Game(random_rules(rng) if seed % 4 else Rules(), seed), {}
        while game.turn is not None:
            if move := win_in(game):
                best = min(set(range(1, game.rules.players + 1)) - set(game.places))
                promised.setdefault(game.turn, best)
                long_wins += len(move.cards) < len(game.hands[game.turn])
                game.play(move)
            else:
                game.step(
                    bots.hard if game.turn in promised else rng.choice([bots.random, bots.lowest])
                )
        assert {seat: game.places[seat] for seat in promised} == promised, (seed, game.rules)
    assert long_wins > 50


class NoFours(HouseRule):
    def after(self, view, move):
        return [Demote()] if move.rank == "4" and not view.pile else []


@both
@pytest.mark.parametrize("rule", [NoFours(), When("4", leading=True, then=Demote())])
def test_sees_a_demotion_coming(bot, rule):
    hands = ["4 4 9 J K", "5 5 8 A A 2", "6 6 7 Q 2 2"]
    assert Game.from_hands(hands, turn=0).step(bot).rank == "4"
    assert Game.from_hands(hands, Rules(extra=[rule]), turn=0).step(bot).rank != "4"


class LastKing(HouseRule):
    def after(self, view, move):
        if move.rank == "K" and len(move.cards) == len(view.hand):
            yield Demote()


FOUL = Demote()


class LastSpade(HouseRule):
    """It reads suits, and does not name its effect."""

    def after(self, view, move):
        return [FOUL] if [card.suit for card in view.hand] == ["S"] else []


@pytest.mark.parametrize("bot", [bots.hard, bots.expert, bots.master])
@pytest.mark.parametrize("rule", [LastKing(), LastSpade()])
@pytest.mark.parametrize("rivals", [["4 5", "6 7"], ["4 5 A"], ["3 4", "5 6", "7 2"]])
def test_a_card_that_a_class_punishes_last_goes_first(bot, rule, rivals):
    game = Game.from_hands(["10H KS", *rivals], Rules(extra=[rule]), turn=0)
    assert game.step(bot).rank == "K"


@pytest.mark.slow
@both
@pytest.mark.parametrize("preset", ["classic", "tien-len"])
def test_plans_for_a_class_as_for_the_same_when(bot, preset):
    def demotions(rule):
        rules = Rules.preset(preset).replace(extra=[rule], rounds=1)
        for seed in range(25):
            hands = [Random(seed).sample(hand, 4) for hand in Game(rules, seed).hands]
            game = Game.from_hands(hands, rules, turn=0)
            game.play_out(bot)
            yield sum(event.kind == "demote" for event in game.events)

    assert sum(demotions(LastKing())) <= sum(demotions(When("K", going_out=True, then=Demote())))


def test_the_hint_says_why_the_king_goes_first():
    game = Game.from_hands(["10 K", "4 A", "6 7"], Rules(extra=[LastKing()]), turn=0)
    assert str(coach.hint(game)).startswith("Play K♣. As things stand, this play would be a foul")
    assert "whatever you have left would be a foul" in bots.reason(game.view(0), "10")


@both
def test_goes_out_on_a_pile_with_what_would_be_a_foul_to_lead(bot):
    game = Game.from_hands(["4", "5 9", "6 7"], Rules(extra=[NoFours()]), turn=0, pile="3")
    assert game.step(bot).rank == "4" and game.places[0] == 1


@both
def test_a_class_that_fails_on_an_imagined_moment_stops_nothing(bot):
    class Answers(HouseRule):
        def after(self, view, move):
            return [Demote()] if view.pile[0].rank == "A" else []

    game = Game.from_hands(["4 9", "5 9", "6 7"], Rules(extra=[Answers()]), turn=0, pile="3")
    assert bot(game.view(0)) in game.legal_moves


@both
def test_still_moves_when_every_move_is_a_foul(bot):
    game = Game.from_hands(["4 4", "5 9", "6 7"], Rules(extra=[NoFours()]), turn=0)
    assert game.step(bot).rank == "4"
