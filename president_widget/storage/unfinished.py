"""Store the unfinished matches. Each has an entry that describes it, and one for each round.

A table writes only under a key of its own, so it never replaces another's play. On taking a match
up it drops the entry that it builds on, but only if that is still as the table found it.
"""

from collections.abc import Sequence
from itertools import count, takewhile
from typing import Any, NamedTuple

from . import conduct
from .changes import change
from .entries import Entries, later_than

_KIND = "unfinished"


class Version(NamedTuple):
    """One save of a match: the key that it is under, and how many saves that key has had."""

    key: str
    saves: object


class UnfinishedMatch(NamedTuple):
    key: str
    head: dict[str, Any]

    @property
    def match(self) -> str:
        """The id of the match. Two lines of play that parted have the same."""
        return _match_of(self.key)

    @property
    def version(self) -> Version:
        return Version(self.key, self.head.get("saves"))

    @property
    def time(self) -> float:
        """When it was last saved, or 0 if it does not say."""
        time = self.head.get("time")
        return time if type(time) is float else 0

    @property
    def is_begun(self) -> bool:
        return self.head.get("begun") is not False

    @property
    def is_from_cell(self) -> bool:
        """Whether code set it up, as `Table(seed=7)` does, and nobody dealt or continued it."""
        return self.head.get("from_cell") is True

    def rounds(self, entries: Entries) -> list[dict[str, Any] | None]:
        """None stands for a damaged round."""
        return list(map(entries.get_intact, _round_entries(entries, self.key, after=0)))


def new_key(match: str, writer: str) -> str:
    return f"{match}-{writer}"


def listed(entries: Entries, match: str | None = None) -> list[UnfinishedMatch]:
    """All, or the lines of one `match`. The latest comes first."""
    keys = [key for key in entries.names(_KIND) if match in (None, _match_of(key))]
    return sorted((_read(entries, key) for key in keys), key=lambda each: -each.time)


def find(entries: Entries, key: str) -> UnfinishedMatch | None:
    """The match under a key or, if another table has since taken it up, under that table's."""
    if head_entry(key) in entries:
        return _read(entries, key)
    return next(iter(listed(entries, _match_of(key))), None)


def is_stored(entries: Entries, version: Sequence[Any]) -> bool:
    key, saves = version
    return head_entry(key) in entries and _read(entries, key).version.saves == saves


def replaced_by(
    known: list[UnfinishedMatch], most: int, *, from_cell: bool
) -> list[UnfinishedMatch]:
    """What makes way for one more: deals without a move, and past the limit the oldest of its sort.

    A cell that is run again and again therefore pushes out no match that a person dealt.
    """
    alike = [each for each in known if each.is_from_cell == from_cell]
    begun = [each for each in alike if each.is_begun]
    return [*(each for each in alike if not each.is_begun), *begun[most - 1 :]]


@change
def keep(
    entries: Entries,
    key: str,
    head: dict[str, Any],
    rounds: list[dict[str, Any]],
    unchanged: int,
    builds_on: Sequence[Any] | None,
    most: int,
) -> None:
    """The first so many `rounds` are `unchanged` since the save before, and are not written."""
    if not is_stored(entries, (key, head["saves"] - 1)):
        unchanged = 0
    if builds_on:
        release(builds_on)(entries)
    if head_entry(key) not in entries:
        known = listed(entries)
        if not builds_on:
            for old in replaced_by(known, most, from_cell=head["from_cell"]):
                discard(old.key)(entries)
        conduct.forget_old(entries, {_match_of(key), *(each.match for each in known)})
    _put_rounds(entries, key, rounds, unchanged)
    time = later_than([t for t in entries.get_list("last saved") if type(t) is float], head["time"])
    entries.put(head_entry(key), head | {"time": time})
    entries.put("last saved", [time])


@change
def release(entries: Entries, version: Sequence[Any]) -> None:
    """Drop a save that later play has gone on from, unless it has changed since."""
    if is_stored(entries, version):
        discard(version[0])(entries)


@change
def discard(entries: Entries, key: str) -> None:
    _put_rounds(entries, key, [], 0)
    entries.drop(head_entry(key))


def head_entry(key: str) -> str:
    return f"{_KIND} {key}"


def round_entry(key: str, number: int) -> str:
    return f"moves {key} {number}"


def _match_of(key: str) -> str:
    return key.rpartition("-")[0]


def _read(entries: Entries, key: str) -> UnfinishedMatch:
    """A damaged one is listed as such, until it is discarded or a new deal takes its place."""
    damaged = {"heading": "A damaged match", "begun": False}
    return UnfinishedMatch(key, entries.get_intact(head_entry(key)) or damaged)


def _put_rounds(entries: Entries, key: str, rounds: list[dict[str, Any]], unchanged: int) -> None:
    for entry in _round_entries(entries, key, after=len(rounds)):
        entries.drop(entry)
    for number, data in enumerate(rounds[unchanged:], unchanged + 1):
        entries.put(round_entry(key, number), data)


def _round_entries(entries: Entries, key: str, after: int) -> list[str]:
    return list(takewhile(entries.__contains__, (round_entry(key, n) for n in count(after + 1))))
