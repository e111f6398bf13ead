"""How a match has been played, and so what it adds to the statistics."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from random import SystemRandom
from typing import Any

from .. import checks
from ..engine.match import Match
from ..games.rules import MAX_ROUNDS
from .store import Shelf

_MARKS = ("by_hand", "scripted", "aided", "counted", "settled")
_RECENT_MATCHES = 20


def _recent(shelf: Shelf) -> dict[str, Any]:
    return shelf.get("conduct", {})


@dataclass
class Conduct:
    """How a match has been played. Each mark is the last round of which it holds, or 0.

    Going back to an earlier round therefore washes nothing clean, and counts nothing twice.
    """

    by_hand: int = 0
    scripted: int = 0
    aided: int = 0
    counted: int = 0
    settled: int = 0
    # Continue keeps this, so that tables can tell that they play the same match.
    key: str = field(default_factory=lambda: f"{SystemRandom().getrandbits(48):x}")

    @classmethod
    def from_data(cls, data: object) -> Conduct:
        saved = data if isinstance(data, dict) else {}
        conduct = cls(key=str(saved["key"])) if "key" in saved else cls()
        for mark in _MARKS:
            setattr(conduct, mark, checks.whole(mark, saved.get(mark), 0, MAX_ROUNDS))
        return conduct

    def learn(self, shelf: Shelf) -> None:
        """Take on the marks of every table that has this match open, in any kernel."""
        theirs = Conduct.from_data(_recent(shelf).get(self.key, asdict(self)))
        for mark in _MARKS:
            setattr(self, mark, max(getattr(self, mark), getattr(theirs, mark)))

    def share(self, shelf: Shelf) -> None:
        self.learn(shelf)
        others = [entry for entry in _recent(shelf).items() if entry[0] != self.key]
        shelf.put("conduct", dict([*others, (self.key, asdict(self))][-_RECENT_MATCHES:]))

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
