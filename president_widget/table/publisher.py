"""Make each change to a table under its game's lock, and then publish one snapshot.

A keyboard interrupt may come at any line. So locks are taken by plain `with` statements, never
inside a generator, and whatever an interrupt leaves undone is finished by the next `catch_up`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

from ..errors import PresidentError
from ..game.game import Game, lock_of, match_of
from ..game.match import Match
from .failures import USER_ERRORS, describe_failure
from .live_game import LiveGame, News
from .settings import Switches
from .state import TableState
from .watching import WatchedGame, in_rooms
from .whole_snapshot import alerts, snapshot_of

Result = TypeVar("Result")

# Nobody should wait for the disk to see a move. But in a browser the kernel ends with the page, so
# there a move must be saved before it shows.
_SAVES_FIRST = sys.platform == "emscripten"
# Of several tables that show one game, the one last made or used plays the bots.
_drivers: WeakKeyDictionary[Game, object] = WeakKeyDictionary()


class Publisher(TableState):
    """A host sets `on_change`, which is called for each new `snapshot`."""

    def _start(self, asked: Switches) -> None:
        """Follow the game and the store, and publish the first snapshot."""
        # As a cell asked for them. What is switched on the page holds for one match alone.
        self._asked = self.live.switches = asked
        self.on_change: Callable[[], object] = lambda: None
        self.snapshot: dict[str, Any] = {"revision": 0, "epoch": 0}
        self._token = object()
        self._is_changing = False
        # The moment that `snapshot` shows, or None while a change is yet to be published.
        self._published: Match | None = self.live.match
        self._events_sent = 0
        self.code.take_from(self.live.match, self.live.seating)
        self._unsubscribe = self.game.subscribe(lambda _: self.catch_up())
        self.change(lambda: None)
        self.store.watchers.add(self)

    @property
    def game(self) -> Game:
        return self.live.game

    def replace(self, live: LiveGame, switches: Switches | None = None) -> None:
        """Unless `switches` say otherwise, a match for several people starts covered."""

        def replace() -> None:
            is_open = self._asked.reveal and len(live.seating.people) < 2
            live.switches = switches or self._asked._replace(reveal=is_open)
            self.code.take_from(live.match, live.seating)
            unsubscribe = live.game.subscribe(lambda _: self.catch_up())
            old = self.game, self._unsubscribe
            self.live, self._unsubscribe, self.parked = live, unsubscribe, None
            self._leave(*old)
            _drivers[self.game] = self._token
            self.close_setup()

        self.locked(lambda: self.change(replace), also=live.game)

    def close_setup(self) -> None:
        self.in_setup, self.has_dealt = False, True

    def close(self) -> None:
        """Stop following the game and the store."""
        self._leave(self.game, self._unsubscribe)
        self.store.watchers.discard(self)

    def save(self) -> None:
        """Save what is new, and show whether the store took it."""
        self.live.save()
        self._amend(alerts(self))

    def refresh(self) -> None:
        """Show what the store has now. The revision stays, since a new one would void a click."""

        def refresh() -> None:
            fresh = snapshot_of(self, News(False, 0), 0)
            self._amend(fresh | {"events": self.snapshot["events"]})

        self.locked(refresh)

    def locked(self, work: Callable[[], Result], also: Game | None = None) -> Result:
        """Run `work` under the game's lock, and that of `also`. Hosts call from several threads."""
        while True:
            game = self.game
            # Always in the same order, or two tables that swap their games would deadlock.
            first, second = sorted([lock_of(game), lock_of(also or game)], key=id)
            with first, second:
                if game is self.game:
                    return work()

    def catch_up(self) -> None:
        """Show what was done to the game elsewhere. A click can come before the game tells us."""

        def follow() -> None:
            self.live.catch_up()
            self.close_setup()

        def catch_up() -> None:
            if self._is_changing:
                self.live.catch_up()
            elif self.game in in_rooms and not self.live.is_in_room:
                self._apply(lambda: self.replace(WatchedGame(self.game)), takes_over=False)
            elif self._published is not match_of(self.game):
                self._apply(follow, takes_over=False)
            elif self.live.is_renamed:
                self._apply(self.live.catch_up, takes_over=False)

        self.locked(catch_up)

    def change(self, work: Callable[[], Result]) -> Result:
        """Make one change. The bots then reply, and all of it is published as one snapshot."""

        def change() -> Result:
            self.catch_up()
            return work() if self._is_changing else self._apply(work, takes_over=True)

        return self.locked(change)

    def _apply(self, work: Callable[[], Result], *, takes_over: bool) -> Result:
        driver = _drivers.get(self.game, self._token)
        said, published = (self.live.error, self.live.notice), self._published
        try:
            self._is_changing, self._published = True, None
            self.live.error = self.live.notice = None
            _drivers[self.game] = self._token if takes_over else driver
            result = work()
            # Locked again, since a subscriber may have put another game on the table.
            self.locked(self._reply_and_publish)
            return result
        except BaseException as error:
            self._is_changing = False
            if isinstance(error, PresidentError) and self.live.error is None:
                # A refusal changes nothing.
                self.live.error, self.live.notice = said
                self._published, _drivers[self.game] = published, driver
            else:
                self.locked(self._pause_and_publish)
            raise

    def _reply_and_publish(self) -> None:
        if not self.in_setup and _drivers.setdefault(self.game, self._token) is self._token:
            self.live.run(self.autoplay, self.auto_pass)
        self._is_changing = False
        self._publish()

    def _pause_and_publish(self) -> None:
        self.live.catch_up()
        self.live.is_held = True
        self._publish()

    def _publish(self) -> None:
        live, news = self.live, self.live.take_news()
        live.screen.cover_for_next_person(live.shown, live.seating.people)
        if self.is_aided:
            live.journal.note_aid(live.match.round)
        if _SAVES_FIRST:
            live.save()
        self.snapshot = snapshot_of(self, news, self._events_sent) | {
            "revision": self.snapshot["revision"] + 1,
            "epoch": self.snapshot["epoch"] + news.jumped,
        }
        self._events_sent += len(self.snapshot["events"])
        self._published = live.followed
        self._tell_host()
        live.save()
        self._amend(alerts(self))

    def _tell_host(self) -> None:
        live = self.live
        try:
            self.on_change()
        except USER_ERRORS as error:
            live.error = describe_failure("An observer of the table", error)

    def _amend(self, fields: dict[str, Any]) -> None:
        if (amended := self.snapshot | fields) != self.snapshot:
            self.snapshot = amended
            with suppress(*USER_ERRORS):
                self.on_change()

    def _leave(self, game: Game, unsubscribe: Callable[[], None]) -> None:
        unsubscribe()
        if _drivers.get(game) is self._token:
            del _drivers[game]
