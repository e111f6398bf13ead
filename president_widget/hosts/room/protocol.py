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
    # In this match, of whoever has the seat now.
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


class Asking(TypedDict):
    """A guest who waits for the host to let them in."""

    id: str
    name: str
    # Whether somebody of that name has been here, whose seat and points they would get.
    is_known: bool


class StandingsRow(TypedDict):
    """A person's finished rounds, in all the matches."""

    name: str
    table: int
    rounds: int
    points: int


class GameChoice(TypedDict):
    name: str
    label: str


class EarlierMatch(TypedDict):
    number: int
    game: str


class HostsPart(TypedDict):
    join: Invitation
    watch_link: str
    # Who can reach the room, and whether that is this computer alone.
    reach: str
    is_local: bool
    # What a bot or a rule raised, and why the room cannot be saved.
    problems: list[str]
    asking: list[Asking]
    # The presets that fit the tables.
    games: list[GameChoice]
    # Those of the table that the host watches.
    earlier: list[EarlierMatch]


class Overview(TypedDict):
    # A guest has the shared link, and no seat yet.
    role: Literal["guest", "player", "watcher", "host"]
    game: str
    tables: list[TableSummary]
    # The table that the device sits at or watches.
    table: int
    seat: int | None
    # A guest's own request.
    asking: NotRequired[Asking]
    # For the host and the watchers, best first.
    standings: NotRequired[list[StandingsRow]]
    host: NotRequired[HostsPart]


class Join(TypedDict):
    """A guest takes or asks for this seat, or any. The reply has the token that is to open it."""

    type: Literal["join"]
    name: str
    token: NotRequired[str]
    table: NotRequired[int]
    seat: NotRequired[int]


class Rename(TypedDict):
    type: Literal["rename"]
    name: str


class Bare(TypedDict):
    """A device's first message is "hello", with its `token` unless it is a notebook's panel."""

    type: Literal["hello", "leave", "start", "ping", "csv"]


class AboutTable(TypedDict):
    """All but "watch" are the host's. The reply to "replay" has a page, and to "record" a file."""

    type: Literal["watch", "go_on", "replay", "record"]
    table: int
    # For "replay" and "record", an earlier match.
    match: NotRequired[int]


class AboutSeat(TypedDict):
    """The host's. The reply to "invite" has an `Invitation`."""

    type: Literal["invite", "hand_to_bot", "hand_back", "free"]
    table: int
    seat: int


class AboutGuests(TypedDict):
    """The host's answer to those who ask, by their ids."""

    type: Literal["let_in", "turn_away"]
    guests: list[str]


class NewMatch(TypedDict):
    """The host's, for every table. Without a preset, each plays its game again."""

    type: Literal["new_match"]
    game: NotRequired[str]


# Each is sent with an `id`, which its reply quotes.
RoomRequest: TypeAlias = Join | Rename | Bare | AboutTable | AboutSeat | AboutGuests | NewMatch
