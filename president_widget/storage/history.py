"""Store the finished matches: a short result for the list, and the whole match beside it."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from . import conduct
from .changes import change
from .conduct import Conduct
from .entries import Entries, later_than

# The statistic. Its entry holds the wins that have no result here any more.
WINS = "matches_won"


class Summary(NamedTuple):
    # The id of the match.
    key: str
    # When it ended, in seconds since 1970.
    time: float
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
    # Whether it is a win that the statistics count, which it is not once they were reset.
    counts: bool


def summaries(entries: Entries) -> list[Summary]:
    """Oldest first."""
    rows = (summary_of(entries, key) for key in entries.names("result"))
    return sorted(filter(None, rows), key=lambda each: each.time)


def summary_of(entries: Entries, key: str) -> Summary | None:
    return entries.get_row(f"result {key}", Summary)


def whole_match(entries: Entries, key: str) -> dict[str, Any] | None:
    return entries.get_intact(f"finished {key}")


def put_summary(entries: Entries, summary: Summary) -> None:
    entries.put(f"result {summary.key}", summary)


@change
def keep(
    entries: Entries,
    row: Sequence[Any],
    data: dict[str, Any],
    marks: Sequence[int],
    last_round: int,
    most_matches: int,
    most_characters: int,
) -> None:
    """A match keeps its first ending, unless it was taken up again for more rounds.

    Whether it is `unaided` and `counts` is decided here, where every table's `marks` are known.
    """
    summary = Summary._make(row)
    known, old = conduct.conduct_of(entries, summary.key), summary_of(entries, summary.key)
    known = known.merged(marks)
    if known.settled >= last_round or (old and old.rounds >= summary.rounds):
        return
    kept = [each for each in summaries(entries) if each.key != summary.key]
    # Formats 1 and 2 marked every round on a shared screen as scripted.
    unaided = not (known.aided or (known.scripted and summary.result != "shared screen"))
    summary = summary._replace(
        time=later_than([each.time for each in kept], summary.time),
        unaided=unaided,
        # An earlier ending that has left History may be among the stored wins.
        counts=unaided and summary.result == "won" and bool(old or not known.settled),
    )
    characters = sum(each.characters for each in (*kept, summary))
    while kept and (len(kept) >= most_matches or characters > most_characters):
        characters -= kept[0].characters
        _drop(entries, kept.pop(0).key)
    entries.put(f"finished {summary.key}", data)
    put_summary(entries, summary)
    conduct.note(summary.key, known.merged(Conduct(settled=last_round)))(entries)


def forget(entries: Entries) -> None:
    for key in {*entries.names("result"), *entries.names("finished")}:
        _drop(entries, key)


def _drop(entries: Entries, key: str) -> None:
    if (summary := summary_of(entries, key)) and summary.counts:
        entries.put(WINS, entries.get(WINS, 0) + 1)
    entries.drop(f"result {key}")
    entries.drop(f"finished {key}")
