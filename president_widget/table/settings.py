"""The table's settings, which a cell assigns and the Study panel switches."""

from numbers import Real
from typing import Any, NamedTuple

from .. import checks
from ..errors import PresidentError
from ..storage import preferences
from ..storage.store import Store

PACE = 0.8
MAX_PACE = 60
SETTINGS = ("reveal", "show_played", "autoplay", "auto_pass", "pace")


class Switches(NamedTuple):
    """The settings that belong to the match on the table, and leave with it."""

    reveal: bool = False
    autoplay: bool = True
    show_played: bool = False


def checked_setting(name: str, value: object) -> Any:
    if name != "pace":
        return checks.switch(name, value)
    if not isinstance(value, Real) or value < 0 or not value <= MAX_PACE:
        checks.refuse(name, f"a number of seconds from 0 to {MAX_PACE}", value)
    return float(value)


def last_pace(store: Store) -> float:
    try:
        return float(checked_setting("pace", preferences.last_pace(store)))
    except PresidentError:
        return PACE
