"""A lesson at the table. Its session plays the opponents and judges the learner."""

from __future__ import annotations

from ..bots.hint import Hint
from ..errors import PresidentError
from ..game.moves.misses import Miss
from ..seating import HUMAN, Seating
from .failures import describe_failure
from .learner import Learner
from .live_game import LiveGame


class LiveLesson(LiveGame):
    """The game of one try at one step. Turning the page makes a new one."""

    learner: Learner

    def __init__(self, learner: Learner) -> None:
        session = learner.session
        players = [
            HUMAN if seat == session.seat else "lesson" for seat in range(len(session.names))
        ]
        super().__init__(session.game, Seating(tuple(players), session.names))
        self.learner, self.guide = learner, session

    def play_by_hand(self, move: object) -> None:
        if not self._take_move():
            return
        try:
            self.learner.session.play(move)  # type: ignore[arg-type]
        except PresidentError:
            self.save()
            raise

    def answer(self, answer: object, by_hand: bool = True) -> None:
        self.learner.follow_reset()
        self.learner.is_by_hand |= by_hand
        try:
            self.learner.session.answer(answer)
        except PresidentError:
            self.save()
            raise

    def name_learner(self, name: object) -> None:
        self.learner.progress().learner = name

    def explain(self, miss: Miss) -> str:
        """A tap on a dim card counts as an illegal move, for which the teacher may have words."""
        if not self._take_move():
            return miss.reason
        reason = self.learner.session.refuse(miss.cards, miss.reason)
        self.save()
        return reason

    def run(self, autoplay: bool, auto_pass: bool) -> None:
        try:
            if self.learner.session.is_behind:
                self.learner.follow_reset()
            self.learner.session.catch_up()
        except PresidentError as error:
            self.error = describe_failure("The lesson", error)

    def hint(self, open_hands: bool) -> Hint:
        self.learner.follow_reset()
        return self.learner.session.hint()

    def save(self) -> None:
        self.learner.save()

    def turned(self, action: str) -> LiveLesson:
        if not (self.learner.follow() and action == "retry"):
            getattr(self.learner.session, action)()
        self.learner.is_by_hand = True
        return LiveLesson(self.learner)

    def without_progress(self) -> LiveLesson:
        """The lesson's first step, with all saved progress forgotten."""
        self.learner.reset()
        return self.reopened()

    def reopened(self) -> LiveLesson:
        """The lesson as a new table would open it."""
        return LiveLesson(Learner(self.learner.session.lesson, self.learner.store))

    def _take_move(self) -> bool:
        """Get ready for a move by hand. False if it would go on with the last learner's try."""
        was_begun = self.learner.session.is_begun
        is_void = self.learner.follow_reset() and was_begun
        self.learner.is_by_hand = True
        return not is_void
