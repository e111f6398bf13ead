"""A room on disk: a folder that its owner alone can read, with its seats and its matches."""

from __future__ import annotations

import json
import shutil
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from reprlib import repr as brief
from time import time
from typing import Any, NamedTuple

from ... import checks
from ...engine import records
from ...engine.match import Match
from ...engine.records.files import check_format, read_json, write_whole
from ...errors import PresidentError, RecordError
from ...storage.sqlite import user_database
from ...table.seating import DEFAULT_BOT, HUMAN
from .hall import Hall, Tokens
from .plan import Plan
from .tables.seats import Seat, checked_bot, new_token

FORMAT = 1
HEAD = "room.json"
# How long a room that was given no folder waits to be opened again.
KEPT_HOURS = 12


class SavedTable(NamedTuple):
    seats: list[Seat]
    match_number: int
    match: Match
    has_started: bool


class SavedRoom(NamedTuple):
    port: int
    tokens: Tokens
    tables: list[SavedTable]


class Saver:
    """`changes` is quick, and runs in the server's thread. `write` runs in any other."""

    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder, self._facts = folder, plan.facts()
        self._written: dict[str, object] = {}

    def changes(self, hall: Hall) -> dict[str, Any]:
        """By file, the matches and the head that differ from what was written."""
        # The head comes last, so that it never names a match which is not there.
        written = self._written if self.folder.is_dir() else {}
        files: dict[str, Any] = {}
        for index, table in enumerate(hall.tables):
            name, match = _file_name(index, table.match), table.controller.live.match
            if written.get(name) is not match:
                files[name] = match
        head = _head(hall, self._facts)
        return files if written.get(HEAD) == head else files | {HEAD: head}

    def write(self, files: dict[str, Any]) -> None:
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
            self.folder.chmod(0o700)
            for name, value in files.items():
                data = records.to_data(value) if isinstance(value, Match) else value
                write_whole(
                    self.folder / name,
                    json.dumps(data, indent=1 if name == HEAD else None).encode(),
                )
                (self.folder / name).chmod(0o600)
                # Only a table's latest match is kept in mind.
                table = name.partition("match")[0]
                kept = {old: it for old, it in self._written.items() if not old.startswith(table)}
                self._written = kept | {name: value}
        except OSError as error:
            raise RecordError(f"Cannot save in {self.folder}: {error.strerror}.") from error


def new_folder(fingerprint: str) -> Path:
    return _home() / f"{fingerprint}-{new_token()[:8]}"


def left_open(fingerprint: str) -> Iterator[Path]:
    """The folders of rooms like this one that were never closed, the latest first."""
    ages = {}
    for folder in _home().glob("*-*"):
        with suppress(OSError):
            ages[folder] = time() - folder.stat().st_mtime
    for folder in [folder for folder, age in ages.items() if age > KEPT_HOURS * 3600]:
        forget(folder)
        del ages[folder]
    return (f for f in sorted(ages, key=ages.__getitem__) if f.name.startswith(fingerprint))


def forget(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


def holds_room(folder: Path) -> bool:
    """Whether a folder that the host named has a room. It may hold nothing else."""
    if (folder / HEAD).exists():
        return True
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise PresidentError(f"save must be a new or empty folder, or a room's, unlike {folder}.")
    return False


def load(folder: Path, plan: Plan) -> SavedRoom:
    with checks.located(f"Cannot open the room in {folder}", RecordError):
        head = read_json(folder / HEAD)
        if not isinstance(head, dict) or head.get("kind") != "room":
            raise RecordError(f"Its {HEAD} is not a room's.")
        check_format(head.get("format"), FORMAT)
        made_with = checks.json_object("plan", head.get("plan"))
        for name, value in json.loads(json.dumps(plan.facts())).items():
            if (old := made_with.get(name)) != value:
                was = "other rules" if name == "rules" else f"{name}={brief(old)}"
                raise RecordError(f"It was made with {was}. Give the same, or another folder.")
        tokens = checks.json_object("tokens", head.get("tokens"))
        tables = checks.row("tables", head.get("tables"), plan.tables, "table", checks.json_object)
        return SavedRoom(
            checks.whole("port", head.get("port"), 1, 65535),
            Tokens(*(_token(name, tokens.get(name)) for name in Tokens._fields)),
            [_table(folder, plan, index, table) for index, table in enumerate(tables)],
        )


def _home() -> Path:
    return user_database().path.parent / "rooms"


def _file_name(table: int, match: int) -> str:
    return f"table-{table + 1}-match-{match}.json"


def _head(hall: Hall, facts: dict[str, Any]) -> dict[str, Any]:
    tables = [
        {
            "match": table.match,
            "started": table.has_started,
            "seats": [
                {
                    "link": seat.link_token,
                    "guest": seat.guest_token,
                    "name": seat.name,
                    "taken": seat.is_taken,
                    # A user's own bot cannot be saved.
                    "bot": True if callable(seat.bot) else seat.bot,
                }
                for seat in table.seats
            ],
        }
        for table in hall.tables
    ]
    doors = {"port": hall.address.port, "tokens": hall.tokens._asdict()}
    return {"format": FORMAT, "kind": "room", "plan": facts, **doors, "tables": tables}


def _table(folder: Path, plan: Plan, index: int, data: dict[str, Any]) -> SavedTable:
    number = checks.whole("match", data.get("match"), 1, 10**9)
    match = records.load(folder / _file_name(index, number), plan.rules.extra)
    if match.rules.players != plan.rules.players:
        raise RecordError(f"{_file_name(index, number)} has another number of players.")
    entries = checks.row("seats", data.get("seats"), plan.rules.players, "seat", checks.json_object)
    seats = [_seat(plan, seat, entry) for seat, entry in enumerate(entries)]
    return SavedTable(seats, number, match, checks.switch("started", data.get("started")))


def _seat(plan: Plan, number: int, data: dict[str, Any]) -> Seat:
    link, guest = (data.get(k) and _token(k, data[k]) for k in ("link", "guest"))
    name, bot, planned = data.get("name"), data.get("bot"), plan.seating.players[number]
    if bot is True:
        bot = DEFAULT_BOT if planned == HUMAN else planned
    return Seat(
        link or None,
        None if name is None else checks.names([name], 1)[0],
        None if bot is None else checked_bot(bot),
        guest or None,
        checks.switch("taken", data.get("taken")),
    )


def _token(name: str, value: object) -> str:
    # The refusal must not quote it.
    if not isinstance(value, str) or not value.isascii() or len(value) < len(new_token()):
        raise RecordError(f"Its {name} token is damaged.")
    return value
