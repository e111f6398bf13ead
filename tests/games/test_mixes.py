"""Fields that have no meaning together are refused, by both their names."""

import pytest

from president_widget import Give, Lock, Rules, RulesError, When

POKER = {"five_card_hands": True, "suit_order": "DCHS"}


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
        ({"players": 2, "decks": 3, "extra": [When(then=Give(20))]}, "extra decks"),
    ],
)
def test_a_mix_without_meaning_names_both_fields(fields, names):
    with pytest.raises(RulesError) as refusal:
        Rules(**fields)
    assert all(name in str(refusal.value) for name in names.split())
