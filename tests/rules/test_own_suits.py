"""A user's class that reads suits or gives the newer effects, and one with an invented hook."""

import warnings

import pytest

from president_widget import (
    Allow,
    Clear,
    Demote,
    Discard,
    Forbid,
    Give,
    HouseRule,
    Lock,
    Reverse,
    Revolution,
    Rules,
    RulesError,
    Skip,
    When,
    bots,
)
from tests.game.support import play


class FollowSuit(HouseRule):
    def forbids(self, view, move):
        if view.pile and move.cards and move.cards[0].suit != view.pile[0].suit:
            return "Follow suit."
        return None


class FollowLastLetter(HouseRule):
    def forbids(self, view, move):
        if view.pile and move.cards and move.cards[0][-1] != view.pile[0][-1]:
            return "Follow suit."
        return None


class HeartsAreTrumps(HouseRule):
    def allows(self, view, move):
        return len(move.cards) == 1 and move.cards[0][-1] == "H"


class HeartsClear(HouseRule):
    def after(self, view, move):
        if move.cards[0].suit == "H":
            yield Clear()


class OnNines(HouseRule):
    def __init__(self, effect):
        self.effect = effect

    def after(self, view, move):
        if move.rank == "9":
            yield self.effect


@pytest.mark.parametrize("rule", [FollowSuit(), FollowLastLetter()])
def test_a_rule_that_reads_suits_is_asked_about_each_card(rule):
    game = play("9C 9H|4C|6C", pile="5H", extra=[rule])
    assert list(map(str, game.legal_moves)) == ["9H", "pass"]
    assert (game.why_not("9H"), game.why_not("9C")) == (None, "Follow suit.")
    assert str(game.copy().step(bots.lowest)) == "9H"
    game.play("9")
    assert game.pile == ("9H",)


def test_a_rule_that_allows_by_suit():
    game = play("3C 3H|4C|6C", pile="KS", extra=[HeartsAreTrumps()])
    assert list(map(str, game.legal_moves)) == ["3H", "pass"]
    assert game.why_not("3C") == "The 3♣ does not beat a king."


def test_a_rule_whose_effect_reads_suits_gets_every_choice_listed():
    assert list(map(str, play("9C 9H|4|6", extra=[HeartsClear()]).legal_moves))[:2] == ["9C", "9H"]
    assert [play("9C 9H|4|6", card, extra=[HeartsClear()]).turn for card in ("9C", "9H")] == [1, 0]


@pytest.mark.parametrize(
    "effect",
    [Reverse(), Give(), Give(2), Discard(), Demote(), Revolution(until="clear"), Lock(), Skip(2)],
    ids=repr,
)
def test_an_effect_from_a_class_does_what_it_does_from_a_when(effect):
    held = "9H 9C 3C 4D|5C KH KS|6D QH|7S AC AH"
    coded, data = (play(held, "9H", extra=[r]) for r in (OnNines(effect), When("9", then=effect)))
    plain = play(held, "9H")
    for game in (coded, data, plain):
        game.play_out(bots.lowest)
    assert coded.events == data.events != plain.events


@pytest.mark.parametrize("effect", [Allow(), Forbid("No.")])
def test_the_effects_that_judge_are_for_when_alone(effect):
    with pytest.raises(RulesError, match="works only in a When"):
        play("9 3|4|5", "9", extra=[OnNines(effect)])


def test_an_invented_hook_beside_a_real_one_is_warned_of_at_the_users_line():
    class Hopeful(HeartsClear):
        def after_clear(self, view):
            yield Revolution()

    with pytest.warns(UserWarning, match="Hopeful has a method after_clear.*never called") as seen:
        Rules(extra=[Hopeful()])
    assert seen[0].filename == __file__


def test_a_helper_that_a_hook_calls_is_not_warned_of():
    class Tidy(HouseRule):
        def after(self, view, move):
            return self.on_ten(view) if move.rank == "10" else ()

        def on_ten(self, view):
            yield Skip()

    with warnings.catch_warnings(action="error"):
        assert play("10 3|4|5", "10", extra=[Tidy()]).turn == 2
