"""Make every change to a table, and publish a snapshot for the page after each.

A keyboard interrupt may come at any line. So locks are taken by plain `with` statements, never
inside a generator, and whatever an interrupt leaves undone is finished by the next `catch_up`.
"""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from operator import itemgetter
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakKeyDictionary

from .. import checks
from ..bots.hint import Hint
from ..errors import IllegalMove, PresidentError
from ..game.display import Hand
from ..game.game import Game, lock_of, match_of
from ..game.match import Match
from ..game.moves import Move
from ..game.position import Cards
from ..game.secrets import open_moves
from ..rules.rules import Rules
from ..seating import Seating, Seats
from ..storage import preferences
from ..storage.store import MemoryStore, Store
from .arguments import at_written_hand, first_live_game, live_game
from .failures import USER_ERRORS, describe_failure
from .live_game import LiveGame, News
from .options import DealOptions
from .played_game import SavedGame
from .settings import PACE, Switches, checked_setting, last_pace
from .state import TableState
from .watching import WatchedGame, in_rooms
from .whole_snapshot import alerts, snapshot_of

if TYPE_CHECKING:
    from ..lessons import Lesson

Result = TypeVar("Result")

# Nobody should wait for the disk to see a move. But in a browser the kernel ends with the page, so
# there a move must be saved before it shows.
_SAVES_FIRST = sys.platform == "emscripten"
# Of several tables that show one game, the one last made or used plays the bots.
_drivers: WeakKeyDictionary[Game, object] = WeakKeyDictionary()


class Controller(TableState):
    """A host sets `on_change`, which is called for each new `snapshot`."""

    def __init__(
        self,
        subject: Game | Rules | Lesson | LiveGame | str | None = None,
        *,
        seats: Seats = None,
        names: object = None,
        seed: int | None = None,
        store: Store | None = None,
        autoplay: bool = True,
        auto_pass: bool | None = None,
        reveal: bool = False,
        show_played: bool = False,
        pace: float | None = None,
        hears_picks: bool = False,
    ) -> None:
        store, in_setup = store or MemoryStore(), subject is None and seed is None
        usual = DealOptions.last_used(store) if in_setup else DealOptions.default()
        if pace is None:
            pace = last_pace(store) if in_setup else PACE
        # As a cell asked for them. What is switched on the page holds for one match alone.
        self._asked = Switches(
            checked_setting("reveal", reveal),
            checked_setting("autoplay", autoplay),
            checked_setting("show_played", show_played),
        )
        super().__init__(
            live=first_live_game(subject, seats, names, seed, usual, store),
            store=store,
            auto_pass=checked_setting(
                "auto_pass", usual.auto_pass if auto_pass is None else auto_pass
            ),
            pace=checked_setting("pace", pace),
            in_setup=in_setup,
            has_dealt=not in_setup,
            hears_picks=hears_picks,
        )
        self.live.switches = self._asked
        self.on_change: Callable[[], object] = lambda: None
        self.snapshot: dict[str, Any] = {"revision": 0, "epoch": 0}
        self._token = object()
        self._is_changing = False
        # The moment that `snapshot` shows, or None while a change is yet to be published.
        self._published: Match | None = self.live.match
        self._events_sent = 0
        # The cards that the page has picked, and the choice for which it picked them.
        self._picked: tuple[object, Hand] = None, Hand()
        self.code.take_from(self.live.match, self.live.seating)
        self._unsubscribe = self.game.subscribe(lambda _: self.catch_up())
        self.change(lambda: None)
        store.watchers.add(self)

    @property
    def game(self) -> Game:
        return self.live.game

    @property
    def picked(self) -> Hand:
        choice, cards = self._picked
        return cards if choice == self._open_choice else Hand()

    @property
    def _open_choice(self) -> object:
        """Equal for as long as the viewer faces the same choice."""
        return self.snapshot["choice"] and itemgetter("epoch", "at", "phase", "viewer")(
            self.snapshot
        )

    def pick(self, cards: Cards) -> None:
        """Tell the observers which cards the page has picked. The snapshot stays as it is."""
        self._picked = self._open_choice, Hand(cards)
        self._tell_host()
        self._amend(alerts(self))

    def seek(self, moves: object, line: object = None, *, before_deal: bool = False) -> None:
        """Look at a moment of the timeline, or of a `line` that was left."""

        def seek() -> None:
            self._require_cards("timeline")
            timeline = self.live.timeline
            left = None if line is None else checks.whole("line", line, 0, len(timeline.left) - 1)
            end = timeline.end if left is None else timeline.left[left]
            at = checks.whole("at", moves, 0, open_moves(end))
            self.live.look_at(timeline.seek(at, left, self.sight.owner, before_deal=before_deal))

        self.change(seek)

    def look_through(self, seat: int | None) -> None:
        """Show the table as one seat sees it or, with None, as it usually shows."""

        def look() -> None:
            self._require_cards("viewer to choose")
            self.live.look_through(seat)

        self.change(look)

    def _require_cards(self, what: str) -> None:
        if self.in_setup or self.live.guide:
            raise IllegalMove(
                f"{'The start screen' if self.in_setup else 'A lesson'} has no {what}."
            )

    def step(self) -> Move | None:
        def step() -> Move | None:
            self.close_setup()
            return self.live.step_on()

        return self.change(step)

    def undo(self) -> None:
        def undo() -> None:
            self.live.undo()
            self.close_setup()

        self.change(undo)

    def hint(self) -> Hint:
        def hint() -> Hint:
            advice = self.live.hint(self.sight.open_hands)
            self.note_aid()
            return advice

        return self.locked(hint)

    def note_aid(self, number: int | None = None) -> None:
        """Take note of a hint or a look at hidden cards, by default in the round that shows."""
        self.live.journal.note_aid(number or self.live.match.round)
        self.save()

    def set(self, name: str, value: object, *, on_page: bool = False) -> None:
        """Change one of the `SETTINGS`."""

        def assign() -> None:
            live, checked = self.live, checked_setting(name, value)
            if on_page:
                preferences.keep_setting(self.store, name, checked)
            if name not in Switches._fields:
                setattr(self, name, checked)
                return
            live.switches = live.switches._replace(**{name: checked})
            if not (on_page or self.parked) or checked == getattr(Switches(), name):
                self._asked = self._asked._replace(**{name: checked})
            if name == "autoplay":
                live.is_held = False

        self.change(assign)

    def seat(self, seats: Seats) -> None:
        self.change(lambda: self.live.reseat(seats))

    def show(self, game: Game) -> None:
        """Put another game on the table."""

        def show() -> None:
            old = self.live.own_seating or DealOptions.default().seating
            seats = old.rearranged(game.rules.players, len(old.people))
            self.replace(live_game(game, at_written_hand(seats, game), self.store), self._asked)

        self.locked(show, also=game)

    def deal(self, rules: Rules, seating: Seating) -> None:
        """Start a match that a person asked for, which is saved from its deal on."""
        live = SavedGame(Game(rules), seating, self.store)
        live.journal.is_chosen = True
        self.replace(live)

    def deal_anew(self, rules: Rules, seed: int | None) -> None:
        """Start a match that a cell asked for, with the same players."""

        def deal() -> None:
            old = self.live
            if old.guide or old.is_in_room:
                raise PresidentError(
                    f"{'A room' if old.is_in_room else 'A lesson'} deals its own cards. "
                    "To leave it, assign table.game."
                )
            seating = old.seating.rearranged(rules.players, len(old.seating.people))
            live = SavedGame(Game(rules, seed), seating, self.store)
            live.eyes = old.eyes if old.eyes in range(rules.players) else None
            self.replace(live)

        self.locked(deal)

    def supply(self, code: Iterable[object]) -> None:
        """Take a user's bots and rules, for the stored matches that name them."""
        self.change(lambda: self.code.supply(code))

    def reset_progress(self) -> None:
        self.locked(lambda: self.replace(self.live.without_progress()))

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

    def store_recovered(self) -> None:
        self.refresh()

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
