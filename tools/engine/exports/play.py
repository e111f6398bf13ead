"""Bots playing whole matches, or rounds from where they stand."""

import numpy as np

from president_widget.compiled.codes import DONE, MORE, OWN_CHOICE, TOO_MANY_MOVES
from president_widget.core.chance import draw
from president_widget.core.plays.play import MAX_MOVES
from president_widget.core.tables import MAX_CARDS, MAX_SEATS

from ..expert import Brain
from ..machine import copy_record
from ..playing import deal, play_round
from ..records import NOTES, STATE, Record
from . import WORK_OF_CALL

# In one call: the rounds to play on from, the results, and the moves in their logs.
MAX_STARTS, MAX_CELLS, MAX_LOGGED = 256, 8_192, 1 << 18
RECORDS = {
    "job": [
        *[(name, np.int64) for name in ("next", "end", "columns", "written", "log_length")],
        *[(name, np.int64) for name in ("key", "first_match", "has_openers")],
        # The round that is being played.
        ("state", STATE),
        ("noted", NOTES),
        ("deck", np.int64, MAX_CARDS),
        ("states", STATE, MAX_STARTS),
        ("notes", NOTES, MAX_STARTS),
        ("openers", np.int32, MAX_MOVES),
        ("places", np.int8, MAX_CELLS * MAX_SEATS),
        ("points", np.int32, MAX_CELLS * MAX_SEATS),
        ("decisions", np.int32, MAX_CELLS),
        ("log", np.int64, MAX_LOGGED),
    ]
}


def play(tables: Record, moves: Record, brain: Brain, job: Record) -> int:
    """Play the job's rounds from number `next` to `end`, row by row, and write their results.

    With `has_openers`, a row is one of `states`, and a column one of `openers`, the first moves.
    Without, a row is a match, and a column one of its rounds.
    """
    state, notes, decided = job.state, job.noted, 0
    limit = WORK_OF_CALL + brain.listed + brain.scored
    job.written = 0
    while job.next < job.end:
        is_full = job.written == MAX_CELLS or (job.written + 1) * job.log_length > MAX_LOGGED
        if is_full or decided // 8 + brain.listed + brain.scored > limit:
            return MORE
        row, column, index = job.next // job.columns, job.next % job.columns, OWN_CHOICE
        if job.has_openers:
            copy_record(state, job.states[row])
            copy_record(notes, job.notes[row])
            index = job.openers[column]
        else:
            deal(tables, state, notes, job.deck, draw(job.key, job.first_match + row), column + 1)
        before = state.decisions + state.declined
        if not play_round(tables, state, moves, notes, brain, index, job):
            return TOO_MANY_MOVES
        decided += _write_result(tables, state, job, before)
    return DONE


def _write_result(tables: Record, state: Record, job: Record, before: int) -> int:
    cell, decisions = job.written, state.decisions + state.declined - before
    job.decisions[cell] = decisions
    for seat in range(tables.players):
        job.places[cell * tables.players + seat] = state.places[seat]
        job.points[cell * tables.players + seat] = state.points[seat]
    job.written += 1
    job.next += 1
    return int(decisions)
