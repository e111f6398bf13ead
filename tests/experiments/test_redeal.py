"""Dealing again: it keeps all that the seat knows, and uses nothing else."""

from collections import Counter
from functools import reduce
from random import Random
from statistics import mean

import pytest

from benchmarks.endurance import random_rules
from president_widget import Game, Rules, analyse, bots, review, simulate
from president_widget.engine.game import game_of, match_of
from president_widget.engine.round import advance, start
from president_widget.engine.view import view_of
from president_widget.experiments.coaching import reviews
from president_widget.experiments.redeal import Dealer


def deals(game, count=200):
    dealer = Dealer(match_of(game).position)
    return [dealer.deal(seed) for seed in range(count)]


def seen(position):
    view = view_of(position, position.turn)
    return {**vars(view), "_chance": None}, view.unseen


def moments(rules, seed):
    """Games in the exchange and at random points of two rounds."""
    game, rng = Game(rules, seed), Random(seed)
    for _ in range(2):
        while game.turn is not None:
            if game.phase == "exchange" or rng.random() < 0.08:
                yield game.copy()
            game.step(bots.random)
        game.next_round()


@pytest.mark.parametrize("seed", range(30))
def test_a_new_deal_looks_the_same_could_have_happened_and_hides_the_old_one(seed):
    for game in moments(random_rules(Random(seed)).replace(rounds=3), seed):
        real = match_of(game).position
        twin, *_ = others = deals(game, 2)
        for position in others:
            assert seen(position) == seen(real)
            moves = [decision.move for decision in position.history]
            assert reduce(advance, moves, start(position.setup)) == position
            assert sorted(sum(position.setup.opening.hands, ())) == list(real.setup.in_play)
        mine, twins = Dealer(real).deal(7), Dealer(twin).deal(7)
        assert mine == twins


def test_hidden_cards_are_equally_likely_to_be_anywhere():
    game = Game.from_hands(["3", "4 5 6", "7 8", "9"], turn=0)
    holders = Counter(
        seat for p in deals(game, 3_000) for seat, hand in enumerate(p.hands) if "9C" in hand
    )
    shares = [holders[seat] / 3_000 for seat in (1, 2, 3)]
    assert shares == pytest.approx([3 / 6, 2 / 6, 1 / 6], abs=0.03)


def exchanged(lead):
    hands = ["3C 4C 5C 6C", "7C 8C KD 2D", "9C AD AH 2H", "5H 6H JS QS"]
    game = Game.from_hands(hands, Rules(later_lead=lead), previous=[0, 1, 2, 3])
    game.play("3C 4C")
    game.play("7C")
    return game


def test_the_president_knows_its_gift_and_that_the_beggar_kept_nothing_better():
    hands = [position.hands[3] for position in deals(exchanged("president"))]
    assert all({"3C", "4C"} < set(hand) for hand in hands)
    assert {card for hand in hands for card in hand} == {"3C", "4C", "5H", "6H", "7C", "8C", "9C"}


def test_the_beggar_knows_where_its_tribute_is():
    hands = [position.hands[0] for position in deals(exchanged("last"))]
    assert all({"JS", "QS"} < set(hand) for hand in hands)
    assert len(set(hands)) > 20


def test_an_unseen_exchange_leaves_the_best_cards_with_the_president():
    real, imagined = [], []
    for seed in range(400):
        game = Game.from_hands(Game(seed=seed).hands, previous=[0, 1, 2, 3], seed=seed)
        while game.turn != 1 or game.phase == "exchange":
            game.step(bots.lowest)
        again = Dealer(match_of(game).position).deal(seed + 1_000)
        for hands, counts in ((game.hands, real), (again.hands, imagined)):
            counts.append([sum(card.rank == "2" for card in hands[seat]) for seat in (0, 3)])
    for ours, theirs in zip(zip(*imagined, strict=True), zip(*real, strict=True), strict=True):
        assert mean(ours) == pytest.approx(mean(theirs), abs=0.15)


def test_whoever_led_the_first_round_holds_the_first_lead():
    game = next(g for seed in range(50) if len((g := Game(seed=seed)).legal_moves) > 5)
    leader = game.turn
    game.play(game.legal_moves[-1])
    assert all("3C" in position.hands[leader] for position in deals(game))


def test_cards_set_aside_stay_unseen_and_out_of_play():
    rules = Rules(president_falls=True)
    game = Game.from_hands(["2C 2D", "3C", "4C 5C", "6C"], rules, turn=1, previous=[0, 1, 2, 3])
    game.play("3")
    assert (game.turn, game.places[0]) == (2, 4)
    positions = deals(game)
    assert {position.hands[0] for position in positions} == {()}
    assert {position.hands[3] for position in positions} == {("6C",), ("2C",), ("2D",)}


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_games_that_look_the_same_give_identical_figures(engine):
    one = Game.from_hands(["4C 9C KC", "5C 5D 2C", "6C JC", "7C AC"], turn=0, seed=1)
    other = Game.from_hands(["4C 9C KC", "6C 7C AC", "5C 2C", "5D JC"], turn=0, seed=2)

    def figures(game, **options):
        options |= {"seats": "easy", "seed": 3, "engine": engine}
        return dict(analyse(game, samples=30, **options)), repr(
            simulate(game, matches=30, **options)
        )

    assert figures(one) == figures(other)
    assert figures(one, open_hands=True) != figures(other, open_hands=True)


def test_a_review_does_not_depend_on_the_cards_that_were_hidden(monkeypatch):
    monkeypatch.setitem(reviews._WORK, "compiled", 200_000)
    game = Game(seed=8)
    game.play_out(bots.lowest)
    game.next_round()
    while len(game.history) < 105 or len(game.legal_moves) < 2:
        game.step(bots.random)
    match, seat = match_of(game), game.turn
    twin = game_of(match._replace(seed=99, position=Dealer(match.position).deal(99)))
    assert twin.hands != game.hands
    verdicts = review(game, seat=seat, round=2, seats="easy")
    assert verdicts and verdicts == review(twin, seat=seat, round=2, seats="easy")
