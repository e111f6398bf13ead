"""One decision of a built-in bot."""

import numpy as np

from president_widget.compiled.codes import DONE
from president_widget.core.plays.play import Play, kept

from ..players import choose
from ..record_types import Record

RECORDS = {"decision": [("move", np.int64, len(Play._fields))]}


def decide(
    tables: Record, state: Record, moves: Record, notes: Record, scratch: Record, decision: Record
) -> int:
    """Write down which of the listed `moves` the bot in turn makes."""
    move = kept(moves, choose(tables, state, moves, notes, scratch))
    for field in range(len(move)):
        decision.move[field] = move[field]
    return DONE
