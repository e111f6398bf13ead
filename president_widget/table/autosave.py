"""What the table saves for next time: the options last used, and the unfinished match."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict, replace
from itertools import count, takewhile
from random import SystemRandom
from typing import Any, NamedTuple

from .. import checks
from ..engine import records
from ..engine.match import Match
from ..errors import PresidentError, RecordError
from ..games.options import MAX_ROUNDS
from ..storage import stats
from ..storage.eligibility import Eligibility
from ..storage.store import Entries, Store
from .options import Options
from .seating import Seating
from .snapshot import heading
from .timeline import end_of_round, leads_to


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
    """Keeps one table's match as the unfinished one. A move rewrites its own round alone."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Each save gets a new stamp. If the store has another, its rounds are not `_saved`'s.
        self._stamp = _new_stamp()
        self._saved: Match | None = None

    def is_on_offer(self) -> bool:
        """Whether the stored match is this table's, as it last saved it."""
        return self._store.read(_head).get("owner") == self._stamp

    def save(self, unfinished: Unfinished, earned: list[str]) -> None:
        """Save the match and add to the statistics that it has `earned`, in one transaction."""
        match, end, seating, eligibility = unfinished
        marks, old_stamp, stamp = replace(eligibility), self._stamp, _new_stamp()
        saved = self._saved
        first_changed = len(saved.earlier) + 1 if saved and leads_to(saved, end) else 1
        can_continue = match.phase != "match_over" and _needs_no_code(end, seating)

        def write(entries: Entries) -> None:
            stats.count(entries, earned)
            marks.save(entries)
            head = _head(entries)
            if can_continue:
                _put_rounds(entries, end, first_changed if head.get("owner") == old_stamp else 1)
                head = _head_of(Unfinished(match, end, seating, marks), stamp)
                entries.put("match", head, head["record"]["format"])
            elif _is_of(head, marks):
                _drop_rounds(entries, kept=0)
                entries.drop("match")

        self._stamp, self._saved = stamp, end
        self._store.write(write, replaces=None if earned else self)


def offer(store: Store) -> str | None:
    """The heading of the match that Continue would open."""
    head = store.read(_head)
    return str(head.get("heading")) if head else None


def load(store: Store) -> Unfinished:
    head, rounds = store.read(lambda entries: (_head(entries), _rounds(entries)))
    if not head:
        raise RecordError("That match has since been finished on another table.")
    try:
        if None in rounds:
            raise RecordError(f"Its round {rounds.index(None) + 1} is damaged.")
        record = head.get("record")
        end = records.from_data(isinstance(record, dict) and record | {"rounds": rounds})
        seating = Seating.of(head.get("seats"), head.get("names"), end.rules.players)
        marks = Eligibility.from_data(head.get("conduct"))
        return Unfinished(_moment_shown(head, end), end, seating, marks)
    except PresidentError as error:
        raise RecordError(f"The unfinished match cannot be opened. {error}") from error


def _moment_shown(head: dict[str, Any], end: Match) -> Match:
    number = checks.whole("round", head.get("round", end.round), end.first_round, MAX_ROUNDS)
    if number > end.round:
        raise RecordError(f"Its round {end.round + 1} is missing.")
    match = end.at(checks.whole("at", head.get("at", end.decisions), 0, end.decisions))
    return end_of_round(end, number) if number < match.round else match


def _head_of(unfinished: Unfinished, stamp: int) -> dict[str, Any]:
    match, end, seating, eligibility = unfinished
    return {
        "owner": stamp,
        "heading": heading(match),
        "record": records.head_data(end),
        "round": match.round,
        "at": match.decisions,
        "seats": seating.players,
        "names": seating.given_names,
        "conduct": asdict(eligibility),
    }


def _new_stamp() -> int:
    return SystemRandom().getrandbits(48)


def _needs_no_code(match: Match, seating: Seating) -> bool:
    """Whether a match can be opened again without a user's bot or rule."""
    return not records.coded_rules(match) and not any(map(callable, seating.players))


def _head(entries: Entries) -> dict[str, Any]:
    return entries.get("match", {})


def _is_of(head: dict[str, Any], marks: Eligibility) -> bool:
    """Whether the stored match is the one with these marks."""
    stored = head.get("conduct")
    return isinstance(stored, dict) and stored.get("key") == marks.key


def _round_keys(entries: Entries, after: int = 0) -> list[str]:
    return list(takewhile(entries.__contains__, (f"round {n}" for n in count(after + 1))))


def _rounds(entries: Entries) -> list[dict[str, Any] | None]:
    """The stored rounds, with None for a damaged one: that costs the match, but not the store."""

    def read(key: str) -> dict[str, Any] | None:
        with suppress(RecordError):
            return entries.get(key, dict[str, Any]())
        return None

    return list(map(read, _round_keys(entries)))


def _put_rounds(entries: Entries, match: Match, first: int) -> None:
    for number, position in enumerate((*match.earlier[first - 1 :], match.position), first):
        entries.put(f"round {number}", records.round_data(position))
    _drop_rounds(entries, kept=len(match.earlier) + 1)


def _drop_rounds(entries: Entries, kept: int) -> None:
    for key in _round_keys(entries, after=kept):
        entries.drop(key)
