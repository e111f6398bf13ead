from random import Random

import pytest

from benchmarks.endurance import random_rules
from president_widget import Game, HouseRule, Rules, bots
from president_widget.bots.spot import LONGEST_HAND, hand_size, spot_of
from president_widget.games.rules import whole_deck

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


@pytest.mark.parametrize(
    ("bot", "rivals", "least"),
    [(bots.hard, bots.lowest, 0.5), (bots.hard, bots.easy, 0.5), (bots.easy, bots.random, 0.3)],
)
def test_the_stronger_bot_wins(bot, rivals, least):
    games = [Game(seed=seed) for seed in range(200)]
    for game in games:
        game.play_out([bot, rivals, rivals, rivals])
    assert sum(game.scores[0] for game in games) / len(games) > least


@pytest.mark.parametrize("seed", range(25))
def test_whole_matches_are_legal_and_repeat_under_any_rules(seed):
    rules = random_rules(Random(seed)).replace(rounds=2)
    seats = ([bots.hard, bots.easy] * 4)[: rules.players]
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
    assert [hand_size(spot_of(game.view(0)), seat) for seat in range(3)] == [1, LONGEST_HAND, 1]
