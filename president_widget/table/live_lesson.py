"""A lesson at the table. Its session plays the opponents and judges the learner."""

from __future__ import annotations

from ..bots.hint import Hint
from ..errors import PresidentError
from .failures import describe_failure
from .learner import Learner, forget_progress
from .live_game import LiveGame
from .seating import HUMAN, Seating


class LiveLesson(LiveGame):
    """One try at one step."""

    learner: Learner

    def __init__(self, learner: Learner) -> None:
        session = learner.session
        players = [
            HUMAN if seat == session.seat else "lesson" for seat in range(len(session.names))
        ]
        super().__init__(session.game, Seating(tuple(players), session.names), learner.store)
        self.learner, self.guide = learner, session

    def play_by_hand(self, move: object) -> None:
        self.learner.is_by_hand = True
        try:
            self.learner.session.play(move)  # type: ignore[arg-type]
        except PresidentError:
            self.save()
            raise

    def step(self) -> None:
        """The opponents of a lesson never wait for a step."""

    def run(self, autoplay: bool, auto_pass: bool) -> None:
        try:
            self.learner.session.catch_up()
        except PresidentError as error:
            self.error = describe_failure("The lesson", error)

    def hint(self) -> Hint:
        return self.learner.session.hint()

    def save(self) -> None:
        self.learner.save()

    def turned(self, action: str) -> LiveLesson:
        getattr(self.learner.session, action)()
        self.learner.is_by_hand = True
        return LiveLesson(self.learner)

    def without_progress(self) -> LiveLesson:
        """The lesson's first step, with all saved progress forgotten."""
        self.learner.store.write(forget_progress)
        return LiveLesson(Learner(self.learner.session.lesson, self.learner.store))
