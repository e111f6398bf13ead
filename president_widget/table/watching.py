"""A table on a room's game only watches, since the seats belong to people elsewhere."""

from __future__ import annotations

from typing import NoReturn
from weakref import WeakKeyDictionary

from ..errors import PresidentError
from ..game.game import Game, match_of
from ..game.lines import leads_to
from ..game.match import Match
from ..game.secrets import unless_asked
from ..seating import Seating, Seats
from ..storage.matches.journal import Cause
from .live_game import LiveGame, News

# Every game that is or was a room's, with who sits in it.
in_rooms: WeakKeyDictionary[Game, Seating] = WeakKeyDictionary()


class WatchedGame(LiveGame):
    """Its timeline moves what this table shows, and never the game."""

    is_in_room = is_watching = True

    def __init__(self, game: Game) -> None:
        super().__init__(game, in_rooms[game])
        self._latest = self.match

    @property
    def followed(self) -> Match:
        return self._latest

    @property
    def shown(self) -> Match:
        """While someone in the room is asked in secret, it is as if nobody were."""
        return unless_asked(self.match, None) if self.match is self._latest else self.match

    def go_to(self, match: Match, *, jump: bool = False, cause: Cause = "table") -> None:
        self._note(match, jump=True)

    def catch_up(self) -> None:
        """Someone who is looking back stays there, while the timeline grows."""
        self.seating, latest = in_rooms[self.game], match_of(self.game)
        if latest is self._latest:
            return
        if leads_to(self._latest, self.match) or not leads_to(self._latest, latest):
            told, events = self.shown.position.events, unless_asked(latest, None).position.events
            is_same_round = latest.round == self.match.round
            self._note(latest, jump=self._is_jump(latest))
            # A chance that is taken undoes what was shown as if it had been let go.
            if is_same_round and told != events[: len(told)]:
                self._news = News(True, len(events))
        self.timeline.follow(latest)
        self._latest = latest

    def step(self) -> NoReturn:
        raise PresidentError(_ONLY_WATCHES)

    def undo(self) -> NoReturn:
        raise PresidentError(_ONLY_WATCHES)

    def reseat(self, seats: Seats) -> NoReturn:
        raise PresidentError(_ONLY_WATCHES)


_ONLY_WATCHES = "This table only watches a room's game. To play on, open Table(game.copy())."
