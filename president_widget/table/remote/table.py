"""The controller of a room's table. The room decides when its bots move."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ...errors import IllegalMove
from ...game.game import Game
from ...game.match import Match
from ...game.position import Position
from ...game.secrets import open_moves
from ...seating import Seating
from ..controller import Controller
from ..live_game import LiveGame
from ..watching import in_rooms
from .questions import Questions


class RemoteGame(LiveGame):
    """A *moment* lasts from one open move to the next, however many questions are declined.

    Nothing moves at once, since a pass that took no time would give a hand away.
    """

    is_in_room = True

    def __init__(self, game: Game, seating: Seating) -> None:
        super().__init__(game, seating)
        self._questions: tuple[Match, Questions] | None = None
        self._begin_moment()

    @property
    def questions(self) -> Questions:
        if not self._questions or self._questions[0] is not self.match:
            self._questions = self.match, Questions.of(self.match)
        return self._questions[1]

    @property
    def is_window_open(self) -> bool:
        return not (self._is_window_over or self.is_held) and self.questions.need_window

    def question_for(self, seat: int | None) -> Match | None:
        """The match in which a person must decide now, if they must."""
        if seat is None or seat not in self.seating.people:
            return None
        asked, settled = self.questions
        if seat in asked and seat not in self._declined:
            return asked[seat]
        return settled if settled.position.turn == seat and not self.is_window_open else None

    def shown_to(self, seat: int | None) -> Match:
        questions = self.questions
        return self.question_for(seat) or (
            questions.meanwhile if self.is_window_open else questions.settled
        )

    def play_for(self, seat: int, move: object) -> None:
        before = self.question_for(seat)
        if before is None:
            raise IllegalMove("It is not your turn.")
        after = before.play(move)
        if open_moves(after) == open_moves(before):
            self._declined.add(seat)
        else:
            self.go_to(after)

    def close_window(self) -> None:
        self._is_window_over = True
        if self.questions.asked:
            self.go_to(self.questions.settled)

    def _note(self, match: Match, *, jump: bool) -> None:
        before = self.match.round, self.match.position.state.decisions
        super()._note(match, jump=jump)
        if jump or before != (match.round, match.position.state.decisions):
            self._begin_moment()

    def _begin_moment(self) -> None:
        self.moment = object()
        # The people who have asked for the next round.
        self.ready: set[int] = set()
        self._declined: set[int] = set()
        self._is_window_over = False


class Attendance(NamedTuple):
    """Sets of seats."""

    # With a device connected.
    here: frozenset[int] = frozenset()
    # A person's, with none. Of those, the `gone` have been here before.
    away: frozenset[int] = frozenset()
    gone: frozenset[int] = frozenset()
    # Whose person came after the match was over, and is not the one that its result names.
    late: frozenset[int] = frozenset()


class RemoteTable(Controller):
    """It has no snapshot of its own. After `on_change`, each `Viewer` draws one."""

    live: RemoteGame

    def __init__(self, game: Game, seating: Seating, *, pace: float, hints: bool) -> None:
        self.hints = hints
        self.attendance = Attendance()
        # Finished rounds and seats, whose points are not those of whoever sits there now.
        self.unearned: Sequence[tuple[int, int]] = ()
        in_rooms[game] = seating
        super().__init__(RemoteGame(game, seating), auto_pass=False, pace=pace)

    @property
    def awaited(self) -> list[int]:
        """The people who are here, and have yet to ask for the next round."""
        done = self.attendance.away | self.live.ready
        return [seat for seat in self.live.seating.people if seat not in done]

    @property
    def is_waiting_in_vain(self) -> bool:
        """Whether somebody here waits for the move of a person who has gone."""
        turn, (here, _, gone, _) = self.live.questions.settled.position.turn, self.attendance
        return bool(here) and turn in gone and turn in self.live.seating.people

    @property
    def deals_by_itself(self) -> bool:
        """Whether nobody can ask for the next round. People who are all away are waited for."""
        is_wanted = bool(self.attendance.here) or not self.live.seating.people
        return self.live.match.phase == "round_over" and is_wanted and not self.awaited

    def shown_to(self, seat: int | None) -> Match:
        """The match as a seat sees it now. Each seat's total has only its sitter's own rounds."""
        match = self.live.shown_to(seat)
        if not self.unearned:
            return match
        *earlier, position = (_earned(each, match, self.unearned) for each in match.rounds[-2:])
        return match._replace(earlier=(*match.earlier[:-1], *earlier), position=position)

    def reseat(self, seating: Seating) -> None:
        in_rooms[self.game] = seating
        self.change(lambda: setattr(self.live, "seating", seating))

    def go_on(self) -> None:
        """End the pause that follows a rewind or a failure."""
        self.change(lambda: setattr(self.live, "is_held", False))

    def next_round(self) -> None:
        self.change(lambda: self.live.go_to(self.live.match.next_round()))

    def _publish(self) -> None:
        self._published = self.live.match
        self.on_change()


def _earned(position: Position, match: Match, unearned: Sequence[tuple[int, int]]) -> Position:
    """A position whose totals leave out some rounds of some seats."""
    before, rounds = position.setup.before, match.rounds
    scores, firsts = list(before.scores), list(before.presidencies)
    for number, seat in unearned:
        if number <= position.setup.number and (end := rounds[number - match.first_round].standing):
            scores[seat] -= end.points[seat]
            firsts[seat] -= end.places[seat] == 1
    before = before._replace(scores=tuple(scores), presidencies=tuple(firsts))
    return replace(position, setup=replace(position.setup, before=before))
