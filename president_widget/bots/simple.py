"""The two bots without judgement. For a given seed, their moves never change."""

from ..engine.moves import Move
from ..engine.view import View
from ..errors import IllegalMove


def random(view: View) -> Move:
    """Any legal move, each as likely as the next."""
    moves = view.legal_moves
    return moves[int(view.rng.random() * len(moves))] if len(moves) > 1 else first_move(view)


def lowest(view: View) -> Move:
    """Lead all of the weakest rank, follow with the weakest legal play, give back the lowest."""
    weakest = first_move(view)
    if view.pile or weakest.is_gift:
        return weakest
    # Jokers sort last, so this leaves out the plays that would spend a wild one.
    unmixed = [move for move in view.legal_moves if move.cards[-1].rank is weakest.rank]
    return unmixed[-1] if unmixed else weakest


def first_move(view: View) -> Move:
    try:
        return view.legal_moves[0]
    except IndexError:
        raise IllegalMove(f"It is not seat {view.seat}'s turn.") from None
