"""How well a move that was seen fits a hand that its seat might have held."""

from ...core.plays.play import MAX_MOVES
from .expert import Brain
from .jit import inlined
from .players import Piece
from .records import Array, Record

# The score of a move that Expert does not so much as consider.
_UNSCORED = -(1 << 40)


@inlined
def margin_of(
    tables: Record,
    state: Record,
    moves: Record,
    notes: Record,
    brain: Brain,
    lister: Piece,
    expert: Piece,
    hand: Array,
) -> int:
    """By how much Expert prefers `brain.seen` to any move with other ranks. This lists `moves`.

    `hand` has the counts, the minors and the majors, and takes the place of the mover's.
    """
    seat = state.turn
    state.hands[seat], state.minors[seat], state.majors[seat] = hand[0], hand[1], hand[2]
    moves.count = 0
    lister(tables, state, moves, notes, brain)
    brain.listed += moves.count
    if not 1 < moves.count <= MAX_MOVES:
        return -_UNSCORED
    brain.seen_score = brain.other_score = _UNSCORED
    expert(tables, state, moves, notes, brain)
    return int(brain.seen_score - brain.other_score)
