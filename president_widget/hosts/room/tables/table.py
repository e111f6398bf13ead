"""One of a room's tables: its seats, its game, and the devices that show it."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress
from threading import get_ident
from typing import TYPE_CHECKING, TypeVar

from ....bots.roster import NICKNAMES
from ....engine.game import Game, lock_of
from ....errors import PresidentError
from ....table.failures import describe_failure
from ....table.remote import RemoteTable, Viewer
from ....table.seating import DEFAULT_BOT, HUMAN, Seating
from ....table.snapshot import heading
from ..plan import Plan
from .pacer import Pacer
from .seats import Device, Seat, as_text

if TYPE_CHECKING:
    from ..protocol import SeatSummary, TableSummary

Result = TypeVar("Result")


class RoomTable:
    """It lives in the server's thread. Every change goes through `run`."""

    def __init__(
        self, plan: Plan, seats: list[Seat], game: Game, match: int, has_started: bool
    ) -> None:
        self.seats, self.match, self.has_started = seats, match, has_started
        self.devices: list[Device] = []
        self.on_change: Callable[[], object] = lambda: None
        # The viewers that wait for a hint. Each gets one at a time.
        self.thinking: set[Viewer] = set()
        self._plan, self._loop, self._thread = plan, asyncio.get_running_loop(), get_ident()
        self._catching_up: asyncio.Task[None] | None = None
        self._is_running = self._is_closed = False
        self.viewers = {seat: Viewer(seat) for seat in (None, *range(len(seats)))}
        self._newcomers: set[Device] = set()
        self._put(game)
        self.summary = self._summary()

    @property
    def game(self) -> Game:
        return self.controller.game

    async def run(self, work: Callable[[], Result]) -> Result:
        """Do some work under the game's lock, and tell every device what it changed for them."""
        # A cell may hold the lock for long, and the other tables must not wait for that.
        while not (lock := lock_of(self.game)).acquire(blocking=False):
            await asyncio.sleep(0.01)
        self._is_running = True
        try:
            return work()
        finally:
            try:
                self._publish()
            finally:
                self._is_running = False
                lock.release()

    def add(self, device: Device) -> None:
        self.devices.append(device)
        self._newcomers.add(device)

    def remove(self, device: Device) -> None:
        with suppress(ValueError):
            self.devices.remove(device)
        self._newcomers.discard(device)

    def start(self) -> None:
        self.has_started = True
        for seat in self.seats:
            if seat.is_free:
                seat.bot = seat.bot or DEFAULT_BOT
        if self.controller.live.is_held:
            self.controller.go_on()

    def play_again(self, game: Game) -> None:
        self._put_away()
        self.match += 1
        self._put(game)

    def close(self) -> None:
        self._is_closed = True
        self._put_away()

    def _put(self, game: Game) -> None:
        plan = self._plan
        self.controller = RemoteTable(game, self._seating(), pace=plan.pace, hints=plan.hints)
        self.controller.on_change = self._changed
        self._pacer = Pacer(self.controller, plan, self.run)

    def _put_away(self) -> None:
        self._pacer.stop()
        self.controller.close()

    def _changed(self) -> None:
        if not (self._is_running and get_ident() == self._thread):
            # The server may have stopped while a cell changed the game.
            with suppress(RuntimeError):
                self._loop.call_soon_threadsafe(self._catch_up)

    def _catch_up(self) -> None:
        if not self._catching_up or self._catching_up.done():
            self._catching_up = asyncio.create_task(self.run(lambda: None))

    def _seating(self) -> Seating:
        names = [
            seat.name or (f"Player {n + 1}" if seat.is_taken or not seat.bot else NICKNAMES[n])
            for n, seat in enumerate(self.seats)
        ]
        return Seating(tuple(seat.bot or HUMAN for seat in self.seats), tuple(names))

    def _publish(self) -> None:
        if self._is_closed:
            return
        controller, seating = self.controller, self._seating()
        controller.catch_up()
        if seating != controller.live.seating:
            controller.reseat(seating)
        controller.away = frozenset(seating.people) - {device.seat for device in self.devices}
        try:
            if self.has_started:
                self._pacer.follow()
                self._send_snapshots()
            self.summary = self._summary()
        except PresidentError as error:
            # Only a house rule's own code can fail here.
            controller.live.is_held, controller.live.error = True, describe_failure("A rule", error)
            self.summary = {**self.summary, "stage": "paused"}
        self.on_change()

    def _send_snapshots(self) -> None:
        """All are drawn before any is sent, so that no device has a head start."""
        seconds, frames = self._pacer.seconds, []
        for seat in dict.fromkeys(device.seat for device in self.devices):
            viewer = self.viewers[seat]
            is_new = viewer.refresh(self.controller)
            due = [d for d in self.devices if d.seat == seat and (is_new or d in self._newcomers)]
            if due:
                remote = viewer.snapshot["remote"] | {"seconds": seconds}
                text = as_text({"state": viewer.snapshot | {"remote": remote}})
                frames += [(device, text) for device in due]
        self._newcomers.clear()
        for device, text in frames:
            device.send_text(text)

    def _summary(self) -> TableSummary:
        live = self.controller.live
        match, names = live.shown_to(None), live.seating.names
        here, scores = {device.seat for device in self.devices}, match.position.tally.scores
        seats: list[SeatSummary] = [
            {
                "name": names[n],
                "is_named": seat.name is not None,
                "player": live.seating.label(n),
                "status": ("here" if n in here else "away")
                if seat.is_taken
                else ("free" if seat.is_free else "bot"),
                "points": scores[n],
            }
            for n, seat in enumerate(self.seats)
        ]
        summary: TableSummary = {
            "round": heading(match).rpartition(" · ")[2],
            "stage": "paused" if live.is_held else "playing",
            "seats": seats,
        }
        if not self.has_started:
            summary["stage"] = "lobby"
        elif match.position.standing:
            summary["stage"] = "match_over" if match.winners else "round_over"
        return summary
