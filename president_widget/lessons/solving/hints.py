"""Find a hint. With closed hands it comes from imagined deals, never from the real one."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import islice, product

from ... import bots
from ...bots.hint import Hint
from ...bots.reasons import advice
from ...game.imagining.dealer import Dealer
from ...game.moves import Move
from ...game.position import Position
from ...game.round import advance
from ...game.view import View, view_of
from ..steps.goals import FirstMove
from .solver import MAX_TRIES, StepSolver, TooLarge

DEALS = 20
_MOST_MOVES = 20
_MEETS_THE_GOAL = "That meets the goal."


def hint_for(solver: StepSolver, position: Position) -> Hint:
    """A move for the learner, who is in turn."""
    options, view = solver.options(position), view_of(position, solver.seat)
    if len(options) == 1:
        return Hint(options[0], "It is your only move.")
    if solver.is_sure:
        # Every move meets such a goal, so the advice is simply to play well.
        return _as_hard(view)
    aim = solver.goal.clause(solver.start, position)
    search = _from_open_hands if solver.step.open_hands else _from_trial_deals
    if hint := search(solver, position, aim):
        return hint
    move, reason = _as_hard(view)
    return Hint(move, f"No sure way was found from here. {reason}")


def _as_hard(view: View) -> Hint:
    return advice(view, bots.hard(view), "It is what Hard would do.")


def _from_open_hands(solver: StepSolver, position: Position, aim: str) -> Hint | None:
    with suppress(TooLarge):
        if winning := list(islice(solver.winning_moves(position), 2)):
            if solver.verdict(advance(position, winning[0])):
                return Hint(winning[0], _MEETS_THE_GOAL)
            which = "the only move" if len(winning) == 1 else "one of the moves"
            return Hint(winning[0], f"It is {which} with which you can {aim}.")
    return None


def _from_trial_deals(solver: StepSolver, position: Position, aim: str) -> Hint | None:
    # A solver of its own: the script, and what was proved of the real deal, are not the seat's.
    blind = StepSolver(replace(solver.step, replies=()), solver.goal)
    view = view_of(position, solver.seat)
    guesses = list(map(Dealer(view, before=position.setup.before).position, range(DEALS)))
    sound = bots.hard(view)
    options = _shortlist(blind, position, sound)
    for move in options:
        if all(blind.verdict(advance(guess, move)) for guess in guesses):
            return Hint(move, _MEETS_THE_GOAL)
    wins: Counter[Move] = Counter()
    for guess, move in product(guesses, options):
        blind.tries = MAX_TRIES // (DEALS * len(options))
        with suppress(TooLarge):
            wins[move] += blind.wins(blind.after(guess, move))
    best = max(options, key=lambda move: (wins[move], move == sound))
    if not wins[best]:
        return None
    share = f"all {DEALS}" if wins[best] == DEALS else f"{wins[best]} of {DEALS}"
    return Hint(best, f"It left a way to {aim} in {share} trial deals of the hidden cards.")


def _shortlist(solver: StepSolver, position: Position, sound: Move) -> list[Move]:
    """The plainest moves, and any that the goal names: an exchange can offer over a thousand."""
    named = [move for c in solver.goal.conditions if isinstance(c, FirstMove) for move in c.moves]
    return [
        move
        for index, move in enumerate(solver.options(position))
        if index < _MOST_MOVES or move == sound or any(each.fits(move) for each in named)
    ]
