"""A person's statistics."""

from __future__ import annotations

from collections.abc import Iterable

from .store import Entries, Store

LABELS = {
    "matches_won": "Matches won",
    "rounds_played": "Rounds played",
    "times_president": "Times President",
}


class Stats:
    """What one person has achieved by hand, at any table on this computer.

    A round with undo, hints or open hands counts as played, but not towards the other two.
    """

    def __init__(self, store: Store) -> None:
        self._store = store

    @property
    def matches_won(self) -> int:
        """Matches won or shared, with every round played unaided."""
        return counts(self._store)["matches_won"]

    @property
    def rounds_played(self) -> int:
        """Rounds played to their end."""
        return counts(self._store)["rounds_played"]

    @property
    def times_president(self) -> int:
        """Rounds finished in first place, unaided."""
        return counts(self._store)["times_president"]

    def reset(self) -> None:
        """Set all three to zero."""
        self._store.write(_zero)

    def __repr__(self) -> str:
        return f"Stats({', '.join(f'{name}={n}' for name, n in counts(self._store).items())})"


def counts(store: Store) -> dict[str, int]:
    return store.read(lambda entries: {name: entries.get(name, 0) for name in LABELS})


def _zero(entries: Entries) -> None:
    for name in LABELS:
        entries.put(name, 0)


def count(entries: Entries, names: Iterable[str]) -> None:
    for name in names:
        entries.put(name, entries.get(name, 0) + 1)
