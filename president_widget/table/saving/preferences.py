"""What the start screen remembers: the options last used, and the pace."""

from contextlib import suppress
from typing import Any

from ...errors import PresidentError
from ...storage.changes import put, update
from ...storage.store import Store
from ..options import Options
from ..settings import PACE, checked_setting


def last_options(store: Store) -> Options:
    with suppress(PresidentError):
        return Options.default().changed(_stored(store, "options"))
    return Options.default()


def keep_options(store: Store, options: Options) -> None:
    store.write(put("options", options.to_data()), replaces="options")


def last_pace(store: Store) -> float:
    with suppress(PresidentError):
        return float(checked_setting("pace", _stored(store, "settings").get("pace")))
    return PACE


def keep_setting(store: Store, name: str, value: object) -> None:
    """Open hands and held bots belong to one match, and are not kept."""
    if key := {"pace": "settings", "auto_pass": "options"}.get(name):
        store.write(update(key, {name: value}), replaces=name)


def _stored(store: Store, key: str) -> dict[str, Any]:
    return store.read(lambda entries: entries.get_intact(key)) or {}
