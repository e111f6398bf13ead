"""The engine's records as numpy arrays, for scripts that compile it for this processor."""

from collections.abc import Sequence

import numpy as np

from president_widget import Rules
from president_widget.bots.packing import notes_record, weights_record
from president_widget.core.state import State
from president_widget.game.packing import state_record, tables_record

from .engine.record_types import MOVES, NOTES, SCRATCH, STATE, TABLES, Array


def tables_of(all_rules: Sequence[Rules]) -> Array:
    return _array(b"".join(map(tables_record, all_rules)), TABLES)


def notes_of(all_rules: Sequence[Rules], seated: Sequence[Sequence[int]]) -> Array:
    return _array(b"".join(map(notes_record, all_rules, seated)), NOTES)


def scratch_of(weights: bytes = b"") -> Array:
    return _array((weights and weights_record(weights)).ljust(SCRATCH.itemsize, b"\0"), SCRATCH)


def room_to_play() -> tuple[Array, Array]:
    """A state, and a list of moves."""
    return _array(state_record(State()), STATE), np.zeros(1, MOVES)


def _array(data: bytes, kind: Array) -> Array:
    return np.frombuffer(bytearray(data), kind)
