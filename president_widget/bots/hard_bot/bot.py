"""Hard and Easy, the two bots that use the judgement."""

from ...engine.moves import Move
from ...engine.view import View
from ...games.rules import tables_for
from ..simple import moves_on_offer, random
from ..spot import moves_of, spot_of
from .choice import hard_choice
from .weights import WEIGHTS

# How often Easy moves at random.
WHIM = 0.5


def hard(view: View) -> Move:
    """Count the cards, and make the move that leaves the best hand and the best hope of leading."""
    moves = moves_on_offer(view)
    if len(moves) == 1:
        return moves[0]
    return moves[hard_choice(tables_for(view.rules), spot_of(view), moves_of(view), WEIGHTS)]


def easy(view: View) -> Move:
    """Often any legal move, and otherwise Hard's."""
    moves_on_offer(view)
    return random(view) if view.rng.random() < WHIM else hard(view)
