"""The room's one page, and its WebSocket. Both answer at any path, so a proxy may add a prefix."""

from __future__ import annotations

import asyncio
import json
import logging
import socket
import sys
from base64 import b64encode
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from time import monotonic
from typing import Any

from websockets.asyncio.server import Server, ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.frames import CloseCode
from websockets.http11 import Request, Response

from ...table.envelope import as_intent
from ...tournaments.entries.system import allow_open_files
from ..bundles import bundle
from ..pages.document import ICON
from .devices import Device
from .live_room import LiveRoom
from .messages import receive

MAX_MESSAGE = 4096
# A device may send this many messages at once, and then this many a second.
BURST, RATE = 200, 100
# Bytes that a device may fall behind. It is then dropped, and comes back to the present position.
MAX_BACKLOG = 1_000_000
# Connections that have yet to show a token, and the seconds that each has for it.
MAX_STRANGERS, HELLO_SECONDS = 500, 10
# For the page to reach a phone, however slow its link.
PAGE_SECONDS = 120
# On Windows, the event loop fails outright with more than 512 sockets.
MAX_CONNECTIONS = 500 if sys.platform == "win32" else 4000

# The library's log has every frame at its debug level, tokens and hands included.
_NO_LOG = logging.Logger("president_widget.room.frames")
_NO_LOG.disabled = True

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>President</title>
<link rel="icon" href="{icon}">
</head>
<body style="margin:0">
<header style="position:absolute;clip-path:inset(50%)"><h1>President</h1></header>
<noscript>This card table needs JavaScript.</noscript>
<main id="president-room"></main>
<script type="module">{script}</script>
</body>
</html>
"""


async def start(room: LiveRoom, listener: socket.socket) -> Server:
    connected: set[ServerConnection] = set()

    class Counted(ServerConnection):
        def connection_made(self, transport: asyncio.BaseTransport) -> None:
            super().connection_made(transport)
            connected.add(self)
            if len(connected) > MAX_CONNECTIONS:
                self.transport.abort()

        def connection_lost(self, exc: Exception | None) -> None:
            connected.discard(self)
            super().connection_lost(exc)

    if sys.platform == "darwin":
        allow_open_files(MAX_CONNECTIONS + 100)
    return await serve(
        partial(_attend, room, {}),
        sock=listener,
        backlog=512,
        process_request=partial(_answer_request, room),
        compression=None,
        server_header=None,
        max_size=MAX_MESSAGE,
        ping_interval=10,
        ping_timeout=10,
        open_timeout=PAGE_SECONDS,
        close_timeout=1,
        logger=_NO_LOG,
        create_connection=Counted,
    )


def _answer_request(
    room: LiveRoom, connection: ServerConnection, request: Request
) -> Response | None:
    headers = request.headers
    if not headers.get_all("Upgrade"):
        body, own_headers = _page()
        # The library cuts the line this long after the answer, whether or not all of it has gone.
        connection.close_timeout = PAGE_SECONDS
        return Response(200, "OK", Headers(own_headers), body)
    # A program sends no origin, and a browser cannot leave it out.
    host = next(iter(headers.get_all("Host")), "")
    if all(room.address.is_own_page(origin, host) for origin in headers.get_all("Origin")):
        return None
    return connection.respond(403, "This page is not the room's own. Behind a proxy, give url=.\n")


@cache
def _page() -> tuple[bytes, dict[str, str]]:
    script = bundle("room")
    body = _PAGE.format(icon=ICON, script=script).encode()
    digest = b64encode(sha256(script.encode()).digest()).decode()
    return body, {
        "Content-Type": "text/html; charset=utf-8",
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-cache",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
        "Content-Security-Policy": (
            f"default-src 'none'; script-src 'sha256-{digest}'; style-src 'unsafe-inline'; "
            "img-src data:; connect-src 'self'; form-action 'none'; frame-ancestors 'none'"
        ),
    }


async def _attend(
    room: LiveRoom, strangers: dict[ServerConnection, None], connection: ServerConnection
) -> None:
    closing: list[asyncio.Task[None]] = []

    def close(code: int, reason: str) -> None:
        closing.append(asyncio.create_task(connection.close(code, reason)))

    device = Device(partial(_send, connection), close)
    try:
        hello = await _hello(strangers, connection)
        if await room.admit(device, hello.get("token"), hello.get("table")):
            await _listen(room, device, connection)
    except (ConnectionClosed, TimeoutError):
        pass
    except Exception:
        logging.getLogger(__name__).exception("A room dropped a device because of an error.")
    finally:
        await room.disconnect(device)
        await asyncio.gather(*closing)


async def _hello(
    strangers: dict[ServerConnection, None], connection: ServerConnection
) -> dict[str, Any]:
    # The oldest gives way, so that idle connections cannot lock anybody out.
    if len(strangers) >= MAX_STRANGERS:
        del strangers[oldest := next(iter(strangers))]
        oldest.transport.abort()
    strangers[connection] = None
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = _parsed(await connection.recv())
    finally:
        strangers.pop(connection, None)
    return as_intent(hello)


async def _listen(room: LiveRoom, device: Device, connection: ServerConnection) -> None:
    allowance, last = float(BURST), monotonic()
    async for text in connection:
        now = monotonic()
        allowance, last = min(allowance + (now - last) * RATE, BURST) - 1, now
        if allowance < 0:
            device.close(CloseCode.POLICY_VIOLATION, "Too many messages.")
            return
        await receive(room, device, _parsed(text))
        # Messages that have piled up would otherwise all be served before any other device's.
        await asyncio.sleep(0)


def _parsed(text: str | bytes) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None


def _send(connection: ServerConnection, text: str) -> None:
    if connection.transport.get_write_buffer_size() > MAX_BACKLOG:
        connection.transport.abort()
    else:
        # Unlike `send`, this never waits for the device.
        broadcast([connection], text)
