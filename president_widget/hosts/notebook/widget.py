"""The table as a Jupyter widget: traits and messages in front of the controller."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING, Any
from weakref import WeakSet

import traitlets
from anywidget import AnyWidget
from IPython.display import publish_display_data
from traitlets.utils.bunch import Bunch

from ... import checks
from ...bots.hint import Hint
from ...errors import PresidentError
from ...game.game import Game
from ...game.moves import Move
from ...game.view import Bot
from ...rules.hooks import HouseRule
from ...rules.rules import Rules
from ...seating import Seating, Seats
from ...storage.matches.finished import History
from ...storage.stats import Stats
from ...table.controller import Controller
from ...table.intents import handle
from ...table.settings import PACE, SETTINGS, checked_setting
from .lite import kernel_store
from .still import still_html

if TYPE_CHECKING:
    from ...lessons import Lesson, Progress

_STATIC = Path(__file__).parent.parent / "static"
_TRAITS = ("state", "game", "seats", *SETTINGS)

_open_tables: WeakSet[Controller] = WeakSet()


def _reopen_lesson(table: Controller) -> None:
    # Not at the top, since a table without a lesson never needs the lessons' code.
    from ...table.live_lesson import LiveLesson

    if isinstance(table.live, LiveLesson):
        table.replace(table.live.reopened())


class _Forwarded(traitlets.Any):
    """A trait whose value the controller holds, so that the two can never disagree."""

    def get(self, obj: Any, cls: object = None) -> Any:
        return obj._values()[self.name]

    def set(self, obj: Any, value: object) -> None:
        obj._assign(self.name, value)


class Table(AnyWidget):
    """A live card table. `Table()` opens the start screen, with the options last used.

    Given a game, rules, a preset's name, a lesson or `seed=`, it opens straight on the cards.
    `seats` lists who plays: "human", a bot's name or a bot. One bot means that bot against a
    person at seat 0. `names` labels the seats. The other arguments are traits, like `game`
    and `seats`: a cell may assign them at any time. `rules=` is another name for the first.
    """

    # Text, because anywidget watches a path with a callback that keeps each table alive for ever.
    _esm = (_STATIC / "loader.js").read_text("utf-8")
    _bundle = traitlets.Unicode((_STATIC / "table.js").read_text("utf-8")).tag(sync=True)

    game: Game = _Forwarded(help="The game on the table. Changes to it show at once.")  # type: ignore[assignment]
    seats = _Forwarded(help='Who plays each seat: "human", the name of a bot, or a bot.')
    autoplay = _Forwarded(True, help="Whether bots move at once, or wait for a step.")
    auto_pass = _Forwarded(True, help="Whether to pass for a person who has no other move.")
    reveal = _Forwarded(False, help="Whether all hands are open.")
    show_played = _Forwarded(False, help="Whether the felt lists the cards played this round.")
    pace = _Forwarded(PACE, help="Seconds per shown move.")
    state = _Forwarded(read_only=True, help="What the page shows. Its keys may change.").tag(
        sync=True
    )

    def __init__(
        self,
        game: Game | Rules | Lesson | str | None = None,
        *,
        rules: Rules | str | None = None,
        seats: Seats = None,
        names: Sequence[str] | None = None,
        seed: int | None = None,
        autoplay: bool = True,
        auto_pass: bool | None = None,
        reveal: bool = False,
        show_played: bool = False,
        pace: float | None = None,
    ) -> None:
        if game is not None and rules is not None:
            raise PresidentError("Give a table either a game or rules, not both.")
        self._controller = Controller(
            game if rules is None else rules,
            seats=seats,
            names=names,
            seed=seed,
            store=kernel_store(),
            autoplay=autoplay,
            auto_pass=auto_pass,
            reveal=reveal,
            show_played=show_played,
            pace=pace,
        )
        self._announced = self._values()
        super().__init__()
        self._controller.on_change = self._announce
        _open_tables.add(self._controller)
        self.on_msg(lambda _widget, intent, _buffers: self._answer(intent))

    @property
    def stats(self) -> Stats:
        """The saved statistics: `matches_won`, `rounds_played`, `times_president`, `reset()`."""
        return Stats(self._controller.store)

    @property
    def history(self) -> History:
        """The finished matches on this computer, as games and as a frame, and your ratings."""
        return History(self._controller.store, self._controller.code)

    @property
    def lesson(self) -> Lesson | None:
        """The lesson on the table, if there is one."""
        learner = self._controller.live.learner
        return learner.session.lesson if learner else None

    @property
    def progress(self) -> Progress | None:
        """With a lesson on the table, the learner's solved steps and attempts, in all lessons."""
        learner = self._controller.live.learner
        return self._controller.locked(learner.progress) if learner else None

    def step(self) -> Move | None:
        """Let the bot in turn move, and return its move. With no bot in turn, return None."""
        return self._controller.step()

    def undo(self) -> None:
        """Go back to a person's last real choice. Among bots alone, take back one move."""
        self._controller.undo()

    def hint(self) -> Hint:
        """A `move` for the seat in turn and its `reason`, from what that seat may know."""
        return self._controller.hint()

    def supply(self, *code: Bot | HouseRule) -> None:
        """Give this table the bots and rules of your own that stored matches need, to open them."""
        self._controller.supply(code)

    def reset_progress(self) -> None:
        """Forget the `progress` saved on this computer, in all lessons, and go back to step 1."""
        self._controller.reset_progress()
        for other in list(_open_tables):
            if other is not self._controller and other.store is self._controller.store:
                _reopen_lesson(other)

    def close(self) -> None:
        """Take the table off the page, and stop following its game."""
        # This also runs for a table whose arguments were refused.
        if controller := vars(self).get("_controller"):
            _open_tables.discard(controller)
            controller.close()
            self.layout.close()
        super().close()
        # ipywidgets 7 hides this method of a closed widget, which ours needs to say so.
        self.__dict__.pop("_ipython_display_", None)

    def _answer(self, intent: object) -> None:
        self.send(handle(self._controller, intent))

    def _values(self) -> dict[str, Any]:
        controller = self._controller
        return {
            "state": controller.snapshot,
            "game": controller.game,
            "seats": controller.live.seating.players,
            **{name: getattr(controller, name) for name in SETTINGS},
        }

    def _assign(self, name: str, value: Any) -> None:
        controller, old = self._controller, self._values()[name]
        if value is old or name == "state":
            return
        if name == "game":
            if not isinstance(value, Game):
                checks.refuse(name, "a Game", value)
            controller.show(value)
        elif name == "seats":
            if controller.live.learner:
                raise PresidentError("A lesson seats its own players.")
            if (players := Seating.of(value, None, len(old)).players) != old:
                controller.seat(players)
        elif checked_setting(name, value) != old:
            controller.set(name, value)

    def _announce(self) -> None:
        """Tell the page and the observers of each trait that has changed, even if one raises."""
        with ExitStack() as stack:
            for name in reversed(_TRAITS):
                stack.callback(self._announce_trait, name)

    def _announce_trait(self, name: str) -> None:
        old, new = self._announced[name], self._values()[name]
        if new != old:
            self._announced[name] = new
            self.notify_change(Bunch(name=name, old=old, new=new, owner=self, type="change"))

    def __repr__(self) -> str:
        return f"<President table: {self.state['heading']}>"

    def set_state(self, sync_data: dict[str, Any]) -> None:
        # Only Python writes the snapshot.
        super().set_state({name: value for name, value in sync_data.items() if name != "state"})

    def _ipython_display_(self) -> None:
        if self.comm is None:
            publish_display_data({"text/plain": "<President table: closed>"})
        elif bundle := self._repr_mimebundle_():
            publish_display_data(*bundle)
            publish_display_data({"text/html": still_html(bundle[0]["image/svg+xml"])})

    def _repr_mimebundle_(self, **kwargs: Any) -> tuple[dict[str, Any], dict[str, Any]] | None:
        from ...game.scene import match_svg

        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            # For readers of a saved notebook, where no kernel runs.
            sight, viewer = self._controller.sight, self.state["viewer"]
            shown = [seat for seat in range(len(self.seats)) if sight.sees(seat)]
            picture = match_svg(sight.match, shown, bottom=viewer, names=sight.seating.names)
            bundle[0]["image/svg+xml"] = picture
        return bundle
