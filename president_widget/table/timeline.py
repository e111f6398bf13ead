"""The line of play on the table, and the lines that were left for it."""

from collections.abc import Iterator

from ..engine.match import Match
from ..engine.position import Position
from ..engine.round import moments, real_choices
from ..errors import IllegalMove, RulesError


class Timeline:
    def __init__(self, match: Match) -> None:
        # The furthest moment of this line: the game may stand earlier, after an undo or a scrub.
        self.end = match
        self.left: list[Match] = []

    def follow(self, match: Match) -> bool:
        """Take note of where the game now stands, and say whether that leaves a line behind."""
        if leads_to(self.end, match):
            self.end = match
        elif not (leads_to(match, self.end) and match.changes == self.end.changes):
            self.left.append(self.end)
            self.end = match
            return True
        return False

    def seek(self, decisions: int, line: int | None) -> Match:
        """A moment of this line, or of one that was left. The two lines then change places."""
        if line is None:
            return self.end.at(decisions)
        match = self.left[line].at(decisions)
        self.left[line], self.end = self.end, self.left[line]
        return match


def leads_to(earlier: Match, later: Match) -> bool:
    """Whether playing on from one moment gives the other. It is quick however long the match."""
    if earlier.round > later.round:
        return False
    for index in reversed(range(earlier.round)):
        ours, theirs = _round(earlier, index), _round(later, index)
        if theirs.history[: len(ours.history)] != ours.history:
            return False
        if ours.setup is theirs.setup:
            return True
        if (ours.setup.opening, ours.setup.rules) != (theirs.setup.opening, theirs.setup.rules):
            return False
    return True


def _round(match: Match, index: int) -> Position:
    return match.position if index == match.round - 1 else match.earlier[index]


def _undo_stops(end: Position, people: tuple[int, ...]) -> Iterator[Position]:
    if len(people) == 1:
        return real_choices(end, people)
    # On a shared screen, going back past a forced pass would show that it was forced.
    return (
        position for position in moments(end) if position is not end and position.turn in people
    )


def can_undo(match: Match, people: tuple[int, ...]) -> bool:
    if match.round > 1 or not people:
        return match.decisions > 0
    played = any(d.seat in people and d.move.cards for d in match.position.history)
    try:
        return played or any(_undo_stops(match.position, people))
    except RulesError:
        # Every snapshot asks this, so a faulty house rule is left for the undo to report.
        return True


def undone(match: Match, people: tuple[int, ...]) -> Match:
    """The match just before a person's last real choice. Among bots alone, one decision back."""
    if not can_undo(match, people):
        raise IllegalMove("There is no move to undo.")
    for index in reversed(range(match.round if people else 0)):
        position = _round(match, index)
        if choices := list(_undo_stops(position, people)):
            return match.at(position.setup.before.decisions + len(choices[-1].history))
    own = [index for index, d in enumerate(match.position.history) if d.seat in people]
    return match.at(match.position.setup.before.decisions + own[-1] if own else match.decisions - 1)
