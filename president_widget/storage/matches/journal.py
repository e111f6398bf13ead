"""Track who made each change to a game, so that a look back is never saved as a move.

All the tables on a game share one journal. A keyboard interrupt may come at any line of code, so
the marks only rise, and the line of play is replaced in one assignment.
"""

from __future__ import annotations

from typing import Literal, NamedTuple, TypeAlias

from ...game.lines import leads_to, lies_on
from ...game.match import Match
from ...seating import Seating
from ..conduct import Conduct
from ..entries import new_id

# Why a game changed. A "choice" is a person's move, undo or End match, and "table" is what follows
# by itself, such as a bot's move. A "cut in" takes back a chance that the table let go.
Cause: TypeAlias = Literal["choice", "table", "look", "cut in", "cell"]


class Line(NamedTuple):
    # Where the last move, undo or deal left the match.
    match: Match
    # The furthest moment of its line of play, which is later after an undo.
    end: Match
    # How many lines were left on the way that had more finished rounds.
    branches: int = 0


class MatchJournal:
    def __init__(self, match: Match, seating: Seating) -> None:
        self.id = new_id()
        self.seating = seating
        has_begun = any(decision.seat in seating.people for decision in match.position.history)
        self.marks = Conduct(scripted=match.round - (not has_begun))
        # Whether a person dealt or continued this match. It is then saved before they move.
        self.is_chosen = False
        # The moment that the game shows, and what is kept of it. They differ during a look back.
        self._state = match, Line(match, match)
        self._expected: tuple[Match | None, Cause] = None, "cell"

    @property
    def line(self) -> Line:
        return self._state[1]

    @property
    def is_looking_back(self) -> bool:
        shown, line = self._state
        return shown is not line.match and not leads_to(line.end, shown)

    def take_up(self, match_id: str, end: Match, marks: Conduct) -> None:
        """Go on with a stored match."""
        self.id, self.marks, self.is_chosen = match_id, marks, True
        self._state = self.line.match, self.line._replace(end=end)

    def mark(self, **rounds: int) -> None:
        self.marks = self.marks.merged(Conduct(**rounds))

    def note_aid(self, number: int) -> None:
        """A hint or a look at hidden cards matters only in a round that has yet to end."""
        end = self.line.end
        if number == end.round and not end.position.standing:
            self.mark(aided=number)

    def seat(self, seating: Seating) -> None:
        """Take note of who plays from now on. Once its people have left, it stays their match."""
        end = self.line.end
        number = end.round - (not end.position.history)
        if seating.people != self.seating.people:
            self.mark(scripted=number)
        elif seating.players != self.seating.players:
            self.mark(reseated=number)
        if seating.people:
            self.seating = seating

    def expect(self, match: Match, cause: Cause) -> None:
        """Say why the game is about to change. Any other change is a cell's."""
        self._expected = match, cause

    def follow(self, match: Match, seating: Seating) -> None:
        """Take note of where the game stands, for a table with this seating."""
        shown, (_, end, branches) = self._state
        if match is shown:
            return
        cause = self._expected[1] if match is self._expected[0] else "cell"
        is_new = leads_to(end, match)
        is_replayed = cause == "table" and self.is_looking_back and lies_on(match, end)
        if cause == "look" or (is_replayed and not is_new):
            self._state = match, self.line
            return
        if match.decisions > shown.decisions and (cause == "cell" or not seating.people):
            self.mark(scripted=match.round)
        if not is_new and cause != "cut in":
            self.mark(aided=end.round)
        if is_new or cause == "cut in" or not lies_on(match, end):
            last_finished = end.round - (not end.position.standing)
            end, branches = match, branches + (last_finished > match.round)
        self._state = match, Line(match, end, branches)
