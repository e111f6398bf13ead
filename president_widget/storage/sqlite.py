"""The store on disk: one SQLite table in the user's data folder."""

import atexit
import os
import sqlite3
import sys
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import cache, partial
from pathlib import Path
from threading import Timer

from platformdirs import user_data_path

from .changes import Change
from .entries import Indexed, Texts
from .outbox import Outbox
from .store import Result, Store, Work

# Seconds to wait for another connection's lock. A move may meet several locks, and must not wait
# a second in all, so once the store has failed it hardly waits.
_WAIT = 0.3
_WAIT_AGAIN = 0.02
_RETRY_AFTER = 1


class Database(Store):
    """Several kernels may share the file. After a failure it tries again in the background.

    While another connection locks it, changes wait in files, so that they outlive the kernel.
    """

    failures = (*Store.failures, sqlite3.Error)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        self._outbox = Outbox(path.with_name("waiting"))
        self._retry: Timer | None = None
        self._has_failed = self._is_exiting = False
        atexit.register(self._flush_at_exit)

    def transact(self, work: Callable[[Texts], Result], *, writes: bool) -> Result:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        wait = _WAIT_AGAIN if self._has_failed else _WAIT
        connection = sqlite3.connect(self.path, timeout=wait, isolation_level=None)
        with closing(connection), connection:
            # Taking the write lock before reading is what keeps two kernels from losing a count.
            connection.execute("BEGIN IMMEDIATE" if writes else "BEGIN")
            return work(items_in(connection))

    def waiting(self) -> dict[str, Work]:
        in_files = {name: partial(self._outbox.apply, name) for name in self._outbox.names()}
        return in_files | super().waiting()

    def stop_waiting(self, name: str) -> None:
        if name in self._waiting:
            super().stop_waiting(name)
        else:
            self._outbox.remove(name)

    def on_failure(self, failure: Exception, unread: Work | None = None) -> None:
        self._has_failed = True
        if not self._is_exiting and not (self._retry and self._retry.is_alive()):
            self._retry = Timer(_RETRY_AFTER, self._try_again)
            self._retry.daemon = True
            # JupyterLite has no threads. There, the next change tries again.
            with suppress(RuntimeError):
                self._retry.start()
        if getattr(failure, "sqlite_errorcode", None) != sqlite3.SQLITE_BUSY:
            super().on_failure(failure, unread)
        elif self._set_aside() and unread:
            self.problem = f"Another program has locked {self}, so your record may be incomplete."

    def _set_aside(self) -> bool:
        """Move the changes that wait in memory to files, and say whether that worked."""
        try:
            for name, work in super().waiting().items():
                if isinstance(work, Change):
                    self._outbox.add(name, work)
                self.stop_waiting(name)
        except Store.failures as failure:
            super().on_failure(failure)
            return False
        return True

    def _try_again(self) -> None:
        self._retry = None
        if self.flush():
            self._has_failed = False
            for watcher in list(self.watchers):
                watcher.refresh()

    def _flush_at_exit(self) -> None:
        self._is_exiting = True
        if self._waiting:
            self.flush()

    def __str__(self) -> str:
        return str(self.path)


def items_in(connection: sqlite3.Connection) -> Texts:
    connection.execute("CREATE TABLE IF NOT EXISTS items (key TEXT PRIMARY KEY, value TEXT)")
    return _Rows(connection)


def user_path() -> Path:
    home = os.environ.get("PRESIDENT_WIDGET_HOME")
    folder = Path(home).expanduser() if home else user_data_path("president_widget", False)
    return folder.absolute() / "table.sqlite3"


def user_database() -> Database:
    return _database_at(user_path())


# One object per file, so that a damaged file gives one warning however many tables there are.
_database_at = cache(Database)


class _Rows(Indexed):
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._execute = connection.execute

    def __getitem__(self, key: str) -> str:
        for (value,) in self._execute("SELECT value FROM items WHERE key = ?", [key]):
            return str(value)
        raise KeyError(key)

    def starting(self, prefix: str) -> dict[str, str]:
        limits = [prefix, prefix + chr(sys.maxunicode)]
        rows = self._execute("SELECT key, value FROM items WHERE key BETWEEN ? AND ?", limits)
        return {key: str(value) for key, value in rows}

    def __setitem__(self, key: str, value: str) -> None:
        self._execute("REPLACE INTO items VALUES (?, ?)", [key, value])

    def __delitem__(self, key: str) -> None:
        self._execute("DELETE FROM items WHERE key = ?", [key])

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._execute("SELECT key FROM items").fetchall())

    def __len__(self) -> int:
        return len(list(iter(self)))
