"""A connection to a room: a phone, a watch page or the host's panel."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ...files import compact_json

# How a connection ends. After these, a device does not try the same token again.
CLOSED, NO_SUCH_LINK, OPENED_ELSEWHERE = 4000, 4001, 4002

Role = Literal["guest", "player", "watcher", "host"]
# A table and a seat.
SeatId = tuple[int, int]


class Request(NamedTuple):
    """A guest's wish for a seat."""

    id: str
    name: str
    # The token that is to open the seat.
    token: str
    seat_id: SeatId | None


@dataclass(eq=False, repr=False)
class Device:
    """One connection. Neither of its functions ever waits."""

    send_text: Callable[[str], None]
    close: Callable[[int, str], None]
    role: Role = "guest"
    table: int = 0
    seat: int | None = None
    # While a guest waits for the host. It ends with the connection, so nobody is left as a ghost.
    request: Request | None = field(default=None, init=False)
    # The overview that it was last sent.
    told: object = field(default=None, init=False)

    def send(self, **message: object) -> None:
        self.send_text(compact_json(message))
