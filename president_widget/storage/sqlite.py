"""The store on disk: one SQLite table in the user's data folder."""

import atexit
import os
import sqlite3
from collections.abc import Callable, Iterator, MutableMapping
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from threading import Timer
from time import monotonic

from platformdirs import user_data_path

from .store import Result, Store, Texts

# Seconds to wait for another connection's lock. A move may meet several locks, and must not wait
# a second in all, so once the store has failed it hardly waits.
_WAIT = 0.3
_WAIT_AGAIN = 0.02
_WAIT_AT_EXIT = 2
_RETRY_AFTER = 1


class Database(Store):
    """Several kernels may share the file. After a failure it tries again in the background."""

    failures = (*Store.failures, sqlite3.Error)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._retry: Timer | None = None
        self._is_busy = self._is_exiting = False
        atexit.register(self._flush_at_exit)

    def transact(self, work: Callable[[Texts], Result], *, writes: bool) -> Result:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        wait = _WAIT_AGAIN if self.problem else _WAIT
        connection = sqlite3.connect(self.path, timeout=wait, isolation_level=None)
        with closing(connection), connection:
            # Taking the write lock before reading is what keeps two kernels from losing a count.
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            connection.execute(
                "CREATE TABLE IF NOT EXISTS items (key TEXT PRIMARY KEY, value TEXT)"
            )
            return work(_Rows(connection))

    def on_failure(self, failure: Exception) -> None:
        if not self._is_exiting and not (self._retry and self._retry.is_alive()):
            self._retry = Timer(_RETRY_AFTER, self._try_again)
            self._retry.daemon = True
            # JupyterLite has no threads. There, the next change tries again.
            with suppress(RuntimeError):
                self._retry.start()
        # Another connection's lock is everyday business, and worth no warning.
        self._is_busy = getattr(failure, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY
        if not self._is_busy:
            super().on_failure(failure)

    def _try_again(self) -> None:
        self._retry = None
        if self.flush():
            for watcher in list(self.watchers):
                watcher.store_recovered()

    def _flush_at_exit(self) -> None:
        deadline = monotonic() + _WAIT_AT_EXIT
        self._is_exiting = True
        while self._is_busy and not self.flush() and monotonic() < deadline:
            pass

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
