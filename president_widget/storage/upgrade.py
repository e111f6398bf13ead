"""Convert a store of format 1 or 2. Its counts and ratings stay, and later rounds add to them."""

from collections.abc import Container
from contextlib import suppress
from itertools import count, takewhile
from typing import Any

from . import conduct, history, unfinished
from .changes import change
from .conduct import Conduct
from .entries import Entries, as_row, later_than
from .rounds import checksums, round_key

# This format and the later ones need no converting.
FIRST_READABLE = 3
# The heads of the unfinished matches, and what the entries of their rounds begin with.
_SLOTS = {"match": "round", **{f"match {n}": f"match {n} round" for n in range(2, 21)}}


def has_old_matches(keys: Container[str]) -> bool:
    """The pages of a site share the format, but each has its own unfinished matches to convert."""
    return any(slot in keys for slot in _SLOTS)


def upgrade(entries: Entries) -> None:
    _history(entries)
    old_matches()(entries)


@change
def old_matches(entries: Entries) -> None:
    for match, marks in (entries.get_intact("conduct") or {}).items():
        _conduct(entries, match, marks)
    entries.drop("conduct")
    for slot in filter(entries.__contains__, _SLOTS):
        _unfinished(entries, slot)
    _rated_rounds(entries)


def _conduct(entries: Entries, match: str, marks: object) -> Conduct:
    given = marks if isinstance(marks, dict) else {}
    known = Conduct(*(n if type(n := given.get(name)) is int else 0 for name in Conduct._fields))
    conduct.note(match, known)(entries)
    return known


def _unfinished(entries: Entries, slot: str) -> None:
    head = entries.get_intact(slot) or {}
    marks = head.pop("conduct", None)
    owner = head.pop("owner", slot.replace(" ", ""))
    match = str(marks.get("key", owner) if isinstance(marks, dict) else owner)
    key, is_begun = unfinished.new_key(match, "0"), _conduct(entries, match, marks).by_hand > 0
    if "record" in head:
        entries.put(unfinished.head_entry(key), head | {"saves": 1, "begun": is_begun})
        entries.drop(slot)
    else:
        entries.move(slot, unfinished.head_entry(key))
    for number in takewhile(lambda n: f"{_SLOTS[slot]} {n}" in entries, count(1)):
        entries.move(f"{_SLOTS[slot]} {number}", unfinished.round_entry(key, number))


def _history(entries: Entries) -> None:
    rows = entries.get_list("history")
    listed = {str(row[0]) for row in rows if type(row) is list and row and _summary(row)}
    lost = (history.whole_match(entries, key) or {} for key in entries.names("finished", listed))
    found = filter(None, map(_summary, [*rows, *(whole.get("summary") for whole in lost)]))
    summaries: list[history.Summary] = []
    for summary in sorted(found, key=lambda each: each.time):
        time = later_than([last.time for last in summaries[-1:]], summary.time)
        summaries.append(summary._replace(time=time))
    # The latest wins move from the count to their results, where a later ending can change them.
    wins = entries.get(history.WINS, 0)
    for summary in reversed(summaries):
        counts = wins > 0 and summary.result == "won" and summary.unaided
        history.put_summary(entries, summary._replace(counts=counts))
        wins -= counts
    entries.put(history.WINS, wins)
    entries.drop("history")


def _summary(row: object) -> history.Summary | None:
    if type(row) is not list or len(row) < 2 or type(row[1]) is not int:
        return None
    return as_row(history.Summary, [row[0], float(row[1]), *row[2:], False])


def _rated_rounds(entries: Entries) -> None:
    """A rated round was known by its deal alone. It belongs to the first match that had that."""
    keys: dict[int, str] = {}
    finished = ((s.key, history.whole_match(entries, s.key)) for s in history.summaries(entries))
    matches: list[tuple[str, Any]] = [(key, (data or {}).get("rounds")) for key, data in finished]
    matches += [(each.match, each.rounds(entries)) for each in unfinished.listed(entries)]
    for match, rounds in matches:
        with suppress(TypeError, KeyError):
            for number, (deal, ending) in enumerate(map(checksums, rounds), 1):
                keys.setdefault(deal, round_key(match, number, ending))
    for game in entries.names("rated"):
        rows = entries.get_list(f"rated {game}")
        steps = [row for row in rows if type(row) is list and row and type(row[0]) is int]
        # Another page of the site may have found some of the matches already.
        known = [[*s[:4], s[4] if s[4:] and s[4] else keys.get(s[0], "")] for s in steps]
        entries.put(f"rated {game}", known)
