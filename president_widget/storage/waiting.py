"""The unfinished matches. Each has a slot: one entry for its head, and one for each round."""

from itertools import count, takewhile
from typing import Any, NamedTuple

from .store import Entries

MOST_WAITING = 20


class Slot(NamedTuple):
    number: int
    # Empty while the slot is free.
    head: dict[str, Any]

    @property
    def key(self) -> str:
        """What tells this match from others, at every table that continues it."""
        return str(self._conduct.get("key", self.head.get("owner")))

    @property
    def time(self) -> float:
        """When it was last saved, or 0 if it does not say."""
        time = self.head.get("time")
        return time if type(time) is float else 0

    @property
    def is_begun(self) -> bool:
        return bool(self._conduct.get("by_hand"))

    @property
    def is_from_cell(self) -> bool:
        """Whether code set it up, as `Table(seed=7)` does, and nobody dealt or continued it."""
        return self.head.get("from_cell") is True

    def rounds(self, entries: Entries) -> list[dict[str, Any] | None]:
        """None stands for a damaged round."""
        return list(map(entries.get_intact, self._round_entries(entries, after=0)))

    def put_head(self, entries: Entries, head: dict[str, Any]) -> None:
        entries.put(_head_entry(self.number), head, head["record"]["format"])

    def put_rounds(self, entries: Entries, first: int, rounds: list[dict[str, Any]]) -> None:
        """These take the place of all rounds from number `first` on."""
        for key in self._round_entries(entries, after=first - 1 + len(rounds)):
            entries.drop(key)
        for number, data in enumerate(rounds, first):
            entries.put(self._round_entry(number), data)

    def free(self, entries: Entries) -> None:
        self.put_rounds(entries, 1, [])
        entries.drop(_head_entry(self.number))

    @property
    def _conduct(self) -> dict[str, Any]:
        conduct = self.head.get("conduct")
        return conduct if isinstance(conduct, dict) else {}

    def _round_entry(self, number: int) -> str:
        return f"round {number}" if self.number == 1 else f"match {self.number} round {number}"

    def _round_entries(self, entries: Entries, after: int) -> list[str]:
        return list(takewhile(entries.__contains__, map(self._round_entry, count(after + 1))))


def waiting(entries: Entries) -> list[Slot]:
    """The slots in use, the latest first."""
    return sorted(_slots(entries), key=lambda slot: -slot.time)


def next_to_go(slots: list[Slot], *, from_cell: bool = False) -> Slot | None:
    """The match whose slot a new one takes: a deal without a move or, with none free, an old one.

    Those that a cell set up go first, and only they make way for another such.
    """
    if not from_cell and (idle := [slot for slot in slots if not slot.is_begun]):
        return idle[-1]
    spare = [slot for slot in slots if slot.is_from_cell] or ([] if from_cell else slots)
    return spare[-1] if spare and len(slots) >= MOST_WAITING else None


def slot_for(slots: list[Slot], key: str, *, from_cell: bool) -> Slot | None:
    """Where a match is to be saved, given the `slots` in use, if there is room for it."""
    own = next((slot for slot in slots if slot.key == key), None)
    taken = {slot.number for slot in slots}
    free = next((Slot(n, {}) for n in range(1, MOST_WAITING + 1) if n not in taken), None)
    return own or next_to_go(slots, from_cell=from_cell) or free


def discard(entries: Entries, key: str) -> None:
    for slot in waiting(entries):
        if slot.key == key:
            slot.free(entries)


def _slots(entries: Entries) -> list[Slot]:
    """Those in use. A damaged one is listed as such, until a new deal takes its place."""
    return [
        Slot(number, entries.get_intact(key) or {"owner": key, "heading": "A damaged match"})
        for number in range(1, MOST_WAITING + 1)
        if (key := _head_entry(number)) in entries
    ]


def _head_entry(number: int) -> str:
    """The first slot has the entries of format 1, which knew no other."""
    return "match" if number == 1 else f"match {number}"
