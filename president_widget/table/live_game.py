"""One game at one table: follow its changes, and note what the page has yet to be told."""

from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from ..bots.hint import Hint
from ..errors import IllegalMove, PresidentError
from ..game.game import Game, match_of, restore
from ..game.lines import end_of_round, leads_to
from ..game.match import Match
from ..game.moves import Move
from ..game.moves.misses import Miss
from ..game.position import SECRET_PHASES
from ..game.unknown import check_known, unknown_seats, unreported_tributes
from ..seating import Seating, Seats
from ..storage.matches.autosave import Autosave
from ..storage.matches.journal import Cause, MatchJournal
from ..storage.unfinished import Version
from . import coach, sharing
from .failures import USER_ERRORS, describe_failure
from .settings import Switches
from .timeline import Timeline, can_undo, undone

if TYPE_CHECKING:
    from ..experiments.coaching.reviews import Reviewer
    from .learner import Learner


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
    """`match` is the last state of `game` that the table has taken note of.

    No bot moves here, and nothing is saved: `played_game.py` adds both.
    """

    autosave: Autosave | None = None
    learner: Learner | None = None
    guide: Guide | None = None
    reviewer: Reviewer | None = None
    is_in_room = is_watching = False

    def __init__(self, game: Game, seating: Seating) -> None:
        self.game, self.seating = game, seating
        self._game_names = game.names
        self.match = match = match_of(game)
        self.timeline = Timeline(match)
        self.journal = self.autosave.journal if self.autosave else MatchJournal(match, seating)
        self.journal.follow(match, seating)
        self.switches = Switches()
        # After going back, or a bot's failure, nothing moves by itself until a move or a step.
        self.is_held = False
        # Both last until the next change. A notice is no failure.
        self.error: str | None = None
        self.notice: str | None = None
        # A bot's seat from which the table is seen, in place of the person's or an onlooker's.
        self.eyes: int | None = None
        self.screen = sharing.SharedScreen()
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
    def saved_as(self) -> Version | None:
        """Its latest save among the unfinished matches."""
        return self.autosave.version if self.autosave else None

    @property
    def follows_real_table(self) -> bool:
        """Whether the moves of this round are reported, since some hands are unknown."""
        return False

    @property
    def awaited(self) -> int | None:
        """The seat whose real move is to be reported next, unless a person can make it by hand."""
        position = self.match.position
        if not self.follows_real_table or position.phase in SECRET_PHASES:
            return None
        for tribute in unreported_tributes(position):
            return tribute.seat
        is_by_hand = position.turn in {*self.seating.people} - {*unknown_seats(position)}
        return None if is_by_hand else position.turn

    @property
    def looker(self) -> int | None:
        """On a shared screen, the person who is next to look at their cards before the exchange."""
        return None

    @property
    def shown(self) -> Match:
        """The match as the table shows it."""
        return self.match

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
        match = self.match.play(move)
        self.journal.mark(by_hand=match.round)
        self.go_to(match, cause="choice")

    def report(self, move: str, seat: Any) -> None:
        """Take a seat's move at a real table. Like a cell's, it is in no statistic."""
        game = self.game.copy()
        is_in_turn = seat == game.turn and not unreported_tributes(self.match.position)
        game.report(move, None if is_in_turn else seat)
        self.journal.mark(by_hand=game.round, scripted=game.round)
        self.go_to(match_of(game), cause="choice")

    def cut_in(self, seat: int) -> None:
        """On a shared screen, give a person back the chance that the table let go for them."""
        chance = sharing.chance_of(self.match, seat)
        if chance is None:
            raise IllegalMove(f"{self.seating.names[seat]} has nothing to cut in with.")
        if self.match is self.timeline.end:
            self.timeline.end = chance
        self.go_to(chance, jump=True, cause="cut in")

    @property
    def can_undo(self) -> bool:
        return can_undo(self.match, self._undo_for)

    @property
    def _undo_for(self) -> tuple[int, ...]:
        """The people to whose last choice Undo goes back. A mistyped report goes by itself."""
        return () if self.follows_real_table else self.seating.people

    def undo(self) -> None:
        self.go_to(undone(self.match, self._undo_for), jump=True, cause="choice")

    def step_on(self) -> Move | None:
        """End a pause with a step."""
        self.is_held = False
        return self.step()

    def step(self) -> Move | None:
        """Let the bot in turn move, if this table plays the bots and one is in turn."""
        return None

    def run(self, autoplay: bool, auto_pass: bool) -> None:
        """Make the moves that need nobody, if this table makes any."""

    def save(self) -> None:
        """Save what is new, if this game is saved."""

    def reseat(self, seats: Seats) -> None:
        seating = Seating.of(seats, self.seating.given_names, len(self.seating.players))
        if seating.people != self.seating.people:
            self.screen.uncovered = self.eyes = None
        self.journal.seat(seating)
        self.seating = seating

    def look_through(self, seat: int | None) -> None:
        people = self.seating.people
        if seat is not None and (self.is_in_room or len(people) > 1):
            raise PresidentError(
                "Other people's hands are in play, so the viewer cannot be chosen. "
                "table.reveal = True opens every hand."
            )
        if seat in unknown_seats(self.match.position):
            raise PresidentError(f"Seat {seat}'s hand is unknown, so it cannot be the viewer.")
        self.eyes = None if seat in people else seat

    def hint(self, open_hands: bool) -> Hint:
        check_known(self.match.position, self.match.seat_in_turn())
        return coach.hint(self.game, open_hands)

    def explain(self, miss: Miss) -> str:
        """What to say of a dim card that was tapped."""
        return miss.reason

    def turned(self, action: str) -> LiveGame:
        """With a guide, the position that "back", "next" or "retry" leads to."""
        raise NotImplementedError

    def answer(self, answer: object, by_hand: bool = True) -> None:
        raise PresidentError("There is no lesson on this table, so it asks no question.")

    def name_learner(self, name: object) -> None:
        raise PresidentError("There is no lesson on this table, so it has no learner.")

    def without_progress(self) -> LiveGame:
        raise PresidentError("There is no lesson on this table, so it has no progress to reset.")

    def take_news(self) -> News:
        news, self._news = self._news, News(False, len(self.shown.position.events))
        return news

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
            self.screen.uncovered = None
