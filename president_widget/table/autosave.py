"""What the table remembers: the options last used, and the unfinished match."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import asdict
from random import SystemRandom
from typing import Any, NamedTuple

from ..engine import records
from ..engine.match import Match
from ..errors import PresidentError, RecordError
from ..storage.conduct import Conduct
from ..storage.store import Shelf, Store
from .options import Options
from .seating import Seating
from .snapshot import heading
from .timeline import leads_to


def last_options(store: Store) -> Options:
    saved = store.use(lambda shelf: shelf.get("options", dict[str, Any]()))
    with suppress(PresidentError):
        return Options.default().changed(saved)
    return Options.default()


def keep_options(store: Store, options: Options) -> None:
    store.use(lambda shelf: shelf.put("options", options.to_data()))


class Unfinished(NamedTuple):
    match: Match
    seating: Seating
    conduct: Conduct


class Autosave:
    """Keeps one table's match as the unfinished one. A move rewrites its own round alone."""

    def __init__(self, store: Store) -> None:
        self._store = store
        # Another table may take the slot at any time: this tells whose rounds are in it.
        self._owner = SystemRandom().getrandbits(48)
        self._saved: Match | None = None

    def offer(self) -> str | None:
        """What Continue would open, unless that is this very match."""
        head = self._store.use(_head)
        return None if not head or head.get("owner") == self._owner else str(head.get("heading"))

    def save(self, shelf: Shelf, match: Match, seating: Seating, conduct: Conduct) -> None:
        head, saved = _head(shelf), self._saved
        is_ours = head.get("owner") == self._owner
        if match.phase == "match_over" or not _can_travel(match, seating):
            if is_ours:
                _drop_rounds(shelf, kept=0)
                shelf.drop("match")
            return
        first = saved.round if is_ours and saved and leads_to(saved, match) else 1
        for position in (*match.earlier[first - 1 :], match.position):
            shelf.put(f"round {position.setup.number}", records.round_data(position))
        _drop_rounds(shelf, kept=match.round)
        head = {
            "owner": self._owner,
            "heading": heading(match),
            "record": records.head_data(match),
            "seats": seating.players,
            "names": seating.given_names,
            "conduct": asdict(conduct),
        }
        shelf.put("match", head)
        self._saved = match

    def load(self) -> Unfinished:
        head, rounds = self._store.use(lambda shelf: (_head(shelf), _rounds(shelf)))
        if not head:
            raise RecordError("That match has since been finished on another table.")
        try:
            record = head.get("record")
            match = records.from_data(isinstance(record, dict) and record | {"rounds": rounds})
            seating = Seating.of(head.get("seats"), head.get("names"), match.rules.players)
            return Unfinished(match, seating, Conduct.from_data(head.get("conduct")))
        except PresidentError as error:
            raise RecordError(f"The unfinished match cannot be opened. {error}") from error


def _can_travel(match: Match, seating: Seating) -> bool:
    """Whether a match can be opened again without the code of a user's bot or rule."""
    first = match.earlier[0] if match.earlier else match.position
    has_own_rule = any(rules.extra for rules in (first.setup.rules, *match.changes.values()))
    return not has_own_rule and not any(map(callable, seating.players))


def _head(shelf: Shelf) -> dict[str, Any]:
    return shelf.get("match", {})


def _rounds(shelf: Shelf, after: int = 0) -> list[dict[str, Any]]:
    rounds: list[dict[str, Any]] = []
    while data := shelf.get(f"round {after + len(rounds) + 1}", dict[str, Any]()):
        rounds.append(data)
    return rounds


def _drop_rounds(shelf: Shelf, kept: int) -> None:
    for number, _ in enumerate(_rounds(shelf, after=kept), kept + 1):
        shelf.drop(f"round {number}")
