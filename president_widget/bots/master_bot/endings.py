"""Solve the endings in which nothing is hidden: two seats are left, and no other card is unseen.

Anywhere else, a proof on an imagined deal would assume that the players see each other's hands.
"""

from collections.abc import Sequence

from ...game.imagining.dealer import Dealer
from ...game.moves import Move
from ...game.view import View
from ...solver.forcing import forced_places

_MOST_POSITIONS = 200_000


def proved_wins(view: View, moves: Sequence[Move]) -> list[Move]:
    """Those of the moves that are proved to finish ahead of the one rival left, if any are."""
    holders = [size for size in view.hand_sizes if size]
    if len(holders) != 2 or sum(holders) != len(view.hand) + len(view.unseen):
        return []
    position = Dealer(view).position(seed=0)
    bounds = forced_places(position, view.seat, _MOST_POSITIONS, moves).bounds
    return [move for move in moves if bounds[move].worst == position.state.best_free]
