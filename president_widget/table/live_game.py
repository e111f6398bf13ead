"""One game at one table: who plays it, and what the page has yet to be told."""

from __future__ import annotations

from collections.abc import Mapping
from inspect import isfunction
from typing import TYPE_CHECKING, NamedTuple, Protocol

from ..bots.hint import Hint
from ..errors import IllegalMove, PresidentError, RulesError
from ..game.game import Game, match_of, restore
from ..game.match import Match
from ..game.moves import PASS, Move
from ..game.moves.misses import Miss
from ..game.position import SECRET_PHASES, Setup
from ..storage.store import Store
from . import coach, sharing
from .failures import USER_ERRORS, describe_failure
from .saving.autosave import autosave_of
from .saving.journal import Cause
from .seating import Seating, Seats
from .settings import Switches
from .timeline import Timeline, end_of_round, leads_to, undone

if TYPE_CHECKING:
    from ..experiments.coaching.reviews import Reviewer
    from .learner import Learner


_PARTED = (
    "This match went on at another table, and now has two lines of play. "
    "Both are kept, and no round counts twice."
)


class News(NamedTuple):
    """What has happened since the page was last told."""

    jumped: bool
    # The first of this round's events that is new, and those that were automatic passes.
    first_event: int
    automatic: frozenset[int] = frozenset()


class Guide(Protocol):
    """What leads a person through positions: a lesson's session, or the practice of mistakes."""

    @property
    def wants_move(self) -> bool: ...
    @property
    def can(self) -> list[str]: ...
    def state(self) -> Mapping[str, object]: ...


class LiveGame:
    """`match` is the last state of `game` that the table has taken note of."""

    learner: Learner | None = None
    guide: Guide | None = None
    reviewer: Reviewer | None = None
    is_in_room = is_watching = False

    def __init__(self, game: Game, seating: Seating, store: Store) -> None:
        self.game, self.seating = game, seating
        self._game_names = game.names
        self.match = match = match_of(game)
        self.timeline = Timeline(match)
        self.autosave = autosave_of(game, seating, store)
        self.journal = self.autosave.journal
        self.journal.follow(match, seating)
        self.switches = Switches()
        # After going back, or a bot's failure, nothing moves by itself until a move or a step.
        self.is_held = False
        # Both last until the next change. A notice is no failure.
        self.error: str | None = None
        self.notice: str | None = None
        # On a shared screen, the person who has said that they are the one looking.
        self.uncovered: int | None = None
        # On a shared screen, those who have had their look before the exchange of a round.
        self._looked: tuple[Setup | None, tuple[int, ...]] = None, ()
        self._failed_seat: int | None = None
        self._news = News(True, len(match.position.events) if match.position.history else 0)

    @property
    def followed(self) -> Match:
        """The game as it was when the table last caught up with it."""
        return self.match

    @property
    def is_renamed(self) -> bool:
        """Whether a cell has set the game's names since the table took note. A room has its own."""
        return self.game.names != self._game_names and not self.is_in_room

    @property
    def own_seating(self) -> Seating | None:
        """What the table takes on to another game: no lesson's or room's seats, no game's names."""
        if self.guide or self.is_in_room:
            return None
        is_games = self.seating.given_names == self._game_names
        return self.seating._replace(given_names=None) if is_games else self.seating

    @property
    def looker(self) -> int | None:
        """On a shared screen, the person who is next to look at their cards before the exchange."""
        people, (setup, done) = self.seating.people, self._looked
        end = self.timeline.end
        if len(people) < 2 or self.match.round != end.round or not sharing.may_be_called(end):
            return None
        done = done if setup is end.position.setup else ()
        return next((seat for seat in people if seat not in done), None)

    @property
    def shown(self) -> Match:
        """The match as the table shows it."""
        seat = self.looker
        return self.match if seat is None else sharing.looking(self.match, seat)

    def go_to(self, match: Match, *, jump: bool = False, cause: Cause = "table") -> None:
        """Change the game, as the table's own doing."""
        if cause != "look":
            self.journal.seat(self.seating)
        self.journal.expect(match, cause)
        self._note(match, jump=jump)
        try:
            restore(self.game, match)
        except USER_ERRORS as error:
            self.error = describe_failure("A subscriber of the game", error)
        self.catch_up()

    def look_at(self, match: Match) -> None:
        """Show another moment of the timeline. That changes nothing that is kept."""
        self.go_to(match, jump=True, cause="look")

    def catch_up(self) -> None:
        """Take note of where the game stands, whoever changed it."""
        match = match_of(self.game)
        if self.is_renamed:
            names = self.game.names
            self.seating, self._game_names = self.seating._replace(given_names=names), names
        self.journal.follow(match, self.seating)
        if match is not self.match:
            self._note(match, jump=self._is_jump(match))

    def next_round(self) -> None:
        """Deal or, from the end of an earlier round, go to where the next one got."""
        match, end = self.match, self.timeline.end
        if self.journal.is_looking_back and match.round < end.round:
            self.look_at(end_of_round(end, match.round + 1))
        else:
            self.go_to(match.next_round())

    def play_by_hand(self, move: object) -> None:
        if (seat := self.looker) is not None:
            move, people = self.shown.resolve(move), self.seating.people
            self._looked = self.match.position.setup, people[: people.index(seat) + 1]
            if (self.match.phase, self.match.position.turn) != ("call", seat):
                return
        match = self.match.play(move)
        self.journal.mark(by_hand=match.round)
        self.go_to(match, cause="choice")

    def cut_in(self, seat: int) -> None:
        """On a shared screen, give a person back the chance that the table let go for them."""
        chance = sharing.chance_of(self.match, seat)
        if chance is None:
            raise IllegalMove(f"{self.seating.names[seat]} has nothing to cut in with.")
        if self.match is self.timeline.end:
            self.timeline.end = chance
        self.go_to(chance, jump=True, cause="cut in")

    def undo(self) -> None:
        self.go_to(undone(self.match, self.seating.people), jump=True, cause="choice")

    def step_on(self) -> Move | None:
        """End a pause with a step."""
        self.is_held = False
        return self.step()

    def step(self) -> Move | None:
        """Let the bot in turn move, if a bot is in turn."""
        seat = self.match.position.turn
        if self._failed_seat is not None:
            self.seating = self.seating.with_redefined(self._failed_seat)
        if seat is None or (bot := self.seating.bot_at(seat)) is None:
            return None
        try:
            match = self.match.step(bot)
        except BaseException as error:
            self.is_held, self._failed_seat = True, seat
            self.error = self._bot_failure(seat, error)
            raise
        if seat == self._failed_seat:
            self._failed_seat = None
        self.go_to(match)
        return match.position.history[-1].move

    def run(self, autoplay: bool, auto_pass: bool) -> None:
        """Make the moves that need nobody: the bots', and the passes of those who cannot play."""
        # On a shared screen, a pass that needs no look at the cards would give the hand away.
        people = self.seating.people
        auto_pass = auto_pass and len(people) == 1
        while not self.is_held and (seat := self.match.position.turn) is not None:
            try:
                if seat not in people:
                    if not (self._may_bot_move(autoplay) and self.step()):
                        return
                elif len(people) > 1 and self.match.phase == "interrupt":
                    self.go_to(self.match.play(PASS))
                elif auto_pass and self.match.position.legal_moves[0].is_pass:
                    self._pass_automatically()
                else:
                    return
            except USER_ERRORS as error:
                if not self.is_held:
                    self.is_held = True
                    self.error = describe_failure("The automatic pass", error)

    def reseat(self, seats: Seats) -> None:
        seating = Seating.of(seats, self.seating.given_names, len(self.seating.players))
        if seating.people != self.seating.people:
            self.uncovered = None
        self.journal.seat(seating)
        self.seating, self._failed_seat = seating, None

    def cover_for_next_person(self) -> None:
        """Once the screen is to be passed on, nobody's hand shows until they ask for it."""
        turn = self.shown.position.turn
        if turn in self.seating.people and turn != self.uncovered:
            self.uncovered = None

    def hint(self) -> Hint:
        return coach.hint(self.game)

    def explain(self, miss: Miss) -> str:
        """What to say of a dim card that was tapped."""
        return miss.reason

    def turned(self, action: str) -> LiveGame:
        """With a guide, the position that "back", "next" or "retry" leads to."""
        raise NotImplementedError

    def without_progress(self) -> LiveGame:
        raise PresidentError("There is no lesson on this table, so it has no progress to reset.")

    def take_news(self) -> News:
        news, self._news = self._news, News(False, len(self.shown.position.events))
        return news

    def save(self) -> None:
        has_parted = self.autosave.is_behind and self.autosave.later_play()
        self.autosave.save()
        if has_parted:
            self.notice = _PARTED

    def _may_bot_move(self, autoplay: bool) -> bool:
        # A pause for a secret question would show that it was asked.
        if self.match.phase in SECRET_PHASES:
            return True
        is_waiting = self.looker is not None or sharing.may_cut_in(self.match, self.seating.people)
        return autoplay and not is_waiting

    def _bot_failure(self, seat: int, error: BaseException) -> str:
        player, seating = self.seating.players[seat], self.seating
        culprit = f"The move of {seating.names[seat]} ({seating.label(seat)}, seat {seat})"
        text = describe_failure(culprit, error)
        is_rules_fault = isinstance(error, RulesError) and bool(self.match.rules.extra)
        if isinstance(error, KeyboardInterrupt) or is_rules_fault or not callable(player):
            return text
        if isfunction(player) and player.__qualname__.isidentifier():
            return f"{text}\nCorrect {player.__name__}, run its cell, and press Step."
        return f"{text}\nAssign the corrected bot to table.seats, and press Step."

    def _pass_automatically(self) -> None:
        match = self.match.play(PASS)
        automatic = self._news.automatic | {len(self.match.position.events)}
        self._news = self._news._replace(automatic=automatic)
        self.go_to(match)

    def _is_jump(self, match: Match) -> bool:
        return not leads_to(self.match, match) or match.round > self.match.round + 1

    def _note(self, match: Match, *, jump: bool) -> None:
        before = self.match
        self.timeline.follow(match)
        self.match = match
        if jump:
            self.is_held = True
            self._news = News(True, len(match.position.events))
            return
        if match.round > before.round:
            self._news = News(self._news.jumped, 0)
        if match.position is not before.position:
            self.is_held = False
        if match.position.standing:
            self.uncovered = None
