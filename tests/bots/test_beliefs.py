"""Where Master thinks that the unseen cards lie."""

from collections import Counter
from dataclasses import replace
from math import factorial, prod
from random import Random
from statistics import fmean

import pytest

from president_widget import Game, Give, Rules, When, bots
from president_widget.bots.master_bot.beliefs import Beliefs, Temperament, likely_hands

AT_RANDOM = [Temperament(share=0.25, whim=1, slack=1)] * 4


def drawn(beliefs, batches, gap):
    """Each deal's hands and weight. With a wide gap, nearly all offers are small changes."""
    beliefs.gap, layouts = gap, beliefs.playouts.samples.layouts
    deals = [deal for _ in range(batches) for deal in beliefs.run(layouts, 64, 1 << 30)[0]]
    return [(beliefs.dealer.held(deal.cards), deal.weight) for deal in deals]


def mean(measure, deals):
    return sum(measure(hands) * weight for hands, weight in deals) / sum(w for _, w in deals)


def ranks(cards):
    return tuple(str(card.rank) for card in cards)


def after(moves, rules, seed, rounds=1):
    game = Game(rules, seed)
    for _ in range(rounds - 1):
        game.play_out(bots.lowest)
        game.next_round()
    for _ in range(moves):
        game.step(bots.expert)
    return game


def test_a_seat_that_plays_one_five_is_less_likely_to_hold_the_other():
    game = Game.from_hands(["A A", "5C 5D", "9"], turn=1)
    game.play("5C")
    deals = drawn(Beliefs(game.view(0), 1, temperaments=AT_RANDOM), 40, 10)
    # With either hand it had two moves. With both 5s, a single is this one half of the time.
    assert mean(lambda hands: ranks(hands[1]) == ("5",), deals) == pytest.approx(1 / 3, abs=0.04)


def test_each_deal_comes_up_as_often_as_it_is_likely():
    game = Game.from_hands(["4 A A", "3 5 5 5 9", "6 9 9 K", "7 K K"], turn=1)
    for move in ("3", "6", "7"):
        game.play(move)
    deals = drawn(Beliefs(game.view(0), 1, temperaments=AT_RANDOM), 100, 100)
    found, due = Counter(), {}
    for hands, weight in deals:
        held = tuple(map(ranks, hands[1:]))
        found[held] += weight
        due[held] = weight**3 / prod(factorial(n) for own in held for n in Counter(own).values())
    assert len(due) > 30
    assert sum(abs(found[d] / found.total() - due[d] / sum(due.values())) for d in due) < 0.1


def test_with_no_move_to_go_by_it_agrees_with_the_dealer_on_an_unseen_exchange():
    game = after(2, Rules(), seed=1, rounds=2)
    beliefs, vice = Beliefs(game.view(game.turn), 1), game.view(0).previous[1]

    def high_cards(hands):
        return sum(rank in ("K", "A", "2") for rank in ranks(hands[vice]))

    dealt = fmean(high_cards(beliefs.dealer.hands(seed)) for seed in range(600))
    assert mean(high_cards, drawn(beliefs, 10, 200)) == pytest.approx(dealt, abs=0.15)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "daifugo", "big-two"])
def test_it_guesses_experts_hands_better_than_the_dealer_does(preset):
    def shared(hands):
        pairs = zip(hands, game.hands, strict=True)
        return sum((Counter(ranks(one)) & Counter(ranks(other))).total() for one, other in pairs)

    gains = []
    for seed in range(3):
        game = after(24, preset, seed)
        view = game.view(game.turn)
        plain = [Beliefs(view, 0).dealer.hands(seed) for seed in range(20)]
        gains.append(fmean(map(shared, likely_hands(view, 64, seed))) - fmean(map(shared, plain)))
    assert fmean(gains) > 0.5


@pytest.mark.parametrize("rules", [Rules(), Rules(extra=[When("7", then=Give())]), "daifugo"])
def test_its_deals_keep_to_what_the_seat_knows(rules):
    game = after(8, rules, seed=4, rounds=2)
    president, *_, beggar = game.view(0).previous
    view = game.view(president)
    handed = {e.kind: e.cards for e in view.events if beggar in (e.seat, e.to) and e.to is not None}
    best = min(view.strength(card.rank) for card in handed["tribute"])
    deals = likely_hands(view, 100, seed=1)
    assert len(deals) == 100 and len(set(deals)) > 10
    for hands in deals:
        assert tuple(map(len, hands)) == view.hand_sizes and hands[president] == tuple(view.hand)
        others = [card for seat, hand in enumerate(hands) if seat != president for card in hand]
        assert Counter(others) == Counter(view.unseen)
        if not any(event.kind == "give" for event in view.events):
            assert all(view.strength(card.rank) <= best for card in hands[beggar])
            assert set(handed["gift"]) & set(view.unseen) <= set(hands[beggar])


def test_hidden_cards_change_nothing():
    view = after(20, Rules(), seed=5).view(0)
    twin = replace(view.imagine(Random(1)).view(0), _chance=view._chance)
    assert likely_hands(view, 64, 1) == likely_hands(twin, 64, 1) != likely_hands(view, 64, 2)
