"""One game at one table: who plays it, how it has gone, and what the page has yet to be told."""

from __future__ import annotations

from dataclasses import astuple
from traceback import extract_tb
from typing import TYPE_CHECKING, NamedTuple

from .. import checks
from ..bots.hint import Hint
from ..engine.game import Game, match_of, restore
from ..engine.match import Match
from ..engine.moves import PASS, Move
from ..errors import PresidentError
from ..storage.conduct import Conduct
from ..storage.stats import count
from ..storage.store import Shelf, Store
from . import coach
from .autosave import Autosave
from .seating import Seating
from .timeline import Timeline, leads_to

if TYPE_CHECKING:
    from ..experiments.coaching.reviews import Reviewer
    from .learner import Learner

_MAX_ERROR = 500


class News(NamedTuple):
    """What has happened since the page was last told."""

    jumped: bool
    # The first of this round's events that is new, and those that were automatic passes.
    first_event: int
    automatic: frozenset[int] = frozenset()


class LiveGame:
    learner: Learner | None = None
    reviewer: Reviewer | None = None

    def __init__(
        self, game: Game, seating: Seating, store: Store, conduct: Conduct | None = None
    ) -> None:
        self.game, self.seating = game, seating
        self.match = match = match_of(game)
        self.timeline = Timeline(match)
        self.autosave = Autosave(store)
        # After going back, or a bot's failure, nothing moves by itself until a move or a step.
        self.is_held = False
        self.error: str | None = None
        # On a shared screen, the person who has said that they are the one looking.
        self.uncovered: int | None = None
        has_begun = any(decision.seat in seating.people for decision in match.position.history)
        self.conduct = conduct or Conduct(scripted=match.round - (not has_begun))
        self._store = store
        self._earned: list[str] = []
        self._remembered: object = None
        self._news = News(True, len(match.position.events) if match.position.history else 0)

    def go_to(self, match: Match, *, jump: bool = False) -> None:
        """Change the game, as the table's own doing."""
        self._note(match, jump=jump, is_own=True)
        try:
            restore(self.game, match)
        except Exception as error:
            self.fail("A subscriber of the game", error)

    def catch_up(self) -> bool:
        """Take note of a change that was made elsewhere, and say whether there was one."""
        match = match_of(self.game)
        if match is self.match:
            return False
        jump = not leads_to(self.match, match) or match.round > self.match.round + 1
        if jump:
            self.conduct.note_aid(self.match.round)
        self._note(match, jump=jump, is_own=False)
        return True

    def play_by_hand(self, move: object) -> None:
        match = self.match.play(move)
        self.conduct.by_hand = max(self.conduct.by_hand, match.round)
        self.go_to(match)

    def step(self) -> Move | None:
        """Let the bot in turn move, if a bot is in turn."""
        seat = self.match.position.turn
        if seat is None or (bot := self.seating.bot_at(seat)) is None:
            return None
        try:
            match = self.match.step(bot)
        except BaseException as error:
            self.is_held = True
            self.fail(f"The move of {self.seating.label(seat)} at seat {seat}", error)
            raise
        self.go_to(match)
        return match.position.history[-1].move

    def run(self, autoplay: bool, auto_pass: bool) -> None:
        """Make the moves that need nobody: the bots', and the passes of those who cannot play."""
        # On a shared screen, a pass that needs no look at the cards would give the hand away.
        auto_pass = auto_pass and len(self.seating.people) == 1
        while not self.is_held and (seat := self.match.position.turn) is not None:
            try:
                if seat not in self.seating.people:
                    if not (autoplay and self.step()):
                        return
                elif auto_pass and self.match.position.legal_moves[0].is_pass:
                    self._pass_automatically()
                else:
                    return
            except Exception as error:
                if not self.is_held:
                    self.is_held = True
                    self.fail("The automatic pass", error)

    def reseat(self, seating: Seating) -> None:
        if seating.people != self.seating.people:
            self.uncovered = None
            self.conduct.note_script(self.match.round - (not self.match.position.history))
        self.seating = seating

    def cover_for_next_person(self) -> None:
        """Once the screen is to be passed on, nobody's hand shows until they ask for it."""
        turn = self.match.position.turn
        if turn in self.seating.people and turn != self.uncovered:
            self.uncovered = None

    def hint(self) -> Hint:
        return coach.hint(self.game)

    def afresh(self) -> LiveGame:
        raise PresidentError("There is no lesson on this table, so it has no progress to reset.")

    def note_aid(self) -> None:
        """Take note of a hint or a look at hidden cards, which matters until the round is over."""
        if not self.timeline.end.position.standing:
            self.conduct.note_aid(self.timeline.end.round)

    def fail(self, culprit: str, error: BaseException) -> None:
        if isinstance(error, PresidentError):
            cause = str(error)
        else:
            frame = extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__}: {error} (in {frame.name}, line {frame.lineno})"
        self.error = checks.sendable(f"{culprit} failed. {cause}"[:_MAX_ERROR])

    def take_news(self) -> News:
        news, self._news = self._news, News(False, len(self.match.position.events))
        return news

    def remember(self) -> None:
        """Save the match and its counts in one transaction, once a person has played in it."""
        earned, self._earned = self._earned, []

        def save(shelf: Shelf) -> None:
            count(shelf, earned)
            self.conduct.share(shelf)
            self.autosave.save(shelf, self.timeline.end, self.seating, self.conduct)

        # A table that is only looked at must not take Continue from a later match.
        if self.conduct.by_hand and self._to_remember() != self._remembered:
            self._store.use(save)
            self._remembered = self._to_remember()

    def _to_remember(self) -> object:
        return self.timeline.end, self.seating, astuple(self.conduct)

    def _pass_automatically(self) -> None:
        match = self.match.play(PASS)
        automatic = self._news.automatic | {len(self.match.position.events)}
        self._news = self._news._replace(automatic=automatic)
        self.go_to(match)

    def _note(self, match: Match, *, jump: bool, is_own: bool) -> None:
        before, end = self.match, self.timeline.end
        self.match = match
        if self.timeline.follow(match):
            self.conduct.note_aid(end.round)
        if jump:
            self.is_held = True
            self._news = News(True, len(match.position.events))
            return
        if match.round > before.round:
            self._news = News(self._news.jumped, 0)
        if match.position is not before.position:
            self.is_held = False
        if match.decisions > before.decisions:
            if before.decisions < end.decisions:
                self.conduct.note_aid(end.round)
            if not is_own or len(self.seating.people) != 1:
                self.conduct.note_script(match.round)
        if match.position.standing:
            self.uncovered = None
            if self.conduct.by_hand:
                self._store.use(self.conduct.learn)
        self._earned += self.conduct.earned(match, self.seating.people)
