"""A room's tables and people. It outlives the server: it is saved, and a rerun cell takes it up."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

from ....bots.roster import NICKNAMES
from ....game.game import Game, match_of
from ....seating import HUMAN, Seating
from ..devices import SeatId
from ..plan import RoomPlan
from .matches import RoomMatch
from .people import People, Person, folded, new_token
from .seats import RoomSeat


class Tokens(NamedTuple):
    join: str
    watch: str
    host: str
    # The seeds come from this. It opens nothing.
    secret: str

    @classmethod
    def new(cls) -> Tokens:
        return cls(*(new_token() for _ in cls._fields))


@dataclass(eq=False, repr=False)
class RoomTableState:
    people: People
    seats: list[RoomSeat]
    # Every match so far. The last is `game`, as it was when the room last looked.
    matches: list[RoomMatch]
    game: Game
    has_started: bool

    def follow(self) -> RoomMatch:
        """Take note of where the game stands, and of who has the seats."""
        self.matches[-1] = self.matches[-1].followed(match_of(self.game), self.seats)
        return self.matches[-1]

    def begin(self, number: int, game: Game) -> None:
        """Put the next match on the table. The last is kept, unless nobody ever saw it."""
        self.follow()
        kept = self.matches if self.has_started else []
        self.matches, self.game = [*kept, RoomMatch(number, match_of(game))], game
        self.follow()

    def bot_name(self, number: int) -> str:
        """The name of whichever bot has this seat. No person has it."""
        given = [seat.bot_name for seat in self.seats]
        spare = NICKNAMES[len(self.seats) :]
        # Each seat has its own spare name, or none, so no two bots share one.
        names = [NICKNAMES[number], *spare[number : number + 1]]
        others = {folded(name) for name in given if name}
        names = [name for name in names if folded(name) not in others]
        unused = (name for name in [given[number], *names] if name and not self.people.named(name))
        return next(unused, None) or self.people.unused(f"{NICKNAMES[number]} bot")

    def names_in(self, match: RoomMatch) -> tuple[str, ...] | None:
        names = (
            who.name if isinstance(who, Person) else self.bot_name(number)
            for number, who in enumerate(match.sitters)
        )
        return tuple(names) or None

    def seating_of(self, match: RoomMatch) -> Seating:
        """Who sat in a match that is over. It is only to be shown."""
        players = tuple(HUMAN if isinstance(who, Person) else who.lower() for who in match.sitters)
        return Seating(players or (HUMAN,) * len(self.seats), self.names_in(match))


@dataclass(eq=False, repr=False)
class RoomState:
    tokens: Tokens
    people: People
    tables: list[RoomTableState]
    # Where it last listened.
    port: int = 0
    is_closed: bool = False

    @classmethod
    def new(cls, plan: RoomPlan) -> RoomState:
        room = cls(Tokens.new(), People(), [])
        names = plan.seating.given_names or (plan.game and plan.game.names)
        for index in range(plan.tables):
            seats = []
            for number, player in enumerate(plan.seating.players):
                name = names[number] if names else None
                if player == HUMAN:
                    seats.append(RoomSeat(room.people.expect(name, plan.seat_count(index, number))))
                else:
                    seats.append(RoomSeat(None, player, name))
            game = plan.game_for(room.tokens.secret, index, 1)
            match = RoomMatch(1, match_of(game)).followed(match_of(game), seats)
            room.tables.append(RoomTableState(room.people, seats, [match], game, bool(plan.game)))
        return room

    @property
    def has_begun(self) -> bool:
        return any(table.has_started for table in self.tables)

    @property
    def next_number(self) -> int:
        """The number of a match that all tables start together, so that same deals stay alike."""
        return 1 + max((t.matches[-1].number for t in self.tables if t.has_started), default=0)

    def seats(self) -> dict[SeatId, RoomSeat]:
        return {
            (index, number): seat
            for index, table in enumerate(self.tables)
            for number, seat in enumerate(table.seats)
        }

    def seat_id_of(self, person: Person) -> SeatId | None:
        return next(
            (seat_id for seat_id, seat in self.seats().items() if seat.person is person), None
        )

    def forget_passers_by(self) -> None:
        """Free the names of those who have no seat and have played nothing."""
        played = (match.everyone() for table in self.tables for match in table.matches)
        self.people.keep_only(chain((seat.person for seat in self.seats().values()), *played))

    def reopen(self) -> None:
        """Go on after a close, which ended every link."""
        self.tokens, self.is_closed = Tokens.new()._replace(secret=self.tokens.secret), False
        for person in self.people:
            person.token = new_token()
