"""How well a move that was seen fits a hand that its seat might have held."""

import numpy as np

from president_widget.compiled.codes import DONE, MORE
from president_widget.core.plays.listing import list_moves
from president_widget.core.plays.play import MAX_MOVES

from ..expert import Brain, expert_choice
from ..records import NOTES, STATE, Array, Record
from ..sharing import inlined
from . import WORK_OF_CALL

# The score of a move that Expert does not so much as consider.
_UNSCORED = -(1 << 40)
_MAX_MOMENTS, _MAX_HANDS = 16, 256
RECORDS = {
    "evidence": [
        *[(name, np.int64) for name in ("next", "end", "columns")],
        ("states", STATE, _MAX_MOMENTS),
        ("notes", NOTES, _MAX_MOMENTS),
        ("made", np.int64, _MAX_MOMENTS),
        ("hands", np.int64, (_MAX_MOMENTS * _MAX_HANDS, 3)),
        *[(name, np.int64, _MAX_MOMENTS * _MAX_HANDS) for name in ("margins", "choices")],
    ]
}


def judge(tables: Record, moves: Record, brain: Brain, evidence: Record) -> int:
    """What Expert makes of the move `made` in each of `states`, if the mover had other `hands`.

    A column is a state. `margin_of` says what the `margins` are, and `choices` counts the moves.
    """
    limit = WORK_OF_CALL + brain.listed + brain.scored
    while evidence.next < evidence.end:
        if brain.listed + brain.scored > limit:
            return MORE
        cell, at = evidence.next, evidence.next % evidence.columns
        brain.seen = evidence.made[at]
        state, notes = evidence.states[at], evidence.notes[at]
        evidence.margins[cell] = margin_of(tables, state, moves, notes, brain, evidence.hands[cell])
        evidence.choices[cell] = moves.count
        evidence.next += 1
    return DONE


@inlined
def margin_of(
    tables: Record,
    state: Record,
    moves: Record,
    notes: Record,
    brain: Brain,
    hand: Array,
) -> int:
    """By how much Expert prefers `brain.seen` to any move with other ranks. This lists `moves`.

    `hand` has the counts, the minors and the majors, and takes the place of the mover's.
    """
    seat = state.turn
    state.hands[seat], state.minors[seat], state.majors[seat] = hand[0], hand[1], hand[2]
    moves.count = 0
    list_moves(tables, state, moves)
    brain.listed += moves.count
    if not 1 < moves.count <= MAX_MOVES:
        return -_UNSCORED
    brain.seen_score = brain.other_score = _UNSCORED
    expert_choice(tables, state, moves, notes, brain)
    return int(brain.seen_score - brain.other_score)
