"""The host's panel in a notebook: one more device, which talks through the kernel.

Everything travels in messages and nothing in traits, since a notebook may be saved with those.
"""

from __future__ import annotations

import asyncio
import json
from typing import Any

import traitlets
from anywidget import AnyWidget

from ...table.envelope import as_intent, id_of
from ..bundles import bundle
from .devices import CLOSED, Device
from .messages import receive
from .service import ENDED, Service


class Panel(AnyWidget):
    _esm = bundle("loader")
    _bundle = traitlets.Unicode(bundle("room")).tag(sync=True)

    def __init__(self, service: Service) -> None:
        super().__init__()
        self._service = service
        self._device = Device(self._forward, self._tell_closed)
        # The page takes a reply to mean that all its earlier messages are done.
        self._in_order = asyncio.Lock()
        self.on_msg(lambda _widget, message, _buffers: self._receive(message))

    def _receive(self, message: Any) -> None:
        if self._service.is_open:
            self._service.post(self._answer(as_intent(message)))
        else:
            self._tell_closed(CLOSED, ENDED)

    async def _answer(self, message: dict[str, Any]) -> None:
        room = self._service.room
        async with self._in_order:
            if message.get("type") != "hello":
                await receive(room, self._device, message)
                return
            # Each new view of the panel says hello, and must be told everything.
            await room.disconnect(self._device)
            self._device.told = None
            await room.admit(self._device, room.state.tokens.host, self._device.table)
            self._device.send(reply={"id": id_of(message), "status": "ok"})

    def _forward(self, text: str) -> None:
        frame = json.loads(text)
        self.send(frame.get("reply", frame))

    def _tell_closed(self, code: int, reason: str) -> None:
        self.send({"closed": reason})
