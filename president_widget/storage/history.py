"""The finished matches: one list of summaries, and an entry for each whole match."""

from typing import Any, NamedTuple

from .store import Capacity, Entries, as_row

_KIND = "finished"


class Summary(NamedTuple):
    key: str
    # When it ended, in seconds since 1970.
    time: int
    game: str
    players: int
    seat: int
    opponents: str
    rounds: int
    # "won", "lost" or "shared screen". On a shared screen the seat is the best person's.
    result: str
    place: int
    points: int
    unaided: bool
    # The length of its entry.
    characters: int


def summaries(entries: Entries) -> list[Summary]:
    """Oldest first. A match that the list has lost still has its summary in its own entry."""
    listed = entries.get_rows("history", Summary)
    lost = entries.names(_KIND, besides={each.key for each in listed})
    found = [as_row(Summary, (whole_match(entries, key) or {}).get("summary")) for key in lost]
    return sorted([*listed, *filter(None, found)], key=lambda each: each.time) if lost else listed


def whole_match(entries: Entries, key: str) -> dict[str, Any] | None:
    return entries.get_intact(_entry(key))


def keep(entries: Entries, summary: Summary, data: dict[str, Any], capacity: Capacity) -> None:
    """A match keeps its first ending, unless it was taken up again for more rounds."""
    old = summaries(entries)
    if any(each.key == summary.key and each.rounds >= summary.rounds for each in old):
        return
    kept = [*(each for each in old if each.key != summary.key), summary]
    characters = sum(each.characters for each in kept)
    while len(kept) > capacity.matches or (characters > capacity.characters and len(kept) > 1):
        oldest = kept.pop(0)
        characters -= oldest.characters
        entries.drop(_entry(oldest.key))
    entries.put(_entry(summary.key), data | {"summary": summary})
    entries.put("history", kept)


def forget(entries: Entries) -> None:
    for key in entries.names(_KIND):
        entries.drop(_entry(key))
    entries.drop("history")


def _entry(key: str) -> str:
    return f"{_KIND} {key}"
