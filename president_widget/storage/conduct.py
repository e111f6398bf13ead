"""Note in which rounds of a match a person had help or a cell moved. All kernels share this."""

from __future__ import annotations

from collections.abc import Container, Sequence
from time import time
from typing import NamedTuple

from .changes import change
from .entries import Entries, as_row

_KIND = "conduct"
# Besides the unfinished ones. A table may still have one of these open.
_RECENT_MATCHES = 100


class Conduct(NamedTuple):
    """Each mark is the last round in which it happened, or 0.

    Marks only ever rise, so going back to an earlier round hides no hint and counts nothing twice.
    """

    # A person moved at the table.
    by_hand: int = 0
    # Code moved, or the people changed seats.
    scripted: int = 0
    # The person had an undo, a hint or a look at hidden cards.
    aided: int = 0
    # A bot took another's seat.
    reseated: int = 0
    # The round's end was dealt with, whether or not it counted.
    counted: int = 0
    # The match ended, and went into History.
    settled: int = 0

    def merged(self, other: Sequence[int]) -> Conduct:
        return Conduct(*map(max, self, other))


def conduct_of(entries: Entries, match: str) -> Conduct:
    marks = (entries.get_intact(_entry(match)) or {}).get("marks")
    return as_row(Conduct, marks) or Conduct()


@change
def note(entries: Entries, match: str, marks: Sequence[int]) -> None:
    old = conduct_of(entries, match)
    if (new := old.merged(marks)) != old:
        entries.put(_entry(match), {"marks": new, "time": int(time())})


def forget_old(entries: Entries, unfinished: Container[str]) -> None:
    def last_noted(match: str) -> int:
        noted = (entries.get_intact(_entry(match)) or {}).get("time")
        return noted if type(noted) is int else 0

    for match in sorted(entries.names(_KIND, unfinished), key=last_noted)[:-_RECENT_MATCHES]:
        entries.drop(_entry(match))


def _entry(match: str) -> str:
    return f"{_KIND} {match}"
