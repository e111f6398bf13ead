"""The positions that Review marked, and when each is next to be practised."""

from typing import Any, NamedTuple

from .changes import change
from .entries import Entries

MOST_MISTAKES = 200
# Seconds until a missed position comes back: after the miss, and after each solve that follows.
GAPS = (10 * 60, 24 * 3600, 4 * 24 * 3600)
_KIND = "mistake"


class Mistake(NamedTuple):
    # A checksum of the position.
    key: str
    # In seconds since 1970.
    due: int
    # How many more times it must be solved at the first try. At 0 it is learned.
    left: int


def mistakes(entries: Entries) -> list[Mistake]:
    """Oldest first. One that the list has lost is due again."""
    listed = [each for each in entries.get_rows("mistakes", Mistake) if 0 <= each.left <= len(GAPS)]
    lost = entries.names(_KIND, besides={each.key for each in listed})
    return [*listed, *(Mistake(key, 0, 1) for key in lost)]


def unlearned(entries: Entries) -> list[Mistake]:
    """The one that is due first comes first."""
    return sorted((each for each in mistakes(entries) if each.left), key=lambda each: each.due)


def puzzle(entries: Entries, key: str) -> dict[str, Any] | None:
    return entries.get_intact(_entry(key))


@change
def add(entries: Entries, key: str, data: dict[str, Any], now: int) -> None:
    """Past the limit, the oldest learned one goes, or else the oldest."""
    known = mistakes(entries)
    if any(each.key == key for each in known):
        return
    if len(known) >= MOST_MISTAKES:
        drop(min(known, key=lambda each: each.left > 0).key)(entries)
    entries.put("mistakes", [*mistakes(entries), Mistake(key, now, 1)])
    entries.put(_entry(key), data)


@change
def note_try(entries: Entries, key: str, was_due: int, is_solved: bool, now: int) -> None:
    """It counts only while the puzzle is still due as it was, and so only once."""

    def tried(mistake: Mistake) -> Mistake:
        left = max(mistake.left - 1, 0) if is_solved else len(GAPS)
        return Mistake(key, now + (GAPS[-left] if left else 0), left)

    known = mistakes(entries)
    entries.put("mistakes", [tried(m) if m[:2] == (key, was_due) else m for m in known])


@change
def drop(entries: Entries, key: str) -> None:
    entries.drop(_entry(key))
    entries.put("mistakes", [each for each in mistakes(entries) if each.key != key])


def forget(entries: Entries) -> None:
    for mistake in mistakes(entries):
        entries.drop(_entry(mistake.key))
    entries.drop("mistakes")


def _entry(key: str) -> str:
    return f"{_KIND} {key}"
