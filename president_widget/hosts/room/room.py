"""The public face of a room."""

from __future__ import annotations

from collections.abc import Sequence
from os import PathLike
from typing import TYPE_CHECKING, Any, Self

from ... import words
from ...engine.game import Game
from ...engine.view import Bot
from ...errors import PresidentError
from ...games.nearest import game_name
from ...games.rules import Rules
from ...table.seating import DEFAULT_BOT, Player, Seats
from ...table.settings import PACE
from .plan import WINDOW, Plan
from .tables.seats import checked_bot

if TYPE_CHECKING:
    from .panel import Panel
    from .service import Service


class Room:
    """One table or many, with everyone on their own device. As a cell's output, the host's panel.

    Given rules or a preset's name, it waits for `start`. Given a game, it starts at once. `seats`
    lists "human" or a bot for each seat, and is all people by default. `same_deals` gives all the
    `tables` the same cards. `clock` is the seconds after which a person passes, and `window` those
    that everyone has to play out of turn.

    Only this computer can reach it, unless `host` is "0.0.0.0" or `url` is a proxy's address.
    Until it is closed, the same call after a restart goes on with the same match and links. `save`
    may name a folder that keeps it for good, or be False. It needs the `room` extra.
    """

    def __init__(
        self,
        game: Game | Rules | str | None = None,
        *,
        seats: Seats = None,
        names: Sequence[str] | None = None,
        tables: int = 1,
        same_deals: bool = False,
        seed: int | None = None,
        hints: bool = False,
        clock: float | None = None,
        window: float = WINDOW,
        pace: float = PACE,
        host: str = "127.0.0.1",
        port: int = 0,
        url: str | None = None,
        save: bool | str | PathLike[str] = True,
    ) -> None:
        plan = Plan.of(
            game,
            seats=seats,
            names=names,
            tables=tables,
            same_deals=same_deals,
            seed=seed,
            hints=hints,
            clock=clock,
            window=window,
            pace=pace,
        )
        self._service = service_class()(plan, host, port, url, save)
        self._hall = self._service.hall
        self._panel: Panel | None = None
        if not self._hall.address.is_local:
            print(self._hall.address.reach)
        if self._service.is_resumed:
            print("The room goes on where it stopped, with the same links. close() ends it.")

    @property
    def game(self) -> Game:
        """The first table's live game. Every device follows what a cell does to it."""
        return self.games[0]

    @property
    def games(self) -> tuple[Game, ...]:
        """Each table's game, also once the room is closed."""
        return tuple(table.game for table in self._hall.tables)

    @property
    def links(self) -> dict[int, str]:
        """For each person's seat at the first table, the link that opens straight on it."""
        tokens = [seat.link_token for seat in self._hall.tables[0].seats]
        return {seat: self._hall.address.link(t) for seat, t in enumerate(tokens) if t}

    @property
    def join_link(self) -> str:
        """The link for everyone, where each picks a name and a free seat."""
        return self._hall.address.link(self._hall.tokens.join)

    @property
    def watch_link(self) -> str:
        """A link that shows the tables and the standings, but no hand."""
        return self._hall.address.link(self._hall.tokens.watch)

    @property
    def host_link(self) -> str:
        """The host's panel as a page. Whoever has this link can see every hand."""
        return self._hall.address.link(self._hall.tokens.host)

    @property
    def standings(self) -> list[dict[str, Any]]:
        """A `name`, `player`, `table`, `seat` and `points` for each seat in play, best first."""
        rows = [
            {
                "name": s["name"],
                "player": s["player"],
                "table": index,
                "seat": seat,
                "points": points,
            }
            for index, table in enumerate(self._hall.tables)
            if table.has_started
            for seat, (s, points) in enumerate(
                zip(table.summary["seats"], table.game.scores, strict=True)
            )
        ]
        return sorted(rows, key=lambda row: row["points"], reverse=True)

    def start(self) -> None:
        """Start, with bots in the empty seats. After a rewind or a bot's failure, go on."""
        self._service.call(self._hall.start())

    def hand_to_bot(self, seat: int, bot: Bot | str = DEFAULT_BOT, *, table: int = 0) -> None:
        """Let a bot play a seat. Its person still sees the hand."""
        self._hand_over(table, seat, checked_bot(bot))

    def hand_back(self, seat: int, *, table: int = 0) -> None:
        """Give a seat back to its person."""
        self._hand_over(table, seat, None)

    def close(self) -> None:
        """End the room. Its links stop working."""
        self._service.stop(ends=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __repr__(self) -> str:
        # It is saved in notebooks, so it has no link.
        hall = self._hall
        where = f"at {hall.address.base}" if self._service.is_open else "closed"
        tables = words.counted(len(hall.tables), "table")
        return f"<President room: {game_name(hall.plan.rules)}, {tables}, {where}>"

    def _ipython_display_(self) -> None:
        from IPython.display import publish_display_data

        from .panel import Panel

        data: dict[str, Any] = {}
        if self._service.is_open:
            self._panel = self._panel or Panel(self._service)
            data = (self._panel._repr_mimebundle_() or [{}])[0]
        publish_display_data(data | {"text/plain": repr(self)})

    def _hand_over(self, index: int, seat: int, bot: Player | None) -> None:
        table = self._hall.table_at(index)
        self._service.call(
            self._hall.hand_over(table, table.seats[self._hall.seat_number(seat)], bot)
        )


def service_class() -> type[Service]:
    try:
        from .service import Service
    except ModuleNotFoundError as error:
        library = str(error.name).partition(".")[0]
        raise PresidentError(
            f'A room needs {library}. Install it with: pip install "president_widget[room]"'
        ) from error
    return Service
