"""The store on disk: one SQLite table in the user's data folder."""

import os
import sqlite3
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import closing
from functools import cache
from pathlib import Path

from platformdirs import user_data_path

from .store import Result, Store

_WAIT_FOR_OTHER_KERNELS = 20


class Database(Store):
    failures = (*Store.failures, sqlite3.Error)

    def __init__(self, path: Path) -> None:
        self.path = path

    def transact(self, work: Callable[[MutableMapping[str, str]], Result]) -> Result:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(
            self.path, timeout=_WAIT_FOR_OTHER_KERNELS, isolation_level=None
        )
        with closing(connection), connection:
            # Taking the write lock before reading is what keeps two kernels from losing a count.
            connection.execute("BEGIN IMMEDIATE")
            connection.execute(
                "CREATE TABLE IF NOT EXISTS items (key TEXT PRIMARY KEY, value TEXT)"
            )
            return work(_Rows(connection))

    def __str__(self) -> str:
        return str(self.path)


def user_database() -> Database:
    home = os.environ.get("PRESIDENT_WIDGET_HOME")
    folder = Path(home).expanduser() if home else user_data_path("president_widget", False)
    return _database_at(folder.absolute() / "table.sqlite3")


# One object per file, so that a damaged file gives one warning however many tables there are.
_database_at = cache(Database)


class _Rows(MutableMapping[str, str]):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def __getitem__(self, key: str) -> str:
        for (value,) in self._execute("SELECT value FROM items WHERE key = ?", [key]):
            return str(value)
        raise KeyError(key)

    def __setitem__(self, key: str, value: str) -> None:
        self._execute("REPLACE INTO items VALUES (?, ?)", [key, value])

    def __delitem__(self, key: str) -> None:
        self._execute("DELETE FROM items WHERE key = ?", [key])

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._execute("SELECT key FROM items").fetchall())

    def __len__(self) -> int:
        return len(list(iter(self)))
