"""How people get seats and give them up.

Before play begins, a guest sits down at once. Afterwards a seat shows a hand, which with the same
deals is also somebody else's, so the host must let the guest in. The host also decides whether a
guest who gives the name of somebody absent is that person, and gets their seat and points.
"""

from __future__ import annotations

from ...errors import PresidentError
from ...seating import DEFAULT_BOT
from ...storage.entries import new_id
from .devices import Device, Place, Request
from .hall import Hall
from .state.people import Person, checked_name, folded, is_token, name_taken, new_token
from .state.seats import Seat

REMOVED = "The host has removed you from the table."
LEFT = "You have left the table."
_TAKEN = "Somebody has taken this seat by the room's code. Ask the host for a new link."
_MOVED = "Your seat has been moved to another device."


async def join(hall: Hall, device: Device, name: object, place: Place | None, token: object) -> str:
    """Seat a guest, or ask the host to. Return the token with which they come back.

    A device that brings its own token has it even if the reply is lost, and may ask twice.
    """
    name = checked_name(name)
    token = new_token() if token is None else token
    if not isinstance(token, str) or not is_token(token):
        raise PresidentError("A token has 22 to 64 letters, digits, dashes and underscores.")
    known = hall.state.people.named(name)
    at = known and hall.state.place_of(known)
    if device.seat is not None:
        if not known or at != (device.table, device.seat):
            raise PresidentError("You have a seat already.")
        return known.token
    request = Request(new_id(), name, token, place)
    if known and at and known.token == token:
        await _sit(hall, device, request, at)
        return token
    if hall.opened_by(token):
        raise PresidentError("That token is in use.")
    others = {other: asked for other, asked in asking(hall).items() if other is not device}
    if any(folded(r.name) == folded(name) and r.token != token for r in others.values()):
        raise name_taken(name)
    found = _place_for(hall, name, place)
    # A connection that has died may not be known to be dead yet.
    for other in [other for other, asked in others.items() if asked.token == token]:
        other.request = None
    if hall.state.has_begun or (known and known.has_come):
        device.request = request
        hall.tell(device)
        hall.tell_soon()
    else:
        await _sit(hall, device, request, found)
    return token


def asking(hall: Hall) -> dict[Device, Request]:
    return {device: device.request for device in hall.devices if device.request}


async def let_in(hall: Hall, ids: list[str]) -> None:
    """Seat all of these who still ask, as far as there are seats."""
    refusals = []
    for device, request in asking(hall).items():
        if request.id in ids and device.request is request and device in hall.devices:
            seat = request.place and hall.state.seats()[request.place]
            try:
                if hall.opened_by(request.token):
                    raise PresidentError("They have a seat already.")
                place = _place_for(
                    hall, request.name, request.place if seat and seat.is_free else None
                )
            except PresidentError as refusal:
                refusals.append(f"{request.name} cannot come in. {refusal}")
            else:
                await _sit(hall, device, request, place)
    if refusals:
        raise PresidentError("\n".join(refusals))


def turn_away(hall: Hall, ids: list[str]) -> None:
    for device, request in asking(hall).items():
        if request.id in ids:
            hall.turn_out(device, "The host did not let you in.")


def rename(hall: Hall, person: Person, name: object) -> None:
    hall.state.people.rename(person, checked_name(name))
    _show_name(hall, person)


async def vacate(hall: Hall, place: Place, reason: str) -> None:
    """Take a seat from whoever has it. The rounds that they played stay theirs."""
    table, number = hall.tables[place[0]], place[1]
    person = table.seats[number].person
    if person is None:
        raise PresidentError("That seat is a bot's own.")

    def vacate() -> None:
        if table.seats[number].person is not person:
            return
        _end_token(hall, person, reason)
        if person.is_named or table.state.has_started:
            expected = hall.state.people.expect(None, hall.plan.seat_count(*place))
        else:
            expected, person.has_come = person, False
        table.seats[number] = Seat(expected, DEFAULT_BOT if table.state.has_started else None)
        for device in [device for device in table.devices if device.seat == number]:
            hall.turn_out(device, reason)

    await table.run(vacate)
    hall.state.forget_passers_by()


def _place_for(hall: Hall, name: str, wish: Place | None) -> Place:
    known, seats = hall.state.people.named(name), hall.state.seats()
    if known and (own := hall.state.place_of(known)):
        if any(device.seat == own[1] for device in hall.tables[own[0]].devices):
            raise name_taken(name)
        return own
    free = {
        place: seat.person
        for place, seat in seats.items()
        if seat.person and seat.is_free and wish in (None, place)
    }
    if not free:
        raise PresidentError("That seat is taken." if wish else "Every seat is taken.")

    def rank(place: Place) -> tuple[bool, bool]:
        """First a seat that they have left, and last one that is kept for somebody else."""
        stints = hall.state.tables[place[0]].matches[-1].stints[place[1]]
        return all(stint.who is not known for stint in stints), free[place].is_named

    return min(free, key=rank)


async def _sit(hall: Hall, device: Device, request: Request, place: Place) -> None:
    people, seat = hall.state.people, hall.state.seats()[place]
    person = people.named(request.name) or people.add(Person(request.name))
    if seat.person and seat.person.token != request.token:
        _end_token(hall, seat.person, _MOVED if seat.is_taken else _TAKEN)
    people.rename(person, request.name)
    person.token = request.token
    hall.state.tables[place[0]].follow()
    seat.take(person)
    device.role, (device.table, device.seat), device.request = "player", place, None
    await hall.show_table(device)
    hall.state.forget_passers_by()
    _show_name(hall, person)
    hall.tell_soon()


def _end_token(hall: Hall, person: Person, reason: str) -> None:
    hall.ended.append((person.token, reason))
    person.token = new_token()


def _show_name(hall: Hall, person: Person) -> None:
    """At their own table, and at any whose bot must now give that name up."""
    for table in hall.tables:
        has_name = folded(person.name) in map(folded, table.controller.live.seating.names)
        if has_name or any(seat.person is person for seat in table.seats):
            table.refresh_soon()
