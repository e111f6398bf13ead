"""The built-in house rules. Each stands on the same hooks as a user's own."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from ..games.hooks import Clear, Demote, Effect, HouseRule, Revolution, Skip

if TYPE_CHECKING:
    from ..games.rules import Rules
    from .moves import Move
    from .view import View

FULL_SET = 4


def _matches_pile(view: View, move: Move) -> bool:
    return bool(view.trick) and move.rank is view.trick[-1].rank


class EqualRank(HouseRule):
    def allows(self, view: View, move: Move) -> bool:
        return len(move.cards) == len(view.pile) and _matches_pile(view, move)


class SkipOnEqualRank(HouseRule):
    def after(self, view: View, move: Move) -> Iterator[Effect]:
        if _matches_pile(view, move):
            yield Skip()


class ClearingRanks(HouseRule):
    def after(self, view: View, move: Move) -> Iterator[Effect]:
        if move.rank in view.rules.clearing_ranks:
            yield Clear()


class Bombs(HouseRule):
    def allows(self, view: View, move: Move) -> bool:
        return len(move.cards) >= FULL_SET

    def after(self, view: View, move: Move) -> Iterator[Effect]:
        if len(move.cards) >= FULL_SET:
            yield Clear()


class LargerSets(HouseRule):
    def allows(self, view: View, move: Move) -> bool:
        if len(move.cards) <= len(view.pile):
            return False
        if _matches_pile(view, move):
            return view.rules.equal_rank != "no"
        return view.strength(move.cards[0].rank) > view.strength(view.pile[0].rank)


class CompleteSet(HouseRule):
    def after(self, view: View, move: Move) -> Iterator[Effect]:
        run = list(takewhile(lambda play: play.rank is move.rank, reversed(view.trick)))
        if run and sum(len(play.cards) for play in [*run, move]) >= FULL_SET:
            yield Clear()


class Revolutions(HouseRule):
    def after(self, view: View, move: Move) -> Iterator[Effect]:
        if len(move.cards) >= FULL_SET:
            yield Revolution()


class ForbiddenFinish(HouseRule):
    def after(self, view: View, move: Move) -> Iterator[Effect]:
        goes_out = len(move.cards) == len(view.hand)
        if goes_out and any(card.rank in view.rules.forbidden_finish for card in move.cards):
            yield Demote(view.seat)


class PresidentFalls(HouseRule):
    def after_out(self, view: View, place: int) -> Iterator[Effect]:
        if place == 1 and view.previous and view.previous[0] != view.seat:
            yield Demote(view.previous[0])


def in_force(rules: Rules) -> list[HouseRule]:
    """Every house rule that these rules switch on, the user's own last."""
    switches = [
        (EqualRank, rules.equal_rank != "no"),
        (SkipOnEqualRank, rules.equal_rank == "skip"),
        (ClearingRanks, rules.clearing_ranks),
        (Bombs, rules.bombs),
        (LargerSets, rules.larger_sets),
        (CompleteSet, rules.complete_set),
        (Revolutions, rules.revolution),
        (ForbiddenFinish, rules.forbidden_finish),
        (PresidentFalls, rules.president_falls),
    ]
    return [*(rule() for rule, is_on in switches if is_on), *rules.extra]
