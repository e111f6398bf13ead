"""A game that is played at this table: its people and bots take their turns, and it is saved."""

from __future__ import annotations

from inspect import isfunction

from ..errors import RulesError
from ..game.game import Game, game_of
from ..game.match import Match
from ..game.moves import PASS, Move
from ..game.position import SECRET_PHASES
from ..game.unknown import unknown_seats
from ..seating import Seating, Seats
from ..storage.matches.autosave import Autosave, autosave_of
from ..storage.matches.opening import StoredMatch
from ..storage.store import Store
from . import sharing
from .failures import USER_ERRORS, describe_failure
from .live_game import LiveGame

_PARTED = (
    "This match went on at another table, and now has two lines of play. "
    "Both are kept, and no round counts twice."
)


class PlayedGame(LiveGame):
    _failed_seat: int | None = None

    @property
    def follows_real_table(self) -> bool:
        return bool(unknown_seats(self.match.position))

    @property
    def looker(self) -> int | None:
        end = self.timeline.end
        is_latest = self.match.round == end.round and not self.follows_real_table
        return self.screen.next_to_look(end, self.seating.people) if is_latest else None

    @property
    def shown(self) -> Match:
        seat = self.looker
        return self.match if seat is None else sharing.looking(self.match, seat)

    def play_by_hand(self, move: object) -> None:
        if (seat := self.looker) is not None:
            move = self.shown.resolve(move)
            self.screen.note_look(self.match, self.seating.people, seat)
            if (self.match.phase, self.match.position.turn) != ("call", seat):
                return
        super().play_by_hand(move)

    def reseat(self, seats: Seats) -> None:
        super().reseat(seats)
        self._failed_seat = None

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
                if self.follows_real_table:
                    # A made-up hand never takes a chance. A real one that did is reported.
                    is_made_up = seat in unknown_seats(self.match.position)
                    if self.match.phase not in SECRET_PHASES or (seat in people and not is_made_up):
                        return
                    self.go_to(self.match.play(PASS))
                elif seat not in people:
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


class SavedGame(PlayedGame):
    autosave: Autosave

    def __init__(self, game: Game, seating: Seating, store: Store) -> None:
        self.autosave = autosave_of(game, seating, store)
        super().__init__(game, seating)

    @classmethod
    def of(cls, stored: StoredMatch, store: Store) -> SavedGame:
        live = cls(game_of(stored.match), stored.seating, store)
        live.timeline.end, live.is_held = stored.end, stored.match is not stored.end
        live.autosave.take_up(stored)
        return live

    def save(self) -> None:
        has_parted = self.autosave.is_behind and self.autosave.later_play()
        self.autosave.save()
        if has_parted:
            self.notice = _PARTED
