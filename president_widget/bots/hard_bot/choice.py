"""Hard's choice among the legal moves. numba compiles these functions as they stand."""

from ...core.plays.play import Moves, kept
from ...core.state import ASK, CALL, INTERRUPT, PLAY
from ...core.tables import Tables
from ..spot import Spot
from ..weakest import lowest_choice
from .judgement import gift_score, move_score, survey
from .weights import Weights


def hard_choice(tables: Tables, spot: Spot, moves: Moves, weights: Weights) -> int:
    """The index of its move: the first with the best score."""
    if spot.has_shapes or spot.task == ASK or spot.task == CALL:
        return lowest_choice(tables, spot, moves)
    outlook = survey(spot, weights)
    best, best_score = 0, 0
    for index in range(moves.count):
        cards = kept(moves, index).cards
        if spot.task == PLAY or spot.task == INTERRUPT:
            score = move_score(spot, outlook, weights, cards)
        else:
            score = gift_score(spot, outlook, weights, cards)
        if index == 0 or score > best_score:
            best, best_score = index, score
    return best
