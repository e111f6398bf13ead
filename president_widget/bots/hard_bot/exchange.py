"""Asking for a card, and calling a revolution. Both engines run this."""

from ...core.plays.play import Moves, kept
from ...core.state import CALL
from ..situation import Situation
from ..weakest import call_choice


def exchange_choice(situation: Situation, moves: Moves) -> int:
    """Ask for the strongest rank that the giver may still hold. Call as `lowest` does."""
    if situation.task == CALL:
        return call_choice(situation)
    index = moves.count - 1
    while index and not situation.unseen & 15 * kept(moves, index).cards:
        index -= 1
    return index
