"""Which rounds of a match count towards a person's statistics."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field, replace
from random import SystemRandom
from typing import Any

from .. import checks
from ..engine.match import Match
from ..games.options import MAX_ROUNDS
from .store import Entries, Store

_MARKS = ("by_hand", "scripted", "aided", "counted", "settled")
_ENTRY = "conduct"
_RECENT_MATCHES = 40


@dataclass
class Eligibility:
    """How a match has been played. Each mark is the last round in which it happened, or 0.

    Marks only ever rise, so going back to an earlier round hides no hint and counts nothing twice.
    """

    # A person moved at the table.
    by_hand: int = 0
    # Code moved for the person, or the table did not seat exactly one.
    scripted: int = 0
    # The person had an undo, a hint or a look at hidden cards.
    aided: int = 0
    # The round was added to the statistics.
    counted: int = 0
    # The match ended, and its result was added to the statistics.
    settled: int = 0
    # Continue keeps this, so that tables can tell that they play the same match.
    key: str = field(default_factory=lambda: f"{SystemRandom().getrandbits(48):x}")

    @classmethod
    def from_data(cls, data: object) -> Eligibility:
        saved = data if isinstance(data, dict) else {}
        marks = cls(key=str(saved["key"])) if "key" in saved else cls()
        for mark in _MARKS:
            setattr(marks, mark, checks.whole(mark, saved.get(mark), 0, MAX_ROUNDS))
        return marks

    def merge_from(self, store: Store) -> None:
        """Take on the marks of every table that has this match open, in any kernel."""
        vars(self).update(asdict(store.read(replace(self)._merged)))

    def save(self, entries: Entries) -> None:
        others = [entry for entry in _recent(entries).items() if entry[0] != self.key]
        ours = (self.key, asdict(self._merged(entries)))
        entries.put(_ENTRY, dict([*others, ours][-_RECENT_MATCHES:]))

    def note_script(self, number: int) -> None:
        self.scripted = max(self.scripted, number)

    def note_aid(self, number: int) -> None:
        self.aided = max(self.aided, number)

    def earned(self, match: Match, people: tuple[int, ...]) -> list[str]:
        """The statistics that this moment adds to. No moment adds to them twice."""
        if not match.position.standing:
            return []
        earned = []
        is_own = len(people) == 1 and self.by_hand > 0 and self.scripted < match.round
        if match.round > self.counted:
            self.counted = match.round
            if not is_own:
                self.note_script(match.round)
                return []
            earned.append("rounds_played")
            if self.aided < match.round and match.position.places[people[0]] == 1:
                earned.append("times_president")
        if match.winners and not self.settled:
            self.settled = match.round
            if is_own and not (self.scripted or self.aided) and people[0] in match.winners:
                earned.append("matches_won")
        return earned

    def _merged(self, entries: Entries) -> Eligibility:
        merged = Eligibility.from_data(_recent(entries).get(self.key, asdict(self)))
        for mark in _MARKS:
            setattr(merged, mark, max(getattr(self, mark), getattr(merged, mark)))
        return merged


def _recent(entries: Entries) -> dict[str, Any]:
    return entries.get(_ENTRY, {})
