"""The table as a Jupyter widget: traits and messages in front of the controller."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import TYPE_CHECKING, Any

import traitlets
from anywidget import AnyWidget
from IPython.display import publish_display_data

from ... import checks
from ...bots.hint import Hint
from ...engine.game import Game
from ...engine.moves import Move
from ...errors import PresidentError
from ...games.rules import Rules
from ...storage.sqlite import user_database
from ...storage.stats import Stats
from ...table.controller import PACE, Controller, checked_setting
from ...table.intents import SETTINGS
from ...table.seating import Seating, Seats
from .still import still_html

if TYPE_CHECKING:
    from ...lessons import Lesson, Progress

_STATIC = Path(__file__).parent.parent / "static"
_ASSIGNABLE = ("game", "seats", *SETTINGS)


class _Checked(traitlets.Any):
    """A trait whose every value goes through the table's own checks, None too."""

    allow_none = False


class Table(AnyWidget):
    """A live card table. `Table()` opens the start screen, with the options last used.

    Given a game, rules, a preset's name, a lesson or `seed=`, it opens straight on the cards.
    `seats` lists who plays: "human", a bot's name or a bot. One bot means that bot against a
    person at seat 0. `names` labels the seats. The other arguments are traits, like `game`
    and `seats`: a cell may assign them at any time.
    """

    # Text, because anywidget watches a path with a callback that keeps each table alive for ever.
    _esm = (_STATIC / "loader.js").read_text("utf-8")
    _bundle = traitlets.Unicode((_STATIC / "table.js").read_text("utf-8")).tag(sync=True)

    game: Game = _Checked(help="The game on the table. Changes to it show at once.")  # type: ignore[assignment]
    seats = _Checked(help='Who plays each seat: "human", the name of a bot, or a bot.')
    autoplay = _Checked(True, help="Whether bots move at once, or wait for a step.")
    auto_pass = _Checked(True, help="Whether to pass for a person who has no other move.")
    reveal = _Checked(False, help="Whether all hands are open.")
    pace = _Checked(PACE, help="Seconds per shown move.")
    state = traitlets.Any(read_only=True, help="What the page shows. Its keys may change.").tag(
        sync=True
    )

    def __init__(
        self,
        game: Game | Rules | Lesson | str | None = None,
        *,
        seats: Seats = None,
        names: Sequence[str] | None = None,
        seed: int | None = None,
        autoplay: bool = True,
        auto_pass: bool | None = None,
        reveal: bool = False,
        pace: float = PACE,
    ) -> None:
        self._controller = Controller(
            game,
            seats=seats,
            names=names,
            seed=seed,
            store=user_database(),
            autoplay=autoplay,
            auto_pass=auto_pass,
            reveal=reveal,
            pace=pace,
        )
        # Before the widget opens, so that its first message carries the snapshot.
        self._mirror()
        super().__init__()
        self._controller.on_change = self._mirror
        self.on_msg(lambda _widget, intent, _buffers: self.send(self._controller.handle(intent)))

    @property
    def stats(self) -> Stats:
        """The saved statistics: `matches_won`, `rounds_played`, `times_president`, `reset()`."""
        return Stats(self._controller.store)

    @property
    def lesson(self) -> Lesson | None:
        """The lesson on the table, if there is one."""
        learner = self._controller.live.learner
        return learner.session.lesson if learner else None

    @property
    def progress(self) -> Progress | None:
        """With a lesson on the table, the learner's solved steps and attempts, in all lessons."""
        learner = self._controller.live.learner
        return learner.session.progress if learner else None

    def step(self) -> Move | None:
        """Let the bot in turn move, and return its move. With no bot in turn, return None."""
        return self._controller.step()

    def undo(self) -> None:
        """Go back to a person's last real choice. Among bots alone, take back one move."""
        self._controller.undo()

    def hint(self) -> Hint:
        """A `move` for the seat in turn and its `reason`, from what that seat may know."""
        return self._controller.hint()

    def reset_progress(self) -> None:
        """Forget the `progress` saved on this computer, in all lessons, and go back to step 1."""
        self._controller.reset_progress()

    def close(self) -> None:
        """Take the table off the page, and stop following its game."""
        # This also runs for a table whose arguments were refused.
        if controller := vars(self).get("_controller"):
            controller.close()
            self.layout.close()
        super().close()

    def __setattr__(self, name: str, value: object) -> None:
        # Under the lock, or a click on another thread could write the old value back.
        with self._controller.locked() if name in _ASSIGNABLE else nullcontext():
            super().__setattr__(name, value)

    @traitlets.validate(*_ASSIGNABLE)
    def _check(self, proposal: Any) -> object:
        name, value = proposal.trait.name, proposal.value
        if value is self._shown()[name]:
            return value
        if name == "seats":
            if self._controller.live.learner:
                raise PresidentError("A lesson seats its own players.")
            return Seating.of(value, None, self._controller.game.rules.players).players
        if name == "game" and not isinstance(value, Game):
            checks.refuse(name, "a Game", value)
        return value if name == "game" else checked_setting(name, value)

    @traitlets.observe(*_ASSIGNABLE)
    def _pass_on(self, change: Any) -> None:
        if change.new == self._shown()[change.name]:
            return
        if change.name == "game":
            self._controller.show(change.new)
        elif change.name == "seats":
            self._controller.seat(change.new)
        else:
            self._controller.set(change.name, change.new)

    def _shown(self) -> dict[str, object]:
        controller = self._controller
        return {
            "game": controller.game,
            "seats": controller.live.seating.players,
            **{name: getattr(controller, name) for name in SETTINGS},
            "state": controller.snapshot,
        }

    def _mirror(self) -> None:
        # Held, so that every trait is set and the snapshot sent before an observer can raise.
        with self.hold_trait_notifications():
            for name, value in reversed(self._shown().items()):
                self.set_trait(name, value)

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
        from ...engine.scene import match_svg

        bundle = super()._repr_mimebundle_(**kwargs)
        if bundle:
            # For readers of a saved notebook, where no kernel runs.
            sight, viewer = self._controller.sight, self.state["viewer"]
            shown = [seat for seat in range(len(self.seats)) if sight.sees(seat)]
            picture = match_svg(sight.match, shown, bottom=viewer, names=sight.seating.names)
            bundle[0]["image/svg+xml"] = picture
        return bundle
