"""A device's messages. Each gets one reply, and one that is refused changes nothing."""

from __future__ import annotations

import json
from collections.abc import Awaitable, Callable
from functools import partial

from ... import checks
from ...errors import PresidentError
from ...game import match_file
from ...seating import DEFAULT_BOT, Player
from ...table import remote
from ...table.envelope import Intent, Reply, id_of
from . import door
from .devices import Device, Place
from .hall import Hall
from .state.matches import RoomMatch
from .state.standings import standings_csv
from .tables.table import RoomTable
from .tables.thinking import in_thread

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
    if device.role == "guest" or not table.state.has_started:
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


def _place(hall: Hall, intent: Intent) -> Place:
    return hall.table_number(intent.get("table", 0)), hall.seat_number(intent.get("seat"))


async def _join(hall: Hall, device: Device, intent: Intent) -> str:
    place = _place(hall, intent) if "seat" in intent else None
    return await door.join(hall, device, intent.get("name"), place, intent.get("token"))


async def _rename(hall: Hall, device: Device, intent: Intent) -> None:
    table = hall.tables[device.table]
    person = None if device.seat is None else table.seats[device.seat].person
    if table.state.has_started or not person:
        raise PresidentError("The match has started, so the names stay as they are.")
    door.rename(hall, person, intent.get("name"))
    await table.run(lambda: None)


async def _leave(hall: Hall, device: Device, intent: Intent) -> None:
    if device.seat is None:
        device.request = None
        hall.tell_soon()
    else:
        await door.vacate(hall, (device.table, device.seat), door.LEFT)


async def _watch(hall: Hall, device: Device, intent: Intent) -> None:
    await hall.watch(device, hall.table_number(intent.get("table")))


async def _go_on(hall: Hall, device: Device, intent: Intent) -> None:
    await hall.go_on(hall.table_number(intent.get("table")))


async def _new_match(hall: Hall, device: Device, intent: Intent) -> None:
    await hall.new_match(intent.get("game"))


async def _let_in(hall: Hall, device: Device, intent: Intent) -> None:
    await door.let_in(hall, checks.json_list("guests", intent.get("guests")))


async def _turn_away(hall: Hall, device: Device, intent: Intent) -> None:
    door.turn_away(hall, checks.json_list("guests", intent.get("guests")))


async def _hand_over(bot: Player | None, hall: Hall, device: Device, intent: Intent) -> None:
    index, number = _place(hall, intent)
    await hall.hand_over(hall.tables[index], hall.tables[index].seats[number], bot)


async def _invite(hall: Hall, device: Device, intent: Intent) -> object:
    person = hall.state.seats()[_place(hall, intent)].person
    if person is None:
        raise PresidentError("That seat is a bot's own, and has no link.")
    return hall.address.invitation(person.token)


async def _free(hall: Hall, device: Device, intent: Intent) -> None:
    await door.vacate(hall, _place(hall, intent), door.REMOVED)


def _match_and_names(hall: Hall, intent: Intent) -> tuple[RoomMatch, match_file.Names]:
    table = hall.tables[hall.table_number(intent.get("table"))]
    matches = table.matches
    number = intent.get("match", matches[-1].number)
    match = next((match for match in matches if match.number == number), None)
    if match is None:
        checks.refuse("match", "the number of one that this table has played", number)
    return match, table.state.names_in(match)


async def _replay(hall: Hall, device: Device, intent: Intent) -> str:
    from ..pages.replay import replay_page

    played, names = _match_and_names(hall, intent)
    page = await in_thread(partial(replay_page, played.match, None, None, names))
    return page.html()


async def _record(hall: Hall, device: Device, intent: Intent) -> str:
    played, names = _match_and_names(hall, intent)
    return await in_thread(lambda: json.dumps(match_file.to_data(played.match, names), indent=1))


async def _csv(hall: Hall, device: Device, intent: Intent) -> str:
    return standings_csv(hall.standings()).decode()


_HOST = ("host",)
# By type, who may send it.
_REQUESTS: dict[str, tuple[tuple[str, ...], Handler]] = {
    "ping": (("guest", "player", "watcher", "host"), _ping),
    "join": (("guest", "player"), _join),
    "rename": (("player",), _rename),
    "leave": (("guest", "player"), _leave),
    "watch": (("watcher", "host"), _watch),
    "start": (_HOST, lambda hall, device, intent: hall.start()),
    "go_on": (_HOST, _go_on),
    "new_match": (_HOST, _new_match),
    "let_in": (_HOST, _let_in),
    "turn_away": (_HOST, _turn_away),
    "hand_to_bot": (_HOST, partial(_hand_over, DEFAULT_BOT)),
    "hand_back": (_HOST, partial(_hand_over, None)),
    "invite": (_HOST, _invite),
    "free": (_HOST, _free),
    "replay": (_HOST, _replay),
    "record": (_HOST, _record),
    "csv": (_HOST, _csv),
}
