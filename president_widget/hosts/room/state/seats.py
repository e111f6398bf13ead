"""One seat: whose it is, and who plays it now."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TypeAlias

from ....bots.roster import as_bot
from ....seating import DEFAULT_BOT, HUMAN, Player, Seating
from .people import Person

# A person, or a bot's label.
Who: TypeAlias = Person | str


@dataclass(repr=False)
class RoomSeat:
    # None for a seat that was never meant for a person.
    person: Person | None
    # The seat's own bot, one that stands in for nobody, or one that the host handed it to.
    bot: Player | None = None
    # What the host called the seat's own bot.
    bot_name: str | None = None
    # Whether a bot plays because the person has gone, until they come back.
    is_covered: bool = False

    @property
    def is_taken(self) -> bool:
        return self.person is not None and self.person.has_come

    @property
    def is_free(self) -> bool:
        return self.person is not None and not self.person.has_come

    @property
    def player(self) -> Player:
        return self.bot or (DEFAULT_BOT if self.is_covered else HUMAN)

    @property
    def label(self) -> str:
        return Seating((self.player,)).label(0)

    @property
    def mover(self) -> Who:
        """Who makes its moves."""
        return self.person if self.person and self.player == HUMAN else self.label

    @property
    def sitter(self) -> Who:
        """Whose name it bears. A person keeps it while a bot plays for them."""
        return self.person if self.person and self.is_taken else self.mover

    def take(self, person: Person) -> None:
        """A bot that stood in or covered gives way. One that the host put here does not."""
        if self.is_free:
            self.bot = None
        self.person, self.is_covered, person.has_come = person, False, True


def checked_bot(bot: object) -> Player:
    """A built-in bot by its name, which can be saved, or else a user's own."""
    return Seating.of([as_bot(bot)], None, 1).players[0]
