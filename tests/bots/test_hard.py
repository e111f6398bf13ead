from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import (
    Discard,
    Game,
    Give,
    HouseRule,
    PresidentError,
    Reverse,
    Rules,
    When,
    bots,
)
from president_widget.bots.reasons.terms import power
from president_widget.bots.situation import LONGEST_HAND, hand_size, next_of, situation_of
from president_widget.rules.rules import whole_deck

SCUM = Rules.preset("scum")


def choice(hands, rules=None, **position):
    game = Game.from_hands(hands, rules, **{"turn": 0, **position})
    return " ".join(card.rank for card in game.step(bots.hard).cards) or "pass"


def test_plays_a_sure_winner_before_its_last_group():
    assert choice(["4 2", "5 9 K", "6 7 A"]) == "2"


def test_counts_the_cards_to_find_a_sure_winner():
    assert choice(["4 9 9", "5 5 K", "6 7 A"]) == "9 9"


def test_leads_low_and_keeps_its_top_cards():
    assert choice(["3 5 7 9 J 2", "4 4 6 8 Q K 2", "5 6 8 10 Q A 2"]) == "3"


def test_keeps_a_pair_when_a_single_will_do():
    assert choice(["4 7 7 8 10 2", "4 5 6 9 Q K 2", "5 6 8 10 Q A A"], pile="6") == "8"


def test_leads_a_pair_against_a_seat_with_one_card():
    assert choice(["4 5 8 8", "9", "6 7 J J Q A"]) == "8 8"


def test_spends_a_bomb_to_win_the_lead_and_go_out():
    assert choice(["3 6 6 6 6", "9 K", "7 A"], SCUM, pile="Q Q") == "6 6 6 6"


def test_knows_that_a_clearing_rank_cannot_be_beaten():
    assert choice(["4 8", "9 K", "7 A"], Rules(clearing_ranks=["8"])) == "8"


def test_knows_that_a_bomb_can_take_a_top_card():
    hands, rules = ["4 8 2", "5 5 5 5 9", "6 7 K"], Rules(clearing_ranks=["8"], bombs=True)
    assert choice(hands, rules, pile="7") == "8"


def test_sheds_a_forbidden_rank_before_its_last_play():
    hands = ["4 2", "5 9 2", "6 7 JK"]
    assert choice(hands, Rules(jokers=1, forbidden_finish=["2"])) == "2"


def test_passes_rather_than_go_out_on_a_forbidden_rank():
    assert choice(["2", "5 9", "6 7"], Rules(forbidden_finish=["2"]), pile="K") == "pass"


def test_starts_a_revolution_that_makes_its_low_cards_win():
    assert choice(["3 4 5 9 9 9 9", "10 K A", "J Q 2"], Rules(revolution=True)) == "9 9 9 9"


def test_avoids_a_revolution_that_would_ruin_its_high_cards():
    hands = ["9 9 9 9 K A 2", "3 4 5 6 7 8", "3 4 5 6 7 8"]
    assert choice(hands, Rules(revolution=True)) != "9 9 9 9"


def test_skips_its_only_rival_to_keep_the_lead():
    assert choice(["7 K", "A 2", ""], Rules(equal_rank="skip"), pile="7", pile_by=1) == "7"


def test_completes_a_set_to_take_the_lead():
    rules = Rules(equal_rank="allow", complete_set=True)
    assert choice(["7 7 K K", "A A 3", "2 2 4"], rules, pile="7 7") == "7 7"


def test_goes_out_with_a_wild_joker():
    assert choice(["9 JK", "4 K", "5 A"], Rules(jokers=1, wild_jokers=True)) == "9 JK"


def test_wins_cheaply_as_the_last_seat_of_a_lap():
    rules = Rules(passing="one_lap")
    assert choice(["3 6", "K A", "Q 2"], rules, pile="5", pile_by=1) == "6"


def test_gives_back_low_singles_and_keeps_pairs():
    hands = ["3 4 6 6 9 9 K K A", "5 5 7 8 10 J Q A", "3 4 7 8 10 J Q K", "3 5 7 8 10 J 2 2"]
    assert choice(hands, turn=None, previous=[0, 1, 2, 3]) == "3 4"


def test_sees_no_hidden_card():
    mine = "4 6 6 9 Q 2"
    assert choice([mine, "3 5 7 A A", "8 8 10 K 2"]) == choice([mine, "8 8 10 A 2", "3 5 7 K A"])


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bot", "rivals", "least"),
    [(bots.hard, bots.lowest, 0.5), (bots.hard, bots.easy, 0.5), (bots.easy, bots.random, 0.3)],
)
def test_the_stronger_bot_wins(bot, rivals, least):
    games = [Game(seed=seed) for seed in range(200)]
    for game in games:
        game.play_out([bot, rivals, rivals, rivals])
    assert sum(game.scores[0] for game in games) / len(games) > least


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(16))
def test_whole_matches_are_legal_and_repeat_under_any_rules(seed):
    rules = random_rules(Random(seed)).replace(rounds=2)
    seats = ([bots.hard, bots.easy] * 5)[: rules.players]
    games = [Game(rules, seed), Game(rules, seed)]
    for game in games:
        game.play_out(seats)
        game.next_round()
        game.play_out(seats)
    assert games[0].phase == "match_over"
    assert games[0].history == games[1].history


def test_obeys_a_rule_that_forbids_its_best_move():
    class NoTwos(HouseRule):
        def forbids(self, view, move):
            return "Not a 2." if move.rank == "2" else None

    assert choice(["4 2", "5 9 K", "6 7 A"], Rules(extra=[NoTwos()])) == "4"


def test_gives_back_when_it_holds_every_card():
    assert choice(["Q", "4", ""], turn=None, previous=[0, 2, 1]) == "4"


def test_the_largest_hand_is_counted_right():
    deck = whole_deck(Rules(decks=2, jokers=4))
    game = Game.from_hands([deck[:1], deck[2:], deck[1:2]], Rules(decks=2, jokers=4), turn=0)
    assert [hand_size(situation_of(game.view(0)), seat) for seat in range(3)] == [
        1,
        LONGEST_HAND,
        1,
    ]


@pytest.mark.parametrize("bot", [bots.hard, bots.easy, bots.expert, bots.lowest, bots.random])
def test_a_bot_that_is_given_a_game_says_that_it_takes_a_view(bot):
    with pytest.raises(PresidentError, match=r"takes a View, such as game\.view"):
        bot(Game(seed=1))


def test_keeps_a_run_whole():
    hands = ["5C 6D 7H 8S 9C JD 2S", "3C 4D 9H 10S QC KD AH", "3D 4H 9S 10C QD KH AS"]
    assert choice(hands, Rules.preset("tien-len").replace(players=3), pile="4S") in ("J", "9")


def test_keeps_a_flush_whole():
    hands = ["4H 6H 8H 10H QH 9C 2S 3C", "3D 4D 5S 7C JC KD AH AC", "3H 4S 5C 7D JD KH AS AD"]
    assert choice(hands, Rules.preset("big-two").replace(players=3), pile="5D") == "9"


def test_knows_that_a_lone_jester_is_weak_and_the_one_is_not():
    hands = ["1 JK", "12 11 3", "10 9 2", "8 7 4", "6 5 5"]
    assert choice(hands, "dalmuti", pile="3") == "1"


def test_knows_that_the_red_joker_beats_the_black():
    hands = ["4C RJ", "5C 9D JK", "6C 7D AS", "6D 8D KS"]
    assert choice(hands, "zheng-shangyou", pile="3C") == "RJ"


@pytest.mark.parametrize("effect", [Give(), Discard()])
@pytest.mark.parametrize("runs", ["no", "mixed"])
def test_parts_with_a_low_single(effect, runs):
    rules = Rules(runs=runs, extra=[When("7", then=effect)])
    game = Game.from_hands(["3 3 5 7 K 2", "4 6 8 9 J A", "4 6 8 10 Q A"], rules, turn=0)
    game.play("7")
    assert str(game.step(bots.hard)) == "5C"


def test_asks_for_the_best_rank_that_it_does_not_hold_all_of():
    hands = ["2 2 2 2 4", "5 5 K", "6 7 9", "3 8 A"]
    game = Game.from_hands(hands, Rules(tribute="asked"), previous=range(4))
    assert game.step(bots.hard).asked == "A"


@pytest.mark.parametrize(("previous", "calls"), [(range(5), False), (range(4, -1, -1), True)])
def test_calls_a_revolution_only_to_escape_the_tribute(previous, calls):
    game = Game.from_hands(["JK JK 4", "5 6", "7 8", "9 10", "11 12"], "dalmuti", previous=previous)
    assert game.step(bots.hard).is_pass != calls


def test_bombs_out_of_turn_to_win():
    hands, rules = ["Q 5 5", "7 K A", "3 6 6 6 6"], Rules(bombs=True, out_of_turn=["bomb"])
    game = Game.from_hands(hands, rules, turn=0)
    game.play("Q")
    assert game.phase == "interrupt" and len(game.step(bots.hard).cards) == 4


def test_knows_who_is_next_once_the_direction_has_turned():
    rules = Rules(extra=[When("9", then=Reverse())])
    game = Game.from_hands(["9 4", "5 K", "6 A", "7 Q"], rules, turn=0)
    game.play("9")
    assert game.turn == 3 and next_of(situation_of(game.view(3)), 0b0111, 3) == 2


@pytest.mark.parametrize("preset", ["daifugo", "tien-len", "zheng-shangyou", "big-two"])
def test_lowest_leads_its_longest_play_with_its_weakest_card_and_follows_weakest(preset):
    for seed in range(4):
        game = Game(Rules.preset(preset), seed)
        suits = game.rules.suit_order or "CDHS"
        while game.turn is not None:
            view = game.view(game.turn)
            move, plays = game.step(bots.lowest), [m for m in view.legal_moves if m.kind]
            if not view.pile:
                card = min(view.hand, key=lambda c: (view.strength(c.rank), suits.find(c.suit)))
                assert card in move.cards
                assert len(move.cards) == max(len(m.cards) for m in plays if card in m.cards)
            elif alike := [play for play in plays if len(play.cards) == len(view.pile)]:
                assert power(view, move) == min(power(view, play) for play in alike)
