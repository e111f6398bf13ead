"""Opening a stored match again, finished or not."""

from __future__ import annotations

from functools import partial

from ... import checks
from ...errors import PresidentError, RecordError
from ...game.game import game_of
from ...game.match import Match
from ...rules.options import MAX_ROUNDS
from ...storage import history, waiting
from ...storage.conduct import conduct_of
from ...storage.entries import Entries
from ...storage.store import Store
from ...storage.waiting import Waiting
from ..live_game import LiveGame
from ..saving.own_code import OwnCode
from ..seating import Seating
from ..timeline import end_of_round

GONE = "That match has since been finished on another table, or discarded."


def offer(store: Store, code: OwnCode) -> Waiting | None:
    """What Continue would open: the latest match that lacks nothing."""
    return next((each for each in store.read(waiting.waiting) if not code.lacking(each.head)), None)


def unfinished(store: Store, code: OwnCode, key: str) -> LiveGame:
    def read(entries: Entries) -> tuple[Waiting | None, list[dict[str, object] | None]]:
        found = waiting.find(entries, key)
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
    return _taken_up(store, found.match, match, end, seating, found)


def finished(store: Store, code: OwnCode, key: str) -> LiveGame:
    """At its end, as the table that finished it has it."""
    end, seating = finished_match(store, code, key)
    return _taken_up(store, key, end, end, seating, None)


def finished_match(store: Store, code: OwnCode, key: str) -> tuple[Match, Seating]:
    data = store.read(lambda entries: history.whole_match(entries, key))
    if data is None:
        raise RecordError("That match is damaged, or is no longer kept.")
    try:
        match = code.match(data, data.get("rounds"))
        return match, code.seating(data, match.rules.players)
    except PresidentError as error:
        raise RecordError(f"That match cannot be opened. {error}") from error


def _taken_up(
    store: Store, match_id: str, match: Match, end: Match, seating: Seating, source: Waiting | None
) -> LiveGame:
    live = LiveGame(game_of(match), seating, store)
    live.timeline.end, live.is_held = end, match is not end
    live.journal.take_up(match_id, end, store.read(partial(conduct_of, match=match_id)))
    live.autosave.opened_from(source)
    return live


def _left_at(found: Waiting, end: Match) -> Match:
    head = found.head
    number = checks.whole("round", head.get("round", end.round), end.first_round, MAX_ROUNDS)
    if number > end.round:
        raise RecordError(f"Its round {end.round + 1} is missing.")
    match = end.at(checks.whole("at", head.get("at", end.decisions), 0, end.decisions))
    return end_of_round(end, number) if number < match.round else match
