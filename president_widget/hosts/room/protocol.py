"""What a room and a device say to each other, besides a table's snapshots and intents."""

from typing import Literal, NotRequired, TypeAlias, TypedDict


class SeatSummary(TypedDict):
    name: str
    # Whether somebody chose that name.
    is_named: bool
    # A bot's label, or "human".
    player: str
    # "bot" is a seat that was never meant for a person. A bot may be playing any of the others.
    status: Literal["free", "here", "away", "bot"]
    points: int


class TableSummary(TypedDict):
    # "Round 2 of 5"
    round: str
    stage: Literal["lobby", "playing", "paused", "round_over", "match_over"]
    seats: list[SeatSummary]


class Invitation(TypedDict):
    link: str
    # The QR code: a row of "0" and "1" for each row of its modules.
    code: list[str]


class HostsPart(TypedDict):
    join: Invitation
    watch_link: str
    # Who can reach the room, and whether that is this computer alone.
    reach: str
    is_local: bool
    # What a bot or a rule raised, and why the room cannot be saved.
    problems: list[str]


class Overview(TypedDict):
    # A guest has the shared link, and no seat yet.
    role: Literal["guest", "player", "watcher", "host"]
    game: str
    tables: list[TableSummary]
    # The table that the device sits at or watches.
    table: int
    seat: int | None
    host: NotRequired[HostsPart]


class Join(TypedDict):
    """A guest takes this seat, or the first free one. The reply has the seat's token."""

    type: Literal["join"]
    name: str
    table: NotRequired[int]
    seat: NotRequired[int]


class Rename(TypedDict):
    type: Literal["rename"]
    name: str


class Bare(TypedDict):
    """A device's first message is "hello", with its `token` unless it is a notebook's panel."""

    type: Literal["hello", "leave", "start", "ping"]


class AboutTable(TypedDict):
    """All but "watch" are the host's. The reply to "replay" has a page, and to "record" a file."""

    type: Literal["watch", "go_on", "replay", "record"]
    table: int


class AboutSeat(TypedDict):
    """The host's. The reply to "invite" has an `Invitation`."""

    type: Literal["invite", "hand_to_bot", "hand_back", "free"]
    table: int
    seat: int


# Each is sent with an `id`, which its reply quotes.
RoomRequest: TypeAlias = Join | Rename | Bare | AboutTable | AboutSeat
