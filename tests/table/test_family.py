"""What the table tells the page in the games that have suits, runs, wild cards and questions."""

import json
from collections import Counter
from random import Random

import pytest

from president_widget import Discard, Game, Give, Lock, Reverse, Revolution, Rules, When
from president_widget.rules.presets import PRESETS
from president_widget.table import protocol
from tests.table.page import Page
from tests.table.test_protocol import fits

OTHERS = ["3D 10D QD", "3H 10H QH", "3S 10S QS"]
CROWDED = "3C 4C 4D 5H 5S 6C 7D 7H 8C 9S 2C 2D JK RJ"
EFFECTS = [
    When("7", then=Give()),
    When("10", then=Discard()),
    When("9", then=[Reverse(), Lock(), Revolution(until="clear")]),
]


def holding(hand, rules, pile=None):
    game = Game.from_hands([hand, *OTHERS], rules, turn=0, pile=pile)
    return Page(game, seats="lowest", autoplay=False, auto_pass=False)


@pytest.mark.slow
@pytest.mark.parametrize("name", PRESETS)
def test_every_preset_is_played_undone_and_scrubbed(name):
    page = Page(Rules.preset(name).replace(rounds=2), seats="lowest", seed=2)
    assert page.state["heading"] == f"{PRESETS[name].label} · Round 1 of 2"
    states = []
    while page.game.phase != "match_over":
        states.append(page.state)
        assert fits(states[-1], protocol.Snapshot)
        page.take_turn() if states[-1]["choice"] else page.do("next_round")
    page.do("undo")
    assert page.state["choice"]
    for state in [state for state in states if state["choice"]][::5]:
        page.do("seek", at=state["at"])
        assert all(page.state[key] == state[key] for key in ("seats", "pile", "choice", "prompt"))


@pytest.mark.slow
def test_a_crowded_hand_has_a_small_snapshot_and_every_play_is_within_reach():
    page = holding(CROWDED, "zheng-shangyou")
    legal = page.game.legal_moves
    assert len(legal) > 1000 and page.state["choice"]["more"]
    assert len(json.dumps(page.state)) < 8_000
    for move in Random(1).sample(legal, 12):
        for count in range(1, len(move.cards) + 1):
            plays = page.do("plays", cards=[*move.cards[: count - 1]])
            held = (Counter(card.split("=")[0] for card in play["cards"]) for play in plays)
            assert any(Counter(move.cards[:count]) <= cards for cards in held)
        plays = page.do("plays", cards=[*move.cards])
        assert move in [legal.find(play["cards"]) for play in plays]


def test_readings_are_named_with_the_usual_one_first_and_show_on_the_pile():
    page = holding("5H 6H KC JK", "daifugo")
    assert page.do("plays", cards=["5H", "6H"]) == [
        {"cards": ["5H", "6H", "JK=7H"], "name": "run, 5 to 7"},
        {"cards": ["JK=4H", "5H", "6H"], "name": "run, 4 to 6"},
    ]
    page.play("JK=4H 5H 6H")
    assert page.state["pile"][0]["cards"] == page.state["events"][0]["cards"]
    assert page.state["pile"][0]["cards"] == ["JK=4H", "5H", "6H"]


def test_a_plays_name_warns_of_what_it_sets_off():
    plays = holding("8C 9D 9H", "daifugo", "5D").state["choice"]["plays"]
    assert [play["name"] for play in plays] == [
        "single 8: clears the pile",
        "single 9: locks",
        "single 9",
    ]
    assert (
        holding("2C", "daifugo").state["choice"]["plays"][0]["name"] == "single 2: sends you down"
    )


@pytest.mark.parametrize("cards", ["5H", [5], ["AS"], ["5H", "5H"]])
def test_plays_are_told_only_for_cards_of_the_hand(cards):
    assert holding("5H 6H KC JK", "daifugo").send("plays", cards=cards)["status"] == "refused"


def test_a_hand_is_in_its_games_own_order():
    assert holding("5C 5D 5H 5S", "tien-len").state["seats"][0]["hand"] == ["5S", "5C", "5D", "5H"]
    game = Game.from_hands(["1 3 12 JK", "2", "4", "5", "6"], "dalmuti", turn=0)
    state = Page(game).state
    assert state["seats"][0]["hand"] == ["JESTER", "12", "3", "1"]
    assert state["order"]["ranks"] == ["JESTER", *map(str, range(12, 0, -1))]


def test_each_dimmed_card_has_its_own_reason():
    reasons = holding("4C 5C 6C 9H KS", "daifugo", "5D 6D 7D").state["choice"]["reasons"]
    assert reasons["4C"] == "A run from 4 to 6 does not beat a run from 5 to 7."
    assert (
        reasons["KS"] == "The pile is a run from 5 to 7, and this card is in no play of that size."
    )
    reasons = holding("9S 9H", "tien-len", "9D").state["choice"]["reasons"]
    assert reasons == {"9S": "The pile is 9♦, so an equal rank needs a higher suit."}


def test_effects_show_until_they_end():
    hands = ["4C 4H KH", "3D 3H", "9H 5S", "6S 6D"]
    page = Page(
        Game.from_hands(hands, Rules(extra=EFFECTS), turn=2), seats=lambda v: v.legal_moves[-1]
    )
    state = page.state
    assert (state["lock"], state["reversed"], state["briefly"]) == ("hearts", True, True)
    assert (state["clockwise"], state["circle"]) == (False, [0, 1, 2, 3])
    assert state["prompt"] == "Your turn: beat a 9 in hearts, or pass."
    assert state["choice"]["reasons"]["4C"] == "The pile is locked to hearts."
    page.play("4H")
    state = page.state
    assert (state["lock"], state["reversed"], state["clockwise"]) == ("", False, False)
    assert [event["kind"] for event in state["events"]][-2:] == ["clear", "brief_revolution"]


def test_cards_are_given_and_discarded():
    page = holding("4C 7C 7D KC AC", Rules(extra=EFFECTS))
    page.play("7C 7D")
    assert page.state["prompt"] == "Choose two cards to give to Otter."
    page.play("4C KC")
    assert page.state["exchange"] == {"seat": 1, "gave": ["4C", "KC"], "got": []}
    page = holding("4C 10C KC", Rules(extra=EFFECTS))
    page.play("10C")
    assert (page.state["prompt"], page.state["choice"]["give"]) == (
        "Choose one card to discard.",
        1,
    )


def test_a_rank_is_asked_for_until_the_giver_has_one():
    hands = ["5C 8C", "4D 6D", "4H 6H", "3S AS KS"]
    page = Page(Game.from_hands(hands, Rules(tribute="asked"), previous=[0, 1, 2, 3]))
    assert page.state["prompt"] == "Ask Fox for a rank: you are owed two cards."
    page.play("2")
    assert "2" not in page.state["choice"]["ask"]
    assert page.state["prompt"].startswith("No luck")
    page.play("A")
    assert page.state["exchange"]["got"] == ["AS"]


def test_seats_by_place_sit_in_last_rounds_order():
    game = Game.from_hands(
        ["12 3", "11 2", "10 4", "9 5", "8 6"], "dalmuti", previous=[0, 3, 1, 4, 2]
    )
    assert Page(game).state["circle"] == [0, 3, 1, 4, 2]


def test_a_seat_that_is_sent_down_keeps_its_cards_until_that_is_shown():
    game = Game.from_hands(["KC", *OTHERS], "daifugo", previous=[1, 0, 2, 3], turn=0)
    page = Page(game, autoplay=False)
    page.play("KC")
    assert [event["cards"] for event in page.state["events"] if event["seat"] == 1] == [
        ["back"] * 3
    ]
