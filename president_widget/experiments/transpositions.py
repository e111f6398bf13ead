"""Knowing that two lines of play have come to the same moment."""

from collections.abc import Hashable
from dataclasses import fields
from operator import attrgetter

from ..core.state import State

_PAST = ("news", "agenda", "decisions", "declined", "unplayed", "handed")
_STATE = {f.name: f.type is int for f in fields(State) if f.name not in _PAST}
_NUMBERS = [name for name, is_number in _STATE.items() if is_number]
_rows_of = attrgetter(*(name for name in _STATE if name not in _NUMBERS))
_pile_of = attrgetter(*(name for name in _NUMBERS if name.startswith("pile_")))
_rest_of = attrgetter(*(name for name in _NUMBERS if not name.startswith("pile_")))


def prospects(state: State) -> Hashable:
    """The core's whole state, but for what only records the past."""
    return (
        _rest_of(state),
        state.pile_size and _pile_of(state),
        *map(tuple, _rows_of(state)),
        *state.agenda[: state.agenda_size],
    )
