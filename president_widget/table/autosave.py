"""What the table saves for next time: the options last used, and its match as it goes on."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, replace
from random import SystemRandom
from time import time
from typing import Any, NamedTuple

from .. import checks
from ..engine import records
from ..engine.match import Match
from ..errors import PresidentError, RecordError
from ..games.options import MAX_ROUNDS
from ..storage import stats
from ..storage.eligibility import Eligibility
from ..storage.store import Entries, Store
from ..storage.waiting import Slot, discard, slot_for, waiting
from .options import Options
from .saving import results
from .saving.own_code import OwnCode, stored
from .seating import Seating
from .snapshot import heading
from .timeline import end_of_round, leads_to

GONE = "That match has since been finished on another table, or discarded."
# Clocks are coarse and may be set back, so a save is at least this much later than all others.
_TICK = 0.001


def last_options(store: Store) -> Options:
    saved = store.read(lambda entries: entries.get("options", dict[str, Any]()))
    with suppress(PresidentError):
        return Options.default().changed(saved)
    return Options.default()


def keep_options(store: Store, options: Options) -> None:
    data, needed = options.to_data(), records.format_for(options.rules)
    store.write(lambda entries: entries.put("options", data, needed), replaces="options")


class Unfinished(NamedTuple):
    # The moment on the screen, and the furthest of its line: they differ after an undo or a scrub.
    match: Match
    end: Match
    seating: Seating
    eligibility: Eligibility


class Autosave:
    """Keeps one table's match among the unfinished ones. A move rewrites its own round alone."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Each save gets a new stamp. If the slot has another, its rounds are not `_saved`'s.
        self._stamp = _new_stamp()
        self._saved: Unfinished | None = None
        # The last round in which a bot took another's seat, which is not rated.
        self._reseated = 0

    def is_in(self, slot: Slot | None) -> bool:
        """Whether a stored match is this table's, as it last saved it."""
        return slot is not None and slot.head.get("owner") == self._stamp

    def save(self, unfinished: Unfinished, earned: list[str], *, from_cell: bool) -> None:
        """Save the match, and all that it has `earned` for the record, in one transaction."""
        match, end, seating, eligibility = unfinished
        marks, old_stamp, stamp = replace(eligibility), self._stamp, _new_stamp()
        saved, now = self._saved, time()
        first_changed = len(saved.end.rounds) if saved and leads_to(saved.end, end) else 1
        if saved and saved.seating != seating and end.position.history:
            self._reseated = end.round
        changes = self._results(unfinished, earned)

        def write(entries: Entries) -> None:
            stats.count(entries, earned)
            marks.save(entries)
            for change in changes:
                change(entries)
            if match.phase == "match_over":
                discard(entries, marks.key)
                return
            slots = waiting(entries)
            slot = slot_for(slots, marks.key, from_cell=from_cell)
            if slot is None:
                return
            first = first_changed if slot.head.get("owner") == old_stamp else 1
            slot.put_rounds(entries, first, list(map(records.round_data, end.rounds[first - 1 :])))
            latest = max([now, *(each.time + _TICK for each in slots)])
            head = _head_of(Unfinished(match, end, seating, marks))
            slot.put_head(entries, head | {"owner": stamp, "time": latest, "from_cell": from_cell})

        self._stamp, self._saved = stamp, unfinished
        self._store.write(write, replaces=None if earned or changes else self)

    def _results(self, unfinished: Unfinished, earned: list[str]) -> list[results.Change]:
        match, end, seating, marks = unfinished
        changes = []
        if "rounds_played" in earned and max(marks.aided, self._reseated) < marks.counted:
            ended = [each for each in end.rounds if each.setup.number == marks.counted]
            changes += [results.rating_change(each, end.seed, seating) for each in ended]
        if match.phase == "match_over" and seating.people:
            changes.append(results.history_change(match, seating, marks, self._store.capacity))
        return [change for change in changes if change]


def offer(store: Store, code: OwnCode) -> Slot | None:
    """What Continue would open: the latest match that lacks nothing."""
    return next((slot for slot in store.read(waiting) if not code.lacking(slot.head)), None)


def load(store: Store, key: str, code: OwnCode) -> Unfinished:
    found = store.read(lambda e: [(s.head, s.rounds(e)) for s in waiting(e) if s.key == key])
    if not found:
        raise RecordError(GONE)
    head, rounds = found[0]
    if lacking := code.lacking(head):
        raise RecordError(lacking)
    try:
        if "record" not in head:
            raise RecordError("It is damaged.")
        if None in rounds:
            raise RecordError(f"Its round {rounds.index(None) + 1} is damaged.")
        end = code.match(head, rounds)
        seating = code.seating(head, end.rules.players)
        marks = replace(Eligibility.from_data(head.get("conduct")), key=key)
        return Unfinished(_moment_shown(head, end), end, seating, marks)
    except PresidentError as error:
        raise RecordError(f"The unfinished match cannot be opened. {error}") from error


def _moment_shown(head: dict[str, Any], end: Match) -> Match:
    number = checks.whole("round", head.get("round", end.round), end.first_round, MAX_ROUNDS)
    if number > end.round:
        raise RecordError(f"Its round {end.round + 1} is missing.")
    match = end.at(checks.whole("at", head.get("at", end.decisions), 0, end.decisions))
    return end_of_round(end, number) if number < match.round else match


def _head_of(unfinished: Unfinished) -> dict[str, Any]:
    match, end, seating, eligibility = unfinished
    return stored(end, seating) | {
        "heading": heading(match),
        "opponents": results.opponents(seating),
        "round": match.round,
        "at": match.decisions,
        "conduct": asdict(eligibility),
    }


def _new_stamp() -> int:
    return SystemRandom().getrandbits(48)
