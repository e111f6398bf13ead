"""A room's seats, the tokens that open them, and the devices that hold those."""

from __future__ import annotations

import json
import secrets
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from .... import checks
from ....bots.roster import as_bot
from ....errors import PresidentError
from ....table.seating import Player, Seating

MAX_NAME = 20
# Controls that turn the direction of writing would also turn the sentence around a name.
_TURNS_TEXT = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")

# How a connection ends. After these, a device does not try the same token again.
CLOSED, NO_SUCH_LINK, OPENED_ELSEWHERE = 4000, 4001, 4002

Role = Literal["guest", "player", "watcher", "host"]


def new_token() -> str:
    return secrets.token_urlsafe(16)


@dataclass(repr=False)
class Seat:
    # None for a seat that was never meant for a person.
    link_token: str | None
    name: str | None = None
    # Whoever plays it in place of a person.
    bot: Player | None = None
    # Given to the guest who took it. It ends when they leave, whereas the link stays.
    guest_token: str | None = None
    is_taken: bool = False

    @property
    def is_free(self) -> bool:
        return self.link_token is not None and not self.is_taken

    def is_for(self, name: str) -> bool:
        return self.name is not None and self.name.casefold() == name.casefold()

    def take(self) -> None:
        """A bot that only stood in gives way. One that the host put here later does not."""
        if not self.is_taken:
            self.is_taken, self.bot = True, None


@dataclass(eq=False, repr=False)
class Device:
    """One connection. Neither of its functions ever waits."""

    send_text: Callable[[str], None]
    close: Callable[[int, str], None]
    role: Role = "guest"
    table: int = 0
    seat: int | None = None
    # The overview that it was last sent.
    told: object = field(default=None, init=False)

    def send(self, **message: object) -> None:
        self.send_text(as_text(message))


as_text = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def checked_name(name: object) -> str:
    """A name as somebody typed it on a phone."""
    if not isinstance(name, str):
        checks.refuse("A name", "text", name)
    name = unicodedata.normalize("NFC", " ".join(name.split()))
    is_plain = all(
        unicodedata.category(letter) not in ("Cc", "Cs")
        and unicodedata.bidirectional(letter) not in _TURNS_TEXT
        for letter in name
    )
    if not is_plain or len(name) > MAX_NAME or not any(map(str.isprintable, name)):
        raise PresidentError(f"Give a name of 1 to {MAX_NAME} letters.")
    if name.casefold() == "you":
        raise PresidentError("Everyone is “You” on their own screen. Pick another name.")
    return name


def checked_bot(bot: object) -> Player:
    """A built-in bot by its name, which can be saved, or else a user's own."""
    return Seating.of([as_bot(bot)], None, 1).players[0]
