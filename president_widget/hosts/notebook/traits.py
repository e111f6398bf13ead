"""A table's traits. The controller holds their values, so that the two can never disagree."""

from __future__ import annotations

from collections.abc import Callable
from operator import attrgetter
from typing import Any

import traitlets

from ... import checks
from ...errors import PresidentError
from ...game.game import Game
from ...rules.rules import as_rules
from ...seating import Seating
from ...table.controller import Controller
from ...table.settings import checked_setting

_FURTHEST = 1_000_000_000


class Forwarded(traitlets.Any):
    """Without a way to `assign` it, it is read-only."""

    def __init__(
        self,
        help: str,
        read: Callable[[Controller], object],
        assign: Callable[[Controller, Any], None] | None = None,
    ) -> None:
        super().__init__(read_only=assign is None, help=help)
        self._read, self._assign = read, assign

    def get(self, obj: Any, cls: object = None) -> Any:
        return self._read(obj._controller)

    def __set__(self, obj: Any, value: object) -> None:
        if self._assign is None:
            raise traitlets.TraitError(f"A table's {self.name} is read-only. {self.help}")
        self._assign(obj._controller, value)

    def set(self, obj: Any, value: object) -> None:
        # After it has held notifications back, traitlets sets each value again.
        if value != self.get(obj):
            self.__set__(obj, value)


def setting(name: str, help: str) -> Forwarded:
    def assign(table: Controller, value: object) -> None:
        if checked_setting(name, value) != getattr(table, name):
            table.set(name, value)

    return Forwarded(help, attrgetter(name), assign)


def seed_of(table: Controller) -> int | None:
    """It gives every hand away, and a room's or a lesson's are not this table's to tell."""
    return None if table.live.is_in_room or table.live.guide else table.game.seed


def set_game(table: Controller, game: object) -> None:
    if not isinstance(game, Game):
        checks.refuse("game", "a Game", game)
    if game is not table.game:
        table.show(game)


def set_rules(table: Controller, rules: Any) -> None:
    table.deal_anew(as_rules(rules), table.game.seed)


def set_seed(table: Controller, seed: Any) -> None:
    table.deal_anew(table.game.rules, seed)


def set_seats(table: Controller, seats: Any) -> None:
    old = table.live.seating.players
    if seats is old:
        return
    if table.live.learner:
        raise PresidentError("A lesson seats its own players.")
    if (players := Seating.of(seats, None, len(old)).players) != old:
        table.seat(players)


def set_moment(table: Controller, value: object) -> None:
    """A slider may be longer than the match, so a moment past the end is the end."""
    moment = min(checks.whole("moment", value, 0, _FURTHEST), table.snapshot["length"])
    if moment != table.snapshot["at"]:
        table.seek(moment)


def set_viewer(table: Controller, value: object) -> None:
    seats = table.game.rules.players
    seat = None if value is None else checks.whole("viewer", value, 0, seats - 1)
    if seat != table.sight.seat:
        table.look_through(seat)
