"""All of a room's tables, and who is let in to what. It knows no sockets."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from secrets import compare_digest
from typing import TYPE_CHECKING, NamedTuple

from ... import checks
from ...engine.game import Game
from ...errors import PresidentError
from ...games.nearest import game_name
from ...table.seating import DEFAULT_BOT, Player
from .address import Address
from .plan import Plan
from .tables.seats import (
    NO_SUCH_LINK,
    OPENED_ELSEWHERE,
    Device,
    Role,
    Seat,
    checked_name,
    new_token,
)
from .tables.table import RoomTable

if TYPE_CHECKING:
    from .protocol import HostsPart, Overview

DEVICES_PER_SEAT = 4
MAX_ONLOOKERS = 500
_TRY_AGAIN_LATER = 1013
_OVERVIEW_DELAY = 0.05


class Tokens(NamedTuple):
    join: str
    watch: str
    host: str
    # The seeds come from this. It opens nothing.
    secret: str


class Hall:
    def __init__(
        self, plan: Plan, address: Address, tokens: Tokens, tables: list[RoomTable]
    ) -> None:
        self.plan, self.address, self.tokens, self.tables = plan, address, tokens, tables
        self.on_change: Callable[[], object] = lambda: None
        # Why the room cannot be saved.
        self.problem: str | None = None
        self.devices: set[Device] = set()
        self._telling: asyncio.TimerHandle | None = None
        self._told: list[object] = [None] * len(tables)
        for index, table in enumerate(tables):
            table.on_change = partial(self._table_changed, index)

    async def admit(self, device: Device, token: object) -> bool:
        found = self._opened_by(token)
        if found is None:
            device.close(
                NO_SUCH_LINK, "This link does not open the room. Ask the host for a new one."
            )
            return False
        device.role, device.table, device.seat = found
        is_onlooker = device.role in ("guest", "watcher")
        if is_onlooker and sum(other.seat is None for other in self.devices) >= MAX_ONLOOKERS:
            device.close(_TRY_AGAIN_LATER, "The room is full.")
            return False
        self.devices.add(device)
        await self._show_table(device)
        return True

    async def leave(self, device: Device) -> None:
        if device in self.devices:
            table = self.tables[device.table]
            self.devices.remove(device)
            table.remove(device)
            await table.run(lambda: None)

    async def join(self, device: Device, name: object, place: tuple[int, int] | None) -> str:
        """Seat a guest, and return the token with which they come back."""
        name = checked_name(name)
        free = [
            (index, number)
            for index, table in enumerate(self.tables)
            for number, seat in enumerate(table.seats)
            if seat.is_free and place in (None, (index, number))
        ]
        if not free:
            raise PresidentError("That seat is taken." if place else "Every seat is taken.")
        # The host may have put their name on a seat.
        index, number = min(free, key=lambda at: not self.tables[at[0]].seats[at[1]].is_for(name))
        seat = self.tables[index].seats[number]
        self._check_unused(name, self.tables[index], seat)
        device.role, device.table, device.seat = "player", index, number
        seat.name, seat.guest_token = name, (token := new_token())
        await self._show_table(device)
        return token

    async def rename(self, table: RoomTable, seat: Seat, name: object) -> None:
        name = checked_name(name)
        self._check_unused(name, table, seat)
        await table.run(lambda: setattr(seat, "name", name))

    async def watch(self, device: Device, index: int) -> None:
        self.tables[device.table].remove(device)
        device.table = index
        await self._show_table(device)

    async def start(self) -> None:
        """Start the tables that have people or, if none has, all. Those that are paused go on."""
        in_use = [t for t in self.tables if t.has_started or any(s.is_taken for s in t.seats)]
        for table in in_use or self.tables:
            await table.run(table.start)

    async def go_on(self, table: RoomTable) -> None:
        """Whatever a table is waiting for: its start, a pause's end, a round or a new match."""

        def go_on() -> None:
            table.controller.catch_up()
            match = table.controller.live.match
            if not table.has_started or not match.position.standing:
                table.start()
            elif not match.winners:
                table.controller.next_round()
            else:
                seed = self.plan.seed_for(
                    self.tokens.secret, self.tables.index(table), table.match + 1
                )
                table.play_again(Game(match.rules, seed))

        await table.run(go_on)

    async def hand_over(self, table: RoomTable, seat: Seat, bot: Player | None) -> None:
        """Let a bot play a seat or, with None, its person again."""
        if bot is None and seat.link_token is None:
            raise PresidentError("That seat is a bot's own, and has no person to go back to.")
        await table.run(lambda: setattr(seat, "bot", bot))

    async def free(self, table: RoomTable, number: int, *, renews_link: bool) -> None:
        """Take a seat from whoever has it."""
        old = table.seats[number]
        if old.link_token is None:
            raise PresidentError("That seat is a bot's own.")

        def free() -> None:
            link_token = new_token() if renews_link else old.link_token
            table.seats[number] = Seat(link_token, bot=DEFAULT_BOT if table.has_started else None)
            for device in [device for device in table.devices if device.seat == number]:
                self._turn_out(device, NO_SUCH_LINK, "This seat has been given up.")

        await table.run(free)

    def table_at(self, index: object) -> RoomTable:
        return self.tables[checks.whole("table", index, 0, len(self.tables) - 1)]

    def seat_number(self, seat: object) -> int:
        return checks.whole("seat", seat, 0, self.plan.rules.players - 1)

    def tell_soon(self) -> None:
        if not self._telling:
            self._telling = asyncio.get_running_loop().call_later(_OVERVIEW_DELAY, self._tell_all)

    def _opened_by(self, token: object) -> tuple[Role, int, int | None] | None:
        if not isinstance(token, str) or not token.isascii():
            return None
        doors: list[tuple[str | None, tuple[Role, int, int | None]]] = [
            (self.tokens.join, ("guest", 0, None)),
            (self.tokens.watch, ("watcher", 0, None)),
            (self.tokens.host, ("host", 0, None)),
        ]
        for index, table in enumerate(self.tables):
            for number, seat in enumerate(table.seats):
                doors += [
                    (t, ("player", index, number)) for t in (seat.link_token, seat.guest_token)
                ]
        return next((door for key, door in doors if key and compare_digest(key, token)), None)

    def _check_unused(self, name: str, table: RoomTable, own: Seat) -> None:
        people = [seat for other in self.tables for seat in other.seats if seat.is_taken]
        if any(seat is not own and seat.is_for(name) for seat in [*people, *table.seats]):
            raise PresidentError(f"Somebody here is called {name} already. Pick another name.")

    async def _show_table(self, device: Device) -> None:
        table = self.tables[device.table]
        # Before any wait for the lock, so that two guests cannot take one seat.
        if device.seat is not None:
            table.seats[device.seat].take()
            alike = [other for other in table.devices if other.seat == device.seat]
            if len(alike) >= DEVICES_PER_SEAT:
                self._turn_out(alike[0], OPENED_ELSEWHERE, "This seat is open on other devices.")
        self._tell(device)
        if device.role != "guest":
            table.add(device)
            await table.run(lambda: None)

    def _turn_out(self, device: Device, code: int, reason: str) -> None:
        self.devices.discard(device)
        self.tables[device.table].remove(device)
        device.close(code, reason)

    def _table_changed(self, index: int) -> None:
        self.on_change()
        table = self.tables[index]
        if self._told[index] != (news := (table.summary, table.controller.live.error)):
            self._told[index] = news
            self.tell_soon()

    def _tell_all(self) -> None:
        self._telling = None
        for device in list(self.devices):
            # Once they play, the snapshots tell them all.
            if device.role != "player" or not self.tables[device.table].has_started:
                self._tell(device)

    def _tell(self, device: Device) -> None:
        overview: Overview = {
            "role": device.role,
            "game": game_name(self.tables[device.table].controller.live.match.rules),
            "tables": [table.summary for table in self.tables],
            "table": device.table,
            "seat": device.seat,
        }
        if device.role == "host":
            overview["host"] = self._hosts_part()
        if overview != device.told:
            device.told = overview
            device.send(room=overview)

    def _hosts_part(self) -> HostsPart:
        errors = [
            f"Table {number}: {error}" if len(self.tables) > 1 else error
            for number, table in enumerate(self.tables, 1)
            if (error := table.controller.live.error)
        ]
        return {
            "join": self.address.invitation(self.tokens.join),
            "watch_link": self.address.link(self.tokens.watch),
            "reach": self.address.reach,
            "is_local": self.address.is_local,
            "problems": [*errors, *filter(None, [self.problem])],
        }
