"""Fields that have no meaning together are refused, by both their names."""

import re

import pytest

from president_widget import Demote, Give, Lock, Rules, RulesError, When
from president_widget.errors import for_players
from president_widget.rules.presets import PRESETS

POKER = {"five_card_hands": True, "suit_order": "DCHS"}
TOO_MANY_CHOICES = {"players": 2, "decks": 2, "suit_lock": True, "extra": [When(then=Give(20))]}


@pytest.mark.parametrize(
    ("fields", "names"),
    [
        ({"out_of_turn": ["bomb"]}, "out_of_turn bombs"),
        ({"deck": "dalmuti", "suit_lock": True}, "suit_lock deck"),
        ({"deck": "dalmuti", "suit_order": "DCHS"}, "suit_order deck"),
        ({"deck": "dalmuti", "runs": "suited"}, "runs deck"),
        ({"deck": "dalmuti", "decks": 2}, "decks deck"),
        ({"deck": "dalmuti", "first_lead": "QH"}, "first_lead deck"),
        ({"deck": "dalmuti", "clearing_ranks": ["K"]}, "clearing_ranks deck"),
        ({"deck": "dalmuti", "extra": [When(then=Lock())]}, "extra deck"),
        ({"bombs": True, "largest_set": 3}, "bombs largest_set"),
        ({"red_joker": True, "jokers": 1}, "red_joker jokers"),
        ({"spade_three": True}, "spade_three jokers"),
        ({"call_revolution": True, "jokers": 3}, "call_revolution jokers"),
        ({"naturals_win": True}, "naturals_win wild_jokers"),
        ({"wild_ranks": ["JK"], "jokers": 1}, "wild_ranks wild_jokers"),
        ({"twos_in_runs": False}, "twos_in_runs runs"),
        ({"suited_runs_win": True, "runs": "suited"}, "suited_runs_win runs"),
        ({"chops": True}, "chops multi_runs"),
        ({"five_card_hands": True}, "five_card_hands suit_order"),
        (POKER | {"runs": "mixed"}, "five_card_hands runs"),
        (POKER | {"decks": 2}, "five_card_hands decks"),
        (POKER | {"wild_ranks": ["2"]}, "five_card_hands wild_ranks"),
        ({"flushes": "rank"}, "flushes five_card_hands"),
        ({"beat_own_play": True, "passing": "one_lap"}, "beat_own_play passing"),
        ({"scoring": "cards", "points": (5, 4, 3, 2, 1)}, "points scoring"),
        ({"players": 6, "titles": list("abcd")}, "titles players"),
        ({"players": 5, "hand_size": 13}, "players hand_size"),
        ({"players": 2, "decks": 3, "runs": "mixed", "suit_lock": True}, "players decks"),
        ({"players": 2, "decks": 3, "wild_ranks": ["2", "3"]}, "wild_ranks decks"),
        (TOO_MANY_CHOICES, "extra decks"),
    ],
)
def test_a_mix_without_meaning_names_both_fields(fields, names):
    with pytest.raises(RulesError) as refusal:
        Rules(**fields)
    assert all(name in str(refusal.value) for name in names.split())


@pytest.mark.parametrize(
    ("fields", "plainly"),
    [
        (
            PRESETS["zheng-shangyou"].fields | {"suit_lock": True},
            "With these rules, one hand of 14 cards could have about 41,214 plays, and the limit "
            "is 3,750. Add seats, deal fewer cards each, have fewer wild cards or do without suit "
            "locks.",
        ),
        ({"players": 5, "hand_size": 13}, "5 seats with 13 cards each need 65 cards, and there"),
        ({"players": 2, "decks": 3, "wild_ranks": ["2", "3"]}, "more than 15 wild cards"),
        ({"suit_lock": True, "wild_ranks": ["2", "3", "4"]}, "among the wild cards"),
        (TOO_MANY_CHOICES, "Add seats, deal fewer cards each or part with fewer cards."),
        ({"extra": [When(size=n, then=Lock()) for n in range(1, 32)]}, "at most 30 rules"),
        ({"deck": "dalmuti", "extra": [When(then=Lock())]}, "this deck has none"),
        ({"deck": "dalmuti", "extra": [When("J", then=Give())]}, "names the jack"),
        ({"extra": [When(card="5", then=Give())]}, "the 5 of another deck"),
        ({"extra": [When(then=Demote(7))]}, "a seat that this table lacks"),
    ],
)
def test_what_the_start_screen_cannot_prevent_has_a_players_words_too(fields, plainly):
    with pytest.raises(RulesError) as refusal:
        Rules(**fields)
    assert plainly in for_players(refusal.value)
    assert not re.search(r"[=_(']|extra", for_players(refusal.value))
    assert re.search("=|extra", str(refusal.value))
