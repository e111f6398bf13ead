"""How people get seats and give them up.

Before play begins, a guest sits down at once. Afterwards a seat shows a hand, which with the same
deals is also somebody else's, so the host must let the guest in. The host also decides whether a
guest who gives the name of somebody absent is that person, and gets their seat and points.
"""

from __future__ import annotations

from ...errors import PresidentError
from ...seating import DEFAULT_BOT
from ...storage.entries import new_id
from .devices import Device, Request, SeatId
from .live_room import LiveRoom
from .state.people import Person, checked_name, folded, is_token, name_taken, new_token
from .state.seats import RoomSeat

REMOVED = "The host has removed you from the table."
LEFT = "You have left the table."
_TAKEN = "Somebody has taken this seat by the room's code. Ask the host for a new link."
_MOVED = "Your seat has been moved to another device."


async def join(
    room: LiveRoom, device: Device, name: object, seat_id: SeatId | None, token: object
) -> str:
    """Seat a guest, or ask the host to. Return the token with which they come back.

    A device that brings its own token has it even if the reply is lost, and may ask twice.
    """
    name = checked_name(name)
    token = new_token() if token is None else token
    if not isinstance(token, str) or not is_token(token):
        raise PresidentError("A token has 22 to 64 letters, digits, dashes and underscores.")
    known = room.state.people.named(name)
    at = known and room.state.seat_id_of(known)
    if device.seat is not None:
        if not known or at != (device.table, device.seat):
            raise PresidentError("You have a seat already.")
        return known.token
    request = Request(new_id(), name, token, seat_id)
    if known and at and known.token == token:
        await _sit(room, device, request, at)
        return token
    if room.opened_by(token):
        raise PresidentError("That token is in use.")
    others = {other: asked for other, asked in asking(room).items() if other is not device}
    if any(folded(r.name) == folded(name) and r.token != token for r in others.values()):
        raise name_taken(name)
    found = _seat_for(room, name, seat_id)
    # A connection that has died may not be known to be dead yet.
    for other in [other for other, asked in others.items() if asked.token == token]:
        other.request = None
    if room.state.has_begun or (known and known.has_come):
        device.request = request
        room.tell(device)
        room.tell_soon()
    else:
        await _sit(room, device, request, found)
    return token


def asking(room: LiveRoom) -> dict[Device, Request]:
    return {device: device.request for device in room.devices if device.request}


async def let_in(room: LiveRoom, ids: list[str]) -> None:
    """Seat all of these who still ask, as far as there are seats."""
    refusals = []
    for device, request in asking(room).items():
        if request.id in ids and device.request is request and device in room.devices:
            seat = request.seat_id and room.state.seats()[request.seat_id]
            try:
                if room.opened_by(request.token):
                    raise PresidentError("They have a seat already.")
                seat_id = _seat_for(
                    room, request.name, request.seat_id if seat and seat.is_free else None
                )
            except PresidentError as refusal:
                refusals.append(f"{request.name} cannot come in. {refusal}")
            else:
                await _sit(room, device, request, seat_id)
    if refusals:
        raise PresidentError("\n".join(refusals))


def turn_away(room: LiveRoom, ids: list[str]) -> None:
    for device, request in asking(room).items():
        if request.id in ids:
            room.turn_out(device, "The host did not let you in.")


def rename(room: LiveRoom, person: Person, name: object) -> None:
    room.state.people.rename(person, checked_name(name))
    _show_name(room, person)


async def vacate(room: LiveRoom, seat_id: SeatId, reason: str) -> None:
    """Take a seat from whoever has it. The rounds that they played stay theirs."""
    table, number = room.tables[seat_id[0]], seat_id[1]
    person = table.seats[number].person
    if person is None:
        raise PresidentError("That seat is a bot's own.")

    def vacate() -> None:
        if table.seats[number].person is not person:
            return
        _end_token(room, person, reason)
        if person.is_named or table.state.has_started:
            expected = room.state.people.expect(None, room.plan.seat_count(*seat_id))
        else:
            expected, person.has_come = person, False
        table.seats[number] = RoomSeat(expected, DEFAULT_BOT if table.state.has_started else None)
        for device in [device for device in table.devices if device.seat == number]:
            room.turn_out(device, reason)

    await table.run(vacate)
    room.state.forget_passers_by()


def _seat_for(room: LiveRoom, name: str, wish: SeatId | None) -> SeatId:
    known, seats = room.state.people.named(name), room.state.seats()
    if known and (own := room.state.seat_id_of(known)):
        if any(device.seat == own[1] for device in room.tables[own[0]].devices):
            raise name_taken(name)
        return own
    free = {
        seat_id: seat.person
        for seat_id, seat in seats.items()
        if seat.person and seat.is_free and wish in (None, seat_id)
    }
    if not free:
        raise PresidentError("That seat is taken." if wish else "Every seat is taken.")

    def rank(seat_id: SeatId) -> tuple[bool, bool]:
        """First a seat that they have left, and last one that is kept for somebody else."""
        stints = room.state.tables[seat_id[0]].matches[-1].stints[seat_id[1]]
        return all(stint.who is not known for stint in stints), free[seat_id].is_named

    return min(free, key=rank)


async def _sit(room: LiveRoom, device: Device, request: Request, seat_id: SeatId) -> None:
    people, seat = room.state.people, room.state.seats()[seat_id]
    person = people.named(request.name) or people.add(Person(request.name))
    if seat.person and seat.person.token != request.token:
        _end_token(room, seat.person, _MOVED if seat.is_taken else _TAKEN)
    people.rename(person, request.name)
    person.token = request.token
    room.state.tables[seat_id[0]].follow()
    seat.take(person)
    device.role, (device.table, device.seat), device.request = "player", seat_id, None
    await room.show_table(device)
    room.state.forget_passers_by()
    _show_name(room, person)
    room.tell_soon()


def _end_token(room: LiveRoom, person: Person, reason: str) -> None:
    room.ended.append((person.token, reason))
    person.token = new_token()


def _show_name(room: LiveRoom, person: Person) -> None:
    """At their own table, and at any whose bot must now give that name up."""
    for table in room.tables:
        has_name = folded(person.name) in map(folded, table.controller.live.seating.names)
        if has_name or any(seat.person is person for seat in table.seats):
            table.refresh_soon()
