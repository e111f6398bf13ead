"""The finished matches: one list of summaries, and an entry for each whole match."""

from typing import Any, NamedTuple

from .store import Capacity, Entries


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
    """Oldest first."""
    return entries.get_rows("history", Summary)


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
    entries.put(_entry(summary.key), data)
    entries.put("history", kept)


def forget(entries: Entries) -> None:
    for summary in summaries(entries):
        entries.drop(_entry(summary.key))
    entries.drop("history")


def _entry(key: str) -> str:
    return f"finished {key}"
