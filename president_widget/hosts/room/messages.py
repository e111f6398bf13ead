"""A device's messages. Each gets one reply, and one that is refused changes nothing."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from functools import partial

from ...engine import records
from ...errors import PresidentError
from ...table import remote
from ...table.intents import Intent, Reply, id_of
from ...table.seating import DEFAULT_BOT
from .hall import Hall
from .tables.pacer import in_thread
from .tables.seats import Device, Seat
from .tables.table import RoomTable

Handler = Callable[[Hall, Device, Intent], Awaitable[object]]


async def receive(hall: Hall, device: Device, message: object) -> None:
    if device not in hall.devices:
        return
    intent = message if isinstance(message, dict) else {}
    kind = intent.get("type")
    reply: Reply | None
    try:
        if not isinstance(kind, str):
            raise PresidentError("A message is a JSON object with a type.")
        if kind not in _REQUESTS:
            reply = await _pass_to_table(hall.tables[device.table], device, intent)
        elif device.role in _REQUESTS[kind][0]:
            data = await _REQUESTS[kind][1](hall, device, intent)
            reply = {"id": id_of(intent), "status": "ok", "data": data}
        else:
            raise PresidentError("This link does not allow that.")
    except PresidentError as error:
        reply = {"id": id_of(intent), "status": "refused", "reason": str(error)}
    if reply:
        device.send(reply=reply)


async def _pass_to_table(table: RoomTable, device: Device, intent: Intent) -> Reply | None:
    if device.role == "guest" or not table.has_started:
        raise PresidentError("That cannot be done before you are at a match.")
    viewer = table.viewers[device.seat]

    def handle() -> Reply | Callable[[], Reply]:
        # The seat may have been freed while this waited for the lock.
        if device not in table.devices:
            raise PresidentError("This seat has been given up.")
        return remote.handle(table.controller, viewer, intent)

    outcome = await table.run(handle)
    if not callable(outcome):
        return outcome
    if viewer in table.thinking:
        raise PresidentError("A hint is on its way.")
    table.thinking.add(viewer)
    thought = in_thread(outcome)
    thought.add_done_callback(lambda _: table.thinking.discard(viewer))
    thought.add_done_callback(lambda done: device.send(reply=done.result()))
    return None


async def _ping(hall: Hall, device: Device, intent: Intent) -> None:
    """The reply alone tells a phone that its connection has outlived a sleep."""


async def _join(hall: Hall, device: Device, intent: Intent) -> str:
    place = None
    if "seat" in intent:
        table = hall.table_at(intent.get("table", 0))
        place = hall.tables.index(table), hall.seat_number(intent["seat"])
    return await hall.join(device, intent.get("name"), place)


def _in_lobby(hall: Hall, device: Device) -> tuple[RoomTable, int]:
    table = hall.tables[device.table]
    # Or a player could look at one hand after another.
    if table.has_started or device.seat is None:
        raise PresidentError("The match has started, so only the host can change the seats.")
    return table, device.seat


async def _rename(hall: Hall, device: Device, intent: Intent) -> None:
    table, number = _in_lobby(hall, device)
    await hall.rename(table, table.seats[number], intent.get("name"))


async def _leave(hall: Hall, device: Device, intent: Intent) -> None:
    table, number = _in_lobby(hall, device)
    if not table.seats[number].guest_token:
        raise PresidentError("This link is for this seat alone.")
    await hall.free(table, number, renews_link=False)


async def _watch(hall: Hall, device: Device, intent: Intent) -> None:
    await hall.watch(device, hall.tables.index(hall.table_at(intent.get("table"))))


def _seat(hall: Hall, intent: Intent) -> tuple[RoomTable, Seat]:
    table = hall.table_at(intent.get("table"))
    return table, table.seats[hall.seat_number(intent.get("seat"))]


async def _invite(hall: Hall, device: Device, intent: Intent) -> object:
    token = _seat(hall, intent)[1].link_token
    if token is None:
        raise PresidentError("That seat is a bot's own, and has no link.")
    return hall.address.invitation(token)


async def _free(hall: Hall, device: Device, intent: Intent) -> None:
    table = hall.table_at(intent.get("table"))
    await hall.free(table, hall.seat_number(intent.get("seat")), renews_link=True)


async def _replay(hall: Hall, device: Device, intent: Intent) -> str:
    from ..pages.replay import replay_page

    live = hall.table_at(intent.get("table")).controller.live
    page = await in_thread(partial(replay_page, live.match, None, None, live.seating.names))
    return page.html()


async def _record(hall: Hall, device: Device, intent: Intent) -> str:
    match = hall.table_at(intent.get("table")).controller.live.match
    return await in_thread(lambda: json.dumps(records.to_data(match), indent=1))


_HOST = ("host",)
# By type, who may send it.
_REQUESTS: dict[str, tuple[tuple[str, ...], Handler]] = {
    "ping": (("guest", "player", "watcher", "host"), _ping),
    "join": (("guest",), _join),
    "rename": (("player",), _rename),
    "leave": (("player",), _leave),
    "watch": (("watcher", "host"), _watch),
    "start": (_HOST, lambda hall, device, intent: hall.start()),
    "go_on": (_HOST, lambda hall, _, intent: hall.go_on(hall.table_at(intent.get("table")))),
    "hand_to_bot": (
        _HOST,
        lambda hall, _, intent: hall.hand_over(*_seat(hall, intent), DEFAULT_BOT),
    ),
    "hand_back": (_HOST, lambda hall, _, intent: hall.hand_over(*_seat(hall, intent), None)),
    "invite": (_HOST, _invite),
    "free": (_HOST, _free),
    "replay": (_HOST, _replay),
    "record": (_HOST, _record),
}
