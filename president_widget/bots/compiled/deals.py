"""Many deals of one position as records, without a Python object for each."""

from collections.abc import Sequence

import numpy as np

from ...core.counts import RANKS, SUITS, as_suited, one
from ...engine.imagining.dealer import Hands
from ...engine.position import Position
from .records import Array, signed

# By card.
_COUNTS = np.array([one(card // SUITS) for card in range(SUITS * RANKS)])
_MINORS, _MAJORS = np.array([as_suited(card) for card in range(SUITS * RANKS)]).T


def dealt_anew(
    position: Position, state: Array, notes: Array, deals: Sequence[Hands], keys: Sequence[int]
) -> tuple[Array, Array]:
    """A position's records, once for each deal. `keys` are those of the bots' chance."""
    states, notes = state.repeat(len(keys)), notes.repeat(len(keys))
    notes["bots_key"] = [signed(key) for key in keys]
    if not deals:
        return states, notes
    parts = {"hands": _COUNTS}
    if position.setup.tables.reads_suits:
        parts |= {"minors": _MINORS, "majors": _MAJORS}
    ends = np.cumsum([len(hand) for hand in position.hands])
    held = _table([deal.held for deal in deals])
    for seat, cards in enumerate(np.split(held, ends[:-1], axis=1)):
        for name, values in parts.items():
            states[name][:, seat] = values[cards].sum(axis=1)
    for seat in deals[0].handed:
        states["handed"][:, seat] = _COUNTS[_table([d.handed[seat] for d in deals])].sum(axis=1)
    return states, notes


def _table(rows: list[bytes]) -> Array:
    return np.frombuffer(b"".join(rows), np.uint8).reshape(len(rows), len(rows[0]))
