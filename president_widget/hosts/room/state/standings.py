"""Everyone's points, added up from the finished rounds of every match."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ....bots.master_bot.stand_in import label_under
from ....seating import HUMAN
from ....spreadsheet import csv_bytes
from .matches import RoomMatch
from .people import Person
from .room import RoomTableState
from .seats import Who


@dataclass
class PlayerTotal:
    name: str
    # "human", or a bot's label.
    player: str
    # Where they sit, or else where they last played.
    table: int
    seat: int
    rounds: int = 0
    by_match: Counter[int] = field(default_factory=Counter)

    @property
    def points(self) -> int:
        return self.by_match.total()


def standings(tables: Iterable[tuple[RoomTableState, Sequence[RoomMatch]]]) -> list[PlayerTotal]:
    """Best first, and last of all those who have finished no round."""
    rows: dict[object, PlayerTotal] = {}

    def row_of(who: Who, index: int, table: RoomTableState, seat: int) -> PlayerTotal:
        key = who if isinstance(who, Person) else (index, seat, who)
        if key not in rows:
            if isinstance(who, Person):
                rows[key] = PlayerTotal(who.name, HUMAN, index, seat)
            else:
                label = label_under(who, table.game.rules.extra)
                rows[key] = PlayerTotal(table.bot_name(seat), label, index, seat)
        return rows[key]

    started = [
        (n, table, matches) for n, (table, matches) in enumerate(tables) if table.has_started
    ]
    for index, table, _ in started:
        for number, seat in enumerate(table.seats):
            row_of(seat.sitter, index, table, number)
    for index, table, matches in started:
        for match in reversed(matches):
            for result in match.results:
                row = row_of(result.who, index, table, result.seat)
                row.rounds += 1
                row.by_match[match.number] += result.points
    return sorted(rows.values(), key=lambda row: (not row.rounds, -row.points))


def standings_csv(rows: Sequence[PlayerTotal]) -> bytes:
    """Tables and seats count from 1, as on the panel. A match that somebody missed is blank."""
    numbers = sorted({number for row in rows for number in row.by_match})
    columns = ["name", "player", "table", "seat", "rounds", "points"]
    lines = (
        {column: getattr(row, column) for column in columns}
        | {"table": row.table + 1, "seat": row.seat + 1}
        | {f"match {number}": points for number, points in row.by_match.items()}
        for row in rows
    )
    return csv_bytes([*columns, *(f"match {number}" for number in numbers)], lines)
