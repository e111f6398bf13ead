"""A room at work: its thread, its server and its saving, from opening to closing."""

from __future__ import annotations

import asyncio
import atexit
import socket
import sys
import warnings
from collections.abc import Coroutine
from contextlib import suppress
from os import PathLike
from pathlib import Path
from threading import Lock, Thread, current_thread
from typing import Any, TypeVar

from ... import checks
from ...engine.game import Game, game_of, restore
from ...engine.records.files import as_path
from ...errors import PresidentError, RecordError
from ...table.seating import HUMAN
from ...table.watching import in_rooms
from . import saving, server
from .address import IP, Address, checked_host, checked_url, listen
from .hall import Hall, Tokens
from .plan import Plan
from .tables.pacer import in_thread
from .tables.seats import CLOSED, Seat, new_token
from .tables.table import RoomTable

Result = TypeVar("Result")

# A crash loses at most the moves of this many seconds.
SAVE_DELAY = 0.5
_RESTARTING = 1012
ENDED = "The host has closed the room."

_open: list[Service] = []


class Service:
    def __init__(
        self,
        plan: Plan,
        host: object,
        port: object,
        url: object,
        save: bool | str | PathLike[str],
        *,
        afresh: bool = False,
    ) -> None:
        ip, url = checked_host(host), checked_url(url)
        port = checks.whole("port", port, 0, 65535)
        self._is_temporary = save is True
        folder = None if isinstance(save, bool) else as_path(save)
        self._cell_run = _cell_run()
        for other in [other for other in _open if self._replaces(other, folder)]:
            other.stop(ends=False)
        if plan.game and plan.game in in_rooms:
            raise PresidentError("That game is in a room already. Close that room first.")
        folder, saved, listener = self._find(plan, ip, port, folder, afresh)
        self.is_resumed = saved is not None
        self._saver = saving.Saver(folder, plan) if folder else None
        self._writing, self._is_stopped = Lock(), False
        self._loop = asyncio.new_event_loop()
        self._thread = Thread(target=self._serve, name="president room", daemon=True)
        try:
            address = Address.of(ip, listener.getsockname()[1], url)
        except PresidentError:
            listener.close()
            self._loop.close()
            raise
        if saved and plan.game:
            restore(plan.game, saved.tables[0].match)
        self._thread.start()
        self.call(self._start(plan, address, saved, listener))
        _open.append(self)

    @property
    def is_open(self) -> bool:
        return not self._is_stopped

    def call(self, work: Coroutine[Any, Any, object]) -> None:
        """Do something in the server's thread, and wait for it."""
        if self._is_stopped:
            work.close()
            raise PresidentError("This room is closed.")
        done = asyncio.run_coroutine_threadsafe(work, self._loop)
        # A subscriber of the game runs in that very thread.
        if current_thread() is not self._thread:
            done.result()

    def post(self, work: Coroutine[Any, Any, object]) -> None:
        """The same without waiting, and not at all once the room is closed."""
        if self._is_stopped:
            work.close()
        else:
            asyncio.run_coroutine_threadsafe(work, self._loop)

    def stop(self, *, ends: bool) -> None:
        """Unless the room `ends`, it stays saved, and its devices keep trying to come back."""
        if self._is_stopped:
            return
        self._is_stopped = True
        _open.remove(self)
        asyncio.run_coroutine_threadsafe(self._stop(ends), self._loop)
        if current_thread() is not self._thread:
            self._thread.join()

    def _replaces(self, other: Service, folder: Path | None) -> bool:
        """A cell that is run again would leave its last room open, with no panel and no name."""
        (cell, run), (others_cell, others_run) = self._cell_run, other._cell_run
        is_run_again = cell is not None and cell == others_cell and run != others_run
        return is_run_again or (other._saver is not None and other._saver.folder == folder)

    def _find(
        self, plan: Plan, ip: IP, port: int, folder: Path | None, afresh: bool
    ) -> tuple[Path | None, saving.SavedRoom | None, socket.socket]:
        """The room's folder, what is saved there, and its socket."""
        if folder and saving.holds_room(folder):
            saved = saving.load(folder, plan)
            return folder, saved, listen(ip, port or saved.port)
        if not self._is_temporary:
            return folder, None, listen(ip, port)
        fingerprint = plan.fingerprint(port)
        for folder in () if afresh else saving.left_open(fingerprint):
            try:
                saved = saving.load(folder, plan)
            except RecordError as error:
                warnings.warn(f"{error} This is a new room.", stacklevel=4)
                continue
            # If its port is in use, that room is still running.
            with suppress(PresidentError):
                return folder, saved, listen(ip, saved.port)
        return saving.new_folder(fingerprint), None, listen(ip, port)

    def _serve(self) -> None:
        self._loop.run_forever()
        self._loop.close()

    async def _start(
        self, plan: Plan, address: Address, saved: saving.SavedRoom | None, listener: socket.socket
    ) -> None:
        tokens = saved.tokens if saved else Tokens(*(new_token() for _ in Tokens._fields))
        if saved:
            tables = [
                RoomTable(plan, seats, plan.game or game_of(match), number, has_started)
                for seats, number, match, has_started in saved.tables
            ]
        else:
            tables = [_new_table(plan, tokens, index) for index in range(plan.tables)]
        self.hall = Hall(plan, address, tokens, tables)
        self._has_changed = asyncio.Event()
        self.hall.on_change = self._has_changed.set
        self._server = await server.start(self.hall, listener)
        for table in tables:
            await table.run(lambda: None)
        await self._save()
        self._saving = asyncio.create_task(self._keep_saving())

    async def _keep_saving(self) -> None:
        while True:
            await self._has_changed.wait()
            await asyncio.sleep(SAVE_DELAY)
            self._has_changed.clear()
            await self._save()

    async def _save(self) -> None:
        if self._saver and (files := self._saver.changes(self.hall)):
            problem = await in_thread(lambda: self._write(files))
            if problem != self.hall.problem:
                self.hall.problem = problem
                self.hall.tell_soon()

    def _write(self, files: dict[str, Any]) -> str | None:
        try:
            with self._writing:
                if self._saver:
                    self._saver.write(files)
        except RecordError as error:
            return f"{error} After a restart, the match would not go on."
        return None

    async def _stop(self, ends: bool) -> None:
        try:
            self._saving.cancel()
            for table in self.hall.tables:
                table.close()
            with self._writing:
                saver, self._saver = self._saver, None
            if saver and ends and self._is_temporary:
                saving.forget(saver.folder)
            elif saver:
                with suppress(RecordError):
                    saver.write(saver.changes(self.hall))
            for device in list(self.hall.devices):
                device.close(CLOSED if ends else _RESTARTING, ENDED)
            await asyncio.sleep(0)
            self._server.close()
            others = asyncio.all_tasks() - {asyncio.current_task()}
            for task in (await asyncio.wait(others, timeout=2))[1]:
                task.cancel()
            await asyncio.wait(others, timeout=1)
        finally:
            self._loop.stop()


def _cell_run() -> tuple[str | None, str | None]:
    """The ids of the notebook's cell that is running, and of this run of it."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    request = getattr(shell, "parent_header", {})
    return request.get("metadata", {}).get("cellId"), request.get("header", {}).get("msg_id")


def _new_table(plan: Plan, tokens: Tokens, index: int) -> RoomTable:
    names = plan.seating.given_names or [None] * plan.rules.players
    seats = [
        Seat(new_token(), name) if player == HUMAN else Seat(None, name, player)
        for player, name in zip(plan.seating.players, names, strict=True)
    ]
    game = plan.game or Game(plan.rules, plan.seed_for(tokens.secret, index, 1))
    return RoomTable(plan, seats, game, 1, has_started=plan.game is not None)


@atexit.register
def _save_at_exit() -> None:
    for service in list(_open):
        service.stop(ends=False)
