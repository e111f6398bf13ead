"""How well the moves that a seat was seen to make fit a hand that it might hold.

A rival is taken to choose much as Expert would with that hand, but at times at random. How often
is not known, so each hand is tried with several temperaments, and no move rules a hand out.
"""

import numpy as np

from president_widget.bots.expert_bot.network import LOGIT
from president_widget.bots.master_bot.decay import decay
from president_widget.compiled.codes import DONE, MORE
from president_widget.core.plays.listing import list_moves
from president_widget.core.plays.play import MAX_MOVES

from ..expert import expert_choice
from ..record_types import NOTES, STATE, Record
from ..sharing import inlined
from . import WORK_OF_CALL

# By temperament: how common it is, how often it moves at random, and the logits by which Expert
# must prefer a move before it mostly makes it.
_SHARES, _WHIMS, _SLACKS = (0.4, 0.4, 0.2), (0.01, 0.1, 0.6), (0.4, 1.5, 2.0)
# The score of a move that Expert does not so much as consider.
_UNSCORED = -(1 << 40)
_MAX_MOMENTS, _MAX_HANDS = 16, 256
RECORDS = {
    # A hand is three numbers: its counts, its minors and its majors.
    "evidence": [
        *[(name, np.int64) for name in ("next", "end", "moments", "moment")],
        ("states", STATE, _MAX_MOMENTS),
        ("notes", NOTES, _MAX_MOMENTS),
        ("made", np.int64, _MAX_MOMENTS),
        ("shed", np.int64, (_MAX_MOMENTS, 3)),
        ("hands", np.int64, (_MAX_HANDS, 3)),
        ("chances", np.float64, len(_SHARES)),
        ("likelihoods", np.float64, _MAX_HANDS),
    ]
}


def judge(tables: Record, moves: Record, scratch: Record, evidence: Record) -> int:
    """For each of the `hands`, the chance of all the moves `made` in the `states`.

    In each state, the mover holds that hand and the cards that it has `shed` since.
    """
    limit = WORK_OF_CALL + scratch.listed + scratch.scored
    while evidence.next < evidence.end:
        if evidence.moment == 0:
            for kind in range(len(_SHARES)):
                evidence.chances[kind] = _SHARES[kind]
        while evidence.moment < evidence.moments:
            if scratch.listed + scratch.scored > limit:
                return MORE
            margin = _margin(tables, moves, scratch, evidence)
            for kind in range(len(_SHARES)):
                evidence.chances[kind] *= _chance(margin, moves.count, _WHIMS[kind], _SLACKS[kind])
            evidence.moment += 1
        evidence.likelihoods[evidence.next] = 0
        for kind in range(len(_SHARES)):
            evidence.likelihoods[evidence.next] += evidence.chances[kind]
        evidence.next += 1
        evidence.moment = 0
    return DONE


def _chance(margin: int, choices: int, whim: float, slack: float) -> float:
    odds = decay(abs(margin) / (LOGIT * slack))
    return (1 - whim) * (1.0 if margin > 0 else odds) / (1 + odds) + whim / max(choices, 1)


@inlined
def _margin(tables: Record, moves: Record, scratch: Record, evidence: Record) -> int:
    """By how much Expert prefers the move made to any with other ranks. This lists `moves`."""
    at, hands, shed = evidence.moment, evidence.hands, evidence.shed
    state = evidence.states[at]
    state.hands[state.turn] = hands[evidence.next, 0] + shed[at, 0]
    state.minors[state.turn] = hands[evidence.next, 1] + shed[at, 1]
    state.majors[state.turn] = hands[evidence.next, 2] + shed[at, 2]
    moves.count = 0
    list_moves(tables, state, moves)
    scratch.listed += moves.count
    if not 1 < moves.count <= MAX_MOVES:
        return -_UNSCORED
    scratch.seen, scratch.seen_score, scratch.other_score = evidence.made[at], _UNSCORED, _UNSCORED
    expert_choice(tables, state, moves, evidence.notes[at], scratch)
    return int(scratch.seen_score - scratch.other_score)
