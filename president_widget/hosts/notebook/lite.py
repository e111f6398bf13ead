"""The store in JupyterLite, whose kernel ends with the page."""

import sqlite3
import sys
from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from pathlib import Path

from ...storage.entries import Texts
from ...storage.sqlite import items_in, user_database, user_path
from ...storage.store import Result, Store


class WholeFile(Store):
    """The usual SQLite file, read whole and written whole, which is quick enough to wait for.

    On JupyterLite's drive each call on a file is a trip to the page, and SQLite makes dozens for
    a transaction. They buy nothing: the drive has no locks, and stores a file at once on closing.
    """

    failures = (*Store.failures, sqlite3.Error)

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.path = path
        # A reload could leave one of these behind, and SQLite would lay its old pages over ours.
        with suppress(OSError):
            path.with_name(f"{path.name}-journal").unlink()

    def transact(self, work: Callable[[Texts], Result], *, writes: bool) -> Result:
        if not self.path.exists():
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch()
        with (
            # Not "wb", which would first store an empty file. The database never shrinks.
            self.path.open("r+b" if writes else "rb") as file,
            closing(sqlite3.connect(":memory:", isolation_level=None)) as connection,
        ):
            if stored := file.read():
                connection.deserialize(stored)
            result = work(items_in(connection))
            if writes:
                file.seek(0)
                file.write(connection.serialize())
            return result

    def __str__(self) -> str:
        return str(self.path)


# One object per file, as on a desktop.
_whole_file_at = cache(WholeFile)


def kernel_store() -> Store:
    return _whole_file_at(user_path()) if sys.platform == "emscripten" else user_database()
