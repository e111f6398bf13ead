"""The table without a page: it takes changes from people and cells, and makes the snapshot."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from numbers import Real
from typing import TYPE_CHECKING, Any
from weakref import WeakKeyDictionary

from .. import checks
from ..bots.hint import Hint
from ..engine.game import Game, lock_of
from ..engine.moves import Move
from ..errors import PresidentError
from ..games.rules import Rules
from ..storage.conduct import Conduct
from ..storage.store import MemoryStore, Store
from . import autosave, intents, screens
from .arguments import first_live_game
from .live_game import LiveGame
from .options import Options
from .seating import Seating, Seats
from .snapshot import Sight
from .timeline import undone

if TYPE_CHECKING:
    from ..lessons import Lesson

PACE = 0.8
MAX_PACE = 60

# Of several tables that show one game, the one last made or used plays the bots.
_drivers: WeakKeyDictionary[Game, object] = WeakKeyDictionary()


class Controller:
    """`handle` answers a page's intents, and `on_change` is called for each new `snapshot`."""

    def __init__(
        self,
        subject: Game | Rules | Lesson | str | None = None,
        *,
        seats: Seats = None,
        names: object = None,
        seed: int | None = None,
        store: Store | None = None,
        autoplay: bool = True,
        auto_pass: bool | None = None,
        reveal: bool = False,
        pace: float = PACE,
    ) -> None:
        self.store = store or MemoryStore()
        self.on_change: Callable[[], object] = lambda: None
        self.in_setup = subject is None and seed is None
        # Whether the start screen has a match behind it to go back to.
        self.has_dealt = not self.in_setup
        usual = autosave.last_options(self.store) if self.in_setup else Options.default()
        self.autoplay = checks.switch("autoplay", autoplay)
        self.auto_pass = checks.switch(
            "auto_pass", usual.auto_pass if auto_pass is None else auto_pass
        )
        self.reveal = checks.switch("reveal", reveal)
        self.pace = checked_setting("pace", pace)
        self.snapshot: dict[str, Any] = {"revision": 0, "epoch": 0}
        self._token = object()
        self._is_changing = False
        self._events_sent = 0
        self.live: LiveGame = first_live_game(subject, seats, names, seed, usual, self.store)
        self._unsubscribe = self.game.subscribe(lambda _: self.catch_up())
        with self.changing():
            pass

    @property
    def game(self) -> Game:
        return self.live.game

    @property
    def options(self) -> Options:
        # This round's rules: the next round's may be those that ended an endless match.
        return Options(self.live.match.rules, self.live.seating, self.auto_pass)

    @property
    def sight(self) -> Sight:
        live = self.live
        people, turn = live.seating.people, live.match.position.turn
        seat = people[0] if len(people) == 1 else live.uncovered
        if turn in people and turn != seat:
            seat = turn if self.reveal else None
        if self.in_setup:
            return Sight(live.match, live.seating, None)
        is_open = bool(live.learner and live.learner.session.open_hands)
        return Sight(live.match, live.seating, seat, self.reveal or is_open)

    def handle(self, intent: object) -> dict[str, Any]:
        """Carry out a message from the page, and return the reply."""
        return intents.handle(self, intent)

    def step(self) -> Move | None:
        with self.changing():
            self.close_setup()
            self.live.is_held = False
            return self.live.step()

    def undo(self) -> None:
        with self.changing():
            live = self.live
            match = undone(live.match, live.seating.people)
            self.close_setup()
            live.conduct.note_aid(live.match.round)
            live.go_to(match, jump=True)

    def hint(self) -> Hint:
        with self.locked():
            hint = self.live.hint()
            self.note_aid()
            return hint

    def reset_progress(self) -> None:
        with self.changing():
            self.replace(self.live.afresh())

    def catch_up(self) -> None:
        """Show what was done to the game elsewhere. A click can come before the game tells us."""
        with self.locked():
            if self.live.catch_up():
                with self.changing(takes_over=False):
                    self.close_setup()

    def note_aid(self) -> None:
        self.live.note_aid()
        self.live.remember()

    def set(self, name: str, value: object) -> None:
        """Change "autoplay", "auto_pass", "reveal" or "pace"."""
        with self.changing():
            setattr(self, name, checked_setting(name, value))
            if name == "autoplay":
                self.live.is_held = False

    def seat(self, seats: Seats) -> None:
        with self.changing():
            old = self.live.seating
            self.live.reseat(Seating.of(seats, old.given_names, len(old.players)))

    def show(
        self, game: Game, seating: Seating | None = None, conduct: Conduct | None = None
    ) -> None:
        """Put another game on the table."""
        with self.changing(), lock_of(game):
            old = Options.default().seating if self.live.learner else self.live.seating
            seating = seating or old.rearranged(game.rules.players, len(old.people))
            self.replace(LiveGame(game, seating, self.store, conduct))

    def replace(self, live: LiveGame) -> None:
        with self.changing():
            self.close()
            self.live = live
            self._unsubscribe = self.game.subscribe(lambda _: self.catch_up())
            _drivers[self.game] = self._token
            self.close_setup()

    def close_setup(self) -> None:
        self.in_setup, self.has_dealt = False, True

    def close(self) -> None:
        """Stop following the game."""
        self._unsubscribe()
        if _drivers.get(self.game) is self._token:
            del _drivers[self.game]

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Hold the game's lock: a page's messages may come on another thread than a cell's code."""
        while True:
            game = self.game
            with lock_of(game):
                if game is self.game:
                    yield
                    return

    @contextmanager
    def changing(self, *, takes_over: bool = True) -> Iterator[None]:
        """Make one change. The bots then reply, and the page is told of it all at once."""
        with self.locked():
            if self._is_changing:
                yield
                return
            self.catch_up()
            driver = _drivers.get(self.game, self._token)
            _drivers[self.game] = self._token if takes_over else driver
            self._is_changing, is_refused = True, False
            old_error, self.live.error = self.live.error, None
            try:
                yield
                with self.locked():
                    self._let_bots_reply()
            except PresidentError:
                is_refused = self.live.error is None
                raise
            finally:
                # Again, since the change may have put another game on the table.
                with self.locked():
                    self._is_changing = False
                    if is_refused:
                        self.live.error, _drivers[self.game] = old_error, driver
                    else:
                        self._publish()

    def _let_bots_reply(self) -> None:
        if not self.in_setup and _drivers.setdefault(self.game, self._token) is self._token:
            self.live.run(self.autoplay, self.auto_pass)

    def _publish(self) -> None:
        live, news = self.live, self.live.take_news()
        live.cover_for_next_person()
        if self.reveal:
            live.note_aid()
        self.snapshot = screens.snapshot(self, news, self._events_sent) | {
            "revision": self.snapshot["revision"] + 1,
            "epoch": self.snapshot["epoch"] + news.jumped,
        }
        self._events_sent += len(self.snapshot["events"])
        try:
            self.on_change()
        except Exception as error:
            live.fail("An observer of the table", error)
            self.snapshot = self.snapshot | {"error": live.error}
            with suppress(Exception):
                self.on_change()
        finally:
            # Last, so that the page does not wait for the disk.
            live.remember()


def checked_setting(name: str, value: object) -> Any:
    if name != "pace":
        return checks.switch(name, value)
    if not isinstance(value, Real) or value < 0 or not value <= MAX_PACE:
        checks.refuse(name, f"a number of seconds from 0 to {MAX_PACE}", value)
    return float(value)
