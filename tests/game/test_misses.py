"""What is said of a card that is in no legal play holds for that card, in every game."""

import re
from collections import Counter
from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Game, IllegalMove, Rules, bots, words
from president_widget.game.game import match_of
from president_widget.game.moves.listing import every_play
from president_widget.game.moves.misses import miss_of
from president_widget.rules.presets import PRESETS
from president_widget.table.snapshot import choice

OTHERS = ["3D 4D", "3H 4H", "3S 4S"]


def check_dim_cards(game):
    """Holds each reason to all that the hand could make. Returns the sorts of reason seen."""
    match = match_of(game)
    position, hand, seen = match.position, game.hands[game.turn], Counter()
    tables, reasons = position.setup.tables, choice(match)["reasons"]
    if position.owed or game.phase == "ask":
        assert reasons == {}
        return seen

    def name(card):
        return str(card if tables.reads_suits else card.rank)

    playable = {name(card) for move in game.legal_moves for card in move.cards}
    idle = {name(card): card for card in hand if name(card) not in playable}
    assert len(reasons) == len(idle)
    made = every_play(tables, hand, position.reversed) if idle else []
    for card in idle.values():
        cards, reason = miss_of(position, str(card))
        assert reason in reasons.values() and name(card) in map(name, cards)
        size = len(game.pile) if game.phase == "play" and game.pile else 1
        fitting = [m for m in made if len(m.cards) == size and name(card) in map(name, m.cards)]
        if only := re.search("you hold only (.*)\\.$", reason):
            count = sum(other.rank is card.rank for other in hand)
            assert only[1] == words.counted(count, words.rank_word(card.rank))
            assert not [move for move in fitting if move.kind == "set"], (hand, reason)
            seen["too few"] += 1
        elif "in no play of that size" in reason:
            is_set = position.trick[-1].kind == "set"
            assert not [m for m in fitting if m.kind == "set" or not is_set], (hand, reason)
            seen["too few"] += 1
        else:
            # The refusal of a real play with this card, of the size that is wanted.
            ranks = Counter(map(name, cards))
            tries = [move for move in fitting if Counter(map(name, move.cards)) == ranks]
            assert reason in [game.why_not(move) for move in tries], (hand, cards, reason)
            seen["refused"] += 1
    return seen


def check_round(rules, seed):
    game, seen = Game(rules, seed=seed), Counter()
    while game.turn is not None:
        seen += check_dim_cards(game)
        game.step(bots.random)
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_in_random_positions_of_each_preset(name):
    seen = sum((check_round(name, seed) for seed in range(3)), Counter())
    assert seen["too few"] > 5 and seen["refused"] > 5


@pytest.mark.slow
def test_under_random_rules():
    for seed in range(12):
        check_round(random_rules(Random(seed)), seed)


def test_a_wild_card_is_judged_with_its_best_company():
    rules = Rules(jokers=2, wild_jokers=True)
    position = match_of(Game.from_hands(["5C 9C JK", *OTHERS], rules, turn=0, pile="K K")).position
    assert miss_of(position, "JK").reason == "Two 9s do not beat two kings."


def test_a_card_that_can_be_played_has_no_miss():
    position = match_of(Game.from_hands(["5C 9C 9D", *OTHERS], turn=0, pile="7")).position
    with pytest.raises(IllegalMove, match="Nothing keeps"):
        miss_of(position, "9D")
