"""Tell whether two lines of play have come to the same position."""

from collections.abc import Hashable

from ..core.keys import MAX_KEY, write_key
from ..rules.hooks import own_classes
from .position import Position


def key_of(position: Position) -> Hashable:
    """Equal only for positions with the same rest of the round, whichever games they are from."""
    setup = position.setup
    start = (setup.number, setup.opening, setup.before) if own_classes(setup.rules) else None
    return setup.rules, start, key_in_round(position)


def key_in_round(position: Position) -> Hashable:
    """As `key_of`, among the positions that can follow from one deal."""
    if own_classes(position.setup.rules):
        # A class may read all that has happened, so no two lines count as one.
        return position.hands, position.history
    key = [0] * MAX_KEY
    return tuple(key[: write_key(position.setup.tables, position.state, key)])
