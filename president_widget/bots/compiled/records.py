"""The core's records as numpy holds them, and how Python's objects fill them.

Compiled code passes a record by its address, with nothing to allocate or count.
"""

from collections.abc import Sequence
from dataclasses import astuple, fields
from itertools import chain
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...core.plays.play import MAX_MOVES, Moves, Play
from ...core.state import State, all_fields
from ...core.tables import MAX_SEATS, MAX_TRIGGERS, Tables, Trigger
from ...engine.position import Position
from ...engine.view import view_of
from ...games.rules import Rules, tables_for
from ..expert_bot.family.mind import Mind
from ..expert_bot.memory import traces_of, unplayed_suits
from ..expert_bot.remit import network_for
from ..hard_bot.splitting.desk import Desk
from ..spot import Outline, outline_of

Array: TypeAlias = NDArray[Any]
Record: TypeAlias = Any

BOT_NAMES = ("random", "lowest", "easy", "hard", "expert")
RANDOM, LOWEST, EASY, HARD, EXPERT = range(len(BOT_NAMES))
# The core stops listing a little after `MAX_MOVES`.
_SPARE_MOVES = 4_096


def _numbers_of(blank: Any) -> list[tuple[Any, ...]]:
    """The fields of a dataclass that are numbers, or lists of a fixed length."""
    values = {field.name: getattr(blank, field.name) for field in fields(blank)}
    return [
        (name, np.int64, (len(value),)) if isinstance(value, list) else (name, np.int64)
        for name, value in values.items()
        if value != []
    ]


TRIGGER = np.dtype(_numbers_of(Trigger()), align=True)
TABLES = np.dtype([*_numbers_of(Tables()), ("triggers", TRIGGER, (MAX_TRIGGERS,))], align=True)
STATE = np.dtype(_numbers_of(State()), align=True)
MIND = np.dtype(_numbers_of(Mind()), align=True)
MOVES = np.dtype(
    [*_numbers_of(Moves()), ("plays", np.int64, (MAX_MOVES + _SPARE_MOVES, len(Play._fields)))],
    align=True,
)
DESK = np.dtype(_numbers_of(Desk()), align=True)
# What the bots need beside the state. Only Expert reads the second line, `clues` and `played`.
NOTES = np.dtype(
    [
        *[(name, np.int64) for name in (*Outline._fields, "bots_key", "bits", "takes_notes")],
        *[(name, np.int64) for name in ("network", "top", "unplayed_minors", "unplayed_majors")],
        *[(name, np.int64, (MAX_SEATS,)) for name in ("bots", "clues", "played")],
        # Seats, a bit for each. If there are any, play stops once they have their places.
        ("watched", np.int64),
    ],
    align=True,
)


def signed(bits: int) -> int:
    """64 bits as compiled code holds them."""
    return bits - (bits >> 63 << 64)


def tables_record(rules: Rules) -> Array:
    tables, record = tables_for(rules), np.zeros(1, TABLES)
    for name in TABLES.names or ():
        if name != "triggers":
            record[name] = getattr(tables, name)
    record["triggers"][0, : tables.trigger_count] = [astuple(t) for t in tables.triggers]
    return record


def state_records(states: Sequence[State]) -> Array:
    """All but the last field, which is the news."""
    rows = [
        [*chain.from_iterable(v if type(v) is list else (v,) for v in all_fields(s)[:-1])]
        for s in states
    ]
    return np.array(rows, np.int64).view(STATE)[:, 0]


def blank_notes(rules: Rules, bots: Sequence[int], count: int) -> Array:
    notes = np.zeros(count, NOTES)
    for name, value in outline_of(rules)._asdict().items():
        notes[name] = value
    notes["bots"][:, : rules.players] = bots
    notes["takes_notes"] = EXPERT in bots
    notes["network"] = network_for(rules)
    return notes


def records_at(positions: Sequence[Position], bots: Sequence[int]) -> tuple[Array, Array]:
    """The states and the notes of positions that share their rules."""
    rules = positions[0].setup.rules
    states = state_records([position.state for position in positions])
    notes = blank_notes(rules, bots, len(positions))
    notes["bots_key"] = [signed(position.setup.bots_key) for position in positions]
    if EXPERT in bots:
        traces = [traces_of(position.events, rules.players) for position in positions]
        if tables_for(rules).reads_suits:
            suits = [unplayed_suits(view_of(position, 0)) for position in positions]
            notes["unplayed_minors"], notes["unplayed_majors"] = zip(*suits, strict=True)
        notes["top"] = [trace.top for trace in traces]
        for records, name in ((notes, "clues"), (notes, "played"), (states, "handed")):
            records[name][:, : rules.players] = [getattr(trace, name) for trace in traces]
    return states, notes
