"""Opening a stored match again, finished or not."""

from __future__ import annotations

from functools import partial
from typing import NamedTuple

from ... import checks
from ...errors import PresidentError, RecordError
from ...game.lines import end_of_round
from ...game.match import Match
from ...rules.options import MAX_ROUNDS
from ...seating import Seating
from .. import history, unfinished
from ..conduct import Conduct, conduct_of
from ..entries import Entries
from ..store import Store
from ..unfinished import UnfinishedMatch
from .own_code import OwnCode

GONE = "That match has since been finished on another table, or discarded."


class StoredMatch(NamedTuple):
    """All that a table needs to go on with a match."""

    id: str
    # Where it was left, and the furthest moment of its line, which is later after an undo.
    match: Match
    end: Match
    seating: Seating
    marks: Conduct
    # None for a finished match.
    source: UnfinishedMatch | None


def offer(store: Store, code: OwnCode) -> UnfinishedMatch | None:
    """What Continue would open: the latest match that lacks nothing."""
    return next(
        (each for each in store.read(unfinished.listed) if not code.lacking(each.head)), None
    )


def open_unfinished(store: Store, code: OwnCode, key: str) -> StoredMatch:
    def read(entries: Entries) -> tuple[UnfinishedMatch | None, list[dict[str, object] | None]]:
        found = unfinished.find(entries, key)
        return found, found.rounds(entries) if found else []

    found, rounds = store.read(read)
    if found is None:
        raise RecordError(GONE)
    if lacking := code.lacking(found.head):
        raise RecordError(lacking)
    try:
        if "record" not in found.head:
            raise RecordError("It is damaged.")
        if None in rounds:
            raise RecordError(f"Its round {rounds.index(None) + 1} is damaged.")
        end = code.match(found.head, rounds)
        seating, match = code.seating(found.head, end.rules.players), _left_at(found, end)
    except PresidentError as error:
        raise RecordError(f"The unfinished match cannot be opened. {error}") from error
    marks = store.read(partial(conduct_of, match=found.match))
    return StoredMatch(found.match, match, end, seating, marks, found)


def open_finished(store: Store, code: OwnCode, key: str) -> StoredMatch:
    end, seating = finished_match(store, code, key)
    return StoredMatch(key, end, end, seating, store.read(partial(conduct_of, match=key)), None)


def finished_match(store: Store, code: OwnCode, key: str) -> tuple[Match, Seating]:
    data = store.read(lambda entries: history.whole_match(entries, key))
    if data is None:
        raise RecordError("That match is damaged, or is no longer kept.")
    try:
        match = code.match(data, data.get("rounds"))
        return match, code.seating(data, match.rules.players)
    except PresidentError as error:
        raise RecordError(f"That match cannot be opened. {error}") from error


def _left_at(found: UnfinishedMatch, end: Match) -> Match:
    head = found.head
    number = checks.whole("round", head.get("round", end.round), end.first_round, MAX_ROUNDS)
    if number > end.round:
        raise RecordError(f"Its round {end.round + 1} is missing.")
    match = end.at(checks.whole("at", head.get("at", end.decisions), 0, end.decisions))
    return end_of_round(end, number) if number < match.round else match
