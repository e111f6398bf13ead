"""The built-in bots on the compiled engine. Their judgement is that of `bots`, compiled."""

from collections.abc import Callable
from typing import TypeAlias

from ...bots.hard_bot.bot import WHIM
from ...bots.hard_bot.judgement import gift_score, move_score, survey
from ...bots.hard_bot.weights import Weights
from .bits import rank_of
from .expert import Brain
from .jit import inlined
from .round import chance_of
from .state import EASY, EXPERT, LOWEST, NO_TRADE, RANDOM, Array, State, spot_of

# A bot with judgement: from a state, its moves, their number and Expert's brain, to a move.
Judge: TypeAlias = Callable[[State, Array, int, Brain], int]


@inlined
def choose(state: State, moves: Array, count: int, hard: Judge, expert: Judge, brain: Brain) -> int:
    """The move of the bot in turn, among the first `count` of `moves`."""
    bot = state.bots[state.turn]
    if bot <= LOWEST or count == 1:
        return simple_move(state, moves, count)
    if bot == EASY and state.luck < WHIM:
        return int(moves[int(chance_of(state, 1) * count)])
    if bot == EXPERT:
        return expert(state, moves, count, brain)
    return hard(state, moves, count, brain)


@inlined
def simple_move(state: State, moves: Array, count: int) -> int:
    """The move of `random` or `lowest`, or the only move of any bot."""
    if state.bots[state.turn] == RANDOM:
        return int(moves[int(state.luck * count)])
    if count > 1 and state.trade == NO_TRADE and not state.pile_size:
        return int(state.hands[state.turn] & 15 << 4 * rank_of(moves[0]))
    return int(moves[0])


@inlined
def hard_move(state: State, moves: Array, count: int, weights: Weights) -> int:
    spot = spot_of(state)
    outlook = survey(spot, weights)
    best, best_score = 0, 0
    for index in range(count):
        if state.trade == NO_TRADE:
            score = move_score(spot, outlook, weights, moves[index])
        else:
            score = gift_score(spot, outlook, weights, moves[index])
        if index == 0 or score > best_score:
            best, best_score = moves[index], score
    return best
