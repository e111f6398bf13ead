"""Hard and Easy, the two bots that use the judgement."""

from ...core.plays.play import Moves
from ...core.state import ASK, CALL
from ...core.tables import Tables
from ...engine.moves import Move
from ...engine.view import View
from ...games.rules import tables_for
from ..prudence.step import prudent
from ..simple import moves_on_offer, random
from ..spot import Outline, Spot, moves_of, outline_of
from .exchange import exchange_choice
from .sets import choice_among_sets
from .splitting.choice import choice_by_splitting
from .splitting.desk import Desk
from .weights import RACING_WEIGHTS, SPLITTING_WEIGHTS, WEIGHTS

# How often Easy moves at random.
WHIM = 0.5


def hard(view: View) -> Move:
    """Count the cards, and make the move that leaves the best hand and the best hope of leading."""
    moves = moves_on_offer(view)
    if len(moves) == 1:
        return moves[0]
    view, spot = prudent(view)
    rules = view.rules
    return view.legal_moves[judged(tables_for(rules), outline_of(rules), spot, moves_of(view))]


def judged(tables: Tables, outline: Outline, spot: Spot, moves: Moves) -> int:
    """The index of Hard's choice among the prudent moves."""
    if spot.task in (ASK, CALL):
        return exchange_choice(spot, moves)
    if not outline.needs_splitting:
        return choice_among_sets(spot, moves, WEIGHTS)
    weights = RACING_WEIGHTS if tables.first_out_ends else SPLITTING_WEIGHTS
    return choice_by_splitting(tables, spot, moves, weights, Desk())


def easy(view: View) -> Move:
    """Often any legal move, and otherwise Hard's."""
    moves_on_offer(view)
    return random(view) if view.rng.random() < WHIM else hard(view)
