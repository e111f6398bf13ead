"""Who sits where, and what they are called."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Set
from inspect import isfunction, unwrap
from itertools import cycle, islice
from reprlib import repr as brief
from typing import NamedTuple, TypeAlias

from . import checks
from .bots.master_bot.stand_in import why_as_expert
from .bots.roster import BOTS, NICKNAMES, as_bot, built_in_name
from .errors import PresidentError, RulesError
from .game.match import Match
from .game.view import Bot
from .rules.rules import Rules
from .words import name_of

HUMAN = "human"
DEFAULT_BOT = "hard"

# "human", the name of a built-in bot, or a user's own bot.
Player: TypeAlias = str | Bot
Seats: TypeAlias = Player | Iterable[Player] | None


class Seating(NamedTuple):
    players: tuple[Player, ...]
    given_names: tuple[str, ...] | None = None

    @classmethod
    def of(cls, seats: Seats, names: object, size: int) -> Seating:
        """Check what a caller asked for, at a table of `size` seats."""
        if seats is None or isinstance(seats, str) or callable(seats):
            seats = [HUMAN, *[DEFAULT_BOT if seats is None else seats] * (size - 1)]
        # A set has no order, and drops a bot that is named twice.
        if not isinstance(seats, Iterable) or isinstance(seats, Set | Mapping):
            checks.refuse("seats", "a bot, or a list with one entry for each seat", seats)
        players = tuple(map(_player, seats))
        if len(players) != size:
            raise RulesError(f"seats has {len(players)} entries, but the rules seat {size}.")
        return cls(players, None if names is None else checks.names(names, size))

    @property
    def people(self) -> tuple[int, ...]:
        return tuple(seat for seat, player in enumerate(self.players) if player == HUMAN)

    @property
    def bots(self) -> tuple[Player, ...]:
        return tuple(player for player in self.players if player != HUMAN)

    @property
    def names(self) -> tuple[str, ...]:
        if self.given_names:
            return self.given_names
        people = self.people
        names = list(NICKNAMES[: len(self.players)])
        for number, seat in enumerate(people, 1):
            names[seat] = "You" if len(people) == 1 else f"Player {number}"
        return tuple(names)

    def bot_at(self, seat: int) -> Bot | None:
        return None if self.players[seat] == HUMAN else as_bot(self.players[seat])

    def with_redefined(self, seat: int) -> Seating:
        """This seating with the function that now has the name of the bot at `seat`, if any."""
        old = self.players[seat]
        if not isfunction(old):
            return self
        # Running a cell again makes a new function under the old name.
        new = getattr(unwrap(old), "__globals__", {}).get(old.__qualname__)
        if not callable(new):
            return self
        return self._replace(players=tuple(new if p is old else p for p in self.players))

    def label(self, seat: int) -> str:
        player = self.players[seat]
        if player == HUMAN:
            return HUMAN
        return (
            player.capitalize() if isinstance(player, str) else name_of(player)[: checks.MAX_NAME]
        )

    def why_as_expert(self, rules: Rules) -> str | None:
        """Why a Master that sits here plays as Expert, if it does."""
        return why_as_expert(rules.extra) if "master" in self.players else None

    def notice(self, match: Match) -> str | None:
        """That reason, while the match is in its first lap of the table."""
        is_early = not match.earlier and match.position.state.decisions < len(self.players)
        return self.why_as_expert(match.rules) if is_early else None

    def rearranged(self, size: int, people: int, bot: Player | None = None) -> Seating:
        """This seating for another table. Without a `bot`, the present ones fill the seats."""
        if (size, people) == (len(self.players), len(self.people)):
            return self._replace(players=tuple(p if p == HUMAN else bot or p for p in self.players))
        bots = [bot] if bot else self.bots or [DEFAULT_BOT]
        people = min(people, size)
        return Seating((*[HUMAN] * people, *islice(cycle(bots), size - people)))


def _player(seat: object) -> Player:
    if callable(seat):
        return built_in_name(seat) or seat
    if isinstance(seat, str) and (name := seat.strip().lower()) in (HUMAN, *BOTS):
        return name
    raise PresidentError(
        f"{brief(seat)} cannot take a seat. "
        f"Give a function of a View, or one of: {', '.join([HUMAN, *BOTS])}."
    )
