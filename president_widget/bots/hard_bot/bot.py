"""Hard and Easy, the two bots that use the judgement."""

from ...engine.moves import Move
from ...engine.view import View
from ..packed import pack
from ..simple import first_move, random
from ..spot import spot_of
from .judgement import gift_score, move_score, survey
from .weights import WEIGHTS

# How often Easy moves at random.
WHIM = 0.5


def hard(view: View) -> Move:
    """Count the cards, and make the move that leaves the best hand and the best hope of leading."""
    if len(view.legal_moves) < 2:
        return first_move(view)
    spot = spot_of(view)
    outlook = survey(spot, WEIGHTS)
    score = gift_score if view.phase == "exchange" else move_score
    return max(view.legal_moves, key=lambda move: score(spot, outlook, WEIGHTS, pack(move.cards)))


def easy(view: View) -> Move:
    """Often any legal move, and otherwise Hard's."""
    return random(view) if view.rng.random() < WHIM else hard(view)
