"""Moves: what they are, which are on offer, which one some text means, and why one is refused."""

from .move import PASS, Move, MoveLike, by_rank, ranks_of
from .notation import NO_MOVES, LegalMoves, pick

__all__ = ["NO_MOVES", "PASS", "LegalMoves", "Move", "MoveLike", "by_rank", "pick", "ranks_of"]
