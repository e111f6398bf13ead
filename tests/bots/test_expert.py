"""Expert on the Python engine. Its strength is measured by benchmarks/expert.py."""

import struct
import subprocess
import sys
from ctypes import c_int16
from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Game, HouseRule, Revolution, Rules, bots
from president_widget.bots.expert_bot import memory as expert_memory
from president_widget.bots.expert_bot import network as expert_network
from president_widget.bots.expert_bot.memory import noted
from president_widget.bots.expert_bot.network import (
    BIG_TWO,
    FAMILY,
    FIRST,
    MAX_ACTIVATION,
    MAX_WEIGHT,
    ROWS,
    SECOND,
    SETS,
    SHIFT,
)
from president_widget.cards import Card, counts_of
from president_widget.compiled import instances


def play_rounds(game, bot, rounds=2):
    for number in range(rounds):
        if number:
            game.next_round()
        game.play_out(bot)


@pytest.mark.slow
@pytest.mark.parametrize("case", range(15))
def test_every_move_is_legal_under_random_rules(case):
    def checked(view):
        move = bots.expert(view)
        assert move in tuple(view.legal_moves)
        return move

    game = Game(random_rules(Random(case)).replace(rounds=2), seed=case)
    play_rounds(game, checked)
    assert len(game.standings) == 2


@pytest.mark.slow
def test_the_first_layers_sums_are_far_from_wrapping_round(monkeypatch):
    sums, score = [], expert_network.Network.score

    def noting(network, summed):
        sums.extend(expert_network._Lanes(FIRST, "i").unpack(summed))
        return score(network, summed)

    monkeypatch.setattr(expert_network.Network, "score", noting)
    monkeypatch.setattr(instances, "why_unavailable", lambda: "This test is of the interpreter.")
    for rules in (Rules(players=3, decks=2), Rules.preset("daifugo").replace(players=2)):
        Game(rules, seed=1).play_out(bots.expert)
    assert 2**10 < max(map(abs, sums)) < 2**13


class Anarchy(HouseRule):
    """Any 5s go on any pile and reverse the ranks, kings stay in the hand, and passing is last."""

    def allows(self, view, move):
        return move.rank == "5"

    def forbids(self, view, move):
        if move.rank == "K" or (move.is_pass and len(view.legal_moves) > 2):
            return "Not now."
        return None

    def after(self, view, move):
        if move.rank == "5":
            yield Revolution()


@pytest.mark.parametrize("seed", range(4))
def test_it_plays_under_a_rule_that_it_has_never_met(seed):
    game = Game(Rules(extra=[Anarchy()]), seed=seed)
    play_rounds(game, bots.expert)
    assert len(game.standings) == 2
    assert "K" not in {decision.move.rank for decision in game.history}


@pytest.mark.parametrize("preset", ["classic", "tien-len", "big-two"])
@pytest.mark.parametrize("seed", range(4))
def test_hidden_cards_change_nothing(preset, seed):
    mine, *others = Game(preset, seed=seed).hands
    deals = [[mine, *others[shift:], *others[:shift]] for shift in range(3)]
    assert len({bots.expert(Game.from_hands(deal, preset, turn=0).view(0)) for deal in deals}) == 1


@pytest.mark.parametrize(
    ("hands", "rules", "best"),
    [
        (["4 2", "9", "K", "Q"], Rules(), "2"),
        (["5 5 9", "J", "K", "Q"], Rules(), "5 5"),
        (["4 2", "9 9 5", "K 6 7", "Q Q 8"], Rules(forbidden_finish=["2"]), "2"),
        (["4 8", "9", "K", "Q"], Rules(clearing_ranks=["8"]), "8"),
    ],
)
def test_it_finds_the_lead_that_wins(hands, rules, best):
    move = Game.from_hands(hands, rules, turn=0).step(bots.expert)
    assert " ".join(card.rank for card in move.cards) == best


def cards(text):
    return counts_of(map(Card, text.split()))


def test_clues_hold_the_weakest_passes_the_last_lead_and_passes_by_choice():
    clues = noted(0, 0, cards("KH"), 0)
    assert clues == 0xB
    assert noted(clues, 0, cards("AH"), 0) == 0xB
    assert noted(clues, 0, cards("4H 4S"), 0) == 0x2B
    assert noted(clues, cards("5H"), 0, 0) == 0x10030B
    assert noted(0, 0, cards("4H 5H 6H 7H 8H"), 0) == 0x40000
    assert noted(clues, cards("2H"), cards("5H"), 0) == 0x1000
    assert noted(0, 0, cards("2H"), 1) == 0x1


def test_it_remembers_its_own_exchange_and_no_other():
    game = Game.from_hands(["3C 4C 5C", "6C 7C", "8C 9C", "10C KC AC"], previous=[0, 1, 2, 3])
    for move in ["3C 4C", "6C"]:
        game.play(move)
    memory = expert_memory.memory_of(game.view(0))
    assert (memory.partner, memory.gave, memory.got) == (3, cards("3C 4C"), cards("KC AC"))
    assert expert_memory.traces_of(game.view(0).events, 4).handed[1:3] == [0, 0]


@pytest.mark.parametrize("extreme", [None, MAX_WEIGHT, -MAX_WEIGHT])
def test_big_integers_give_the_plain_sums(extreme):
    rng = Random(1)

    def matrix(rows, columns, fixed=None):
        return [[fixed or rng.randint(-900, 900) for _ in range(columns)] for _ in range(rows)]

    first = matrix(100, FIRST, extreme and 32_767)
    second, (bias,), third = matrix(SECOND, FIRST, extreme), matrix(1, SECOND), matrix(2, SECOND)
    numbers = [number for row in [*first, *second, bias, *third] for number in row]
    network = expert_network.Network(struct.pack(f"<{len(numbers)}h", *numbers))
    facts = rng.sample(range(100), 60)

    units = [c_int16(sum(first[f][u] for f in facts)).value for u in range(FIRST)]
    units = [min(max(unit, 0), MAX_ACTIVATION) for unit in units]
    sums = [sum(unit * weight for unit, weight in zip(units, row, strict=True)) for row in second]
    plain = sum(max(0, (sums[u] >> SHIFT) + bias[u]) * third[0][u] for u in range(SECOND))
    assert network.score(network.summed([40, *facts]) + network.summed([20, *facts[40:]])) == plain


@pytest.mark.parametrize("which", [SETS, FAMILY, BIG_TWO])
def test_the_weights_are_small_and_their_sums_fit_32_bits(which):
    data = expert_network.weight_bytes(which)
    assert len(data) == 2 * (ROWS[which] * FIRST + SECOND * (FIRST + 3)) < 2_500_000
    second = struct.unpack_from(f"<{SECOND * FIRST}h", data, 2 * ROWS[which] * FIRST)
    assert FIRST * MAX_ACTIVATION * max(map(abs, second)) < 2**31


def test_it_needs_only_the_standard_library_and_loads_each_network_when_needed():
    script = """
import sys
from president_widget import Game, bots
from president_widget.bots.expert_bot.network import network
assert network.cache_info().currsize == 0
Game(seed=1).step(bots.expert)
assert network.cache_info().currsize == 1
Game("daifugo", seed=1).step(bots.expert)
assert network.cache_info().currsize == 2
assert not {"numpy", "numba"} & set(sys.modules)
"""
    subprocess.run([sys.executable, "-c", script], check=True)
