"""Getting the pieces of `kernel`: from numba's cache, or by compiling them side by side."""

import sqlite3
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from threading import RLock
from typing import Any

from numba import config
from numba.core.caching import FunctionCache

from ...background import started
from . import kernel
from .jit import on_compiling

_NOTICE = "Compiling the fast engine. This happens once, and serves all rules."
# Seconds between two chances for an interrupt, while waiting for another process.
_PATIENCE = 0.2
_compiling = RLock()


class _NotCompiled(Exception):
    pass


def are_at_hand(names: Sequence[str]) -> bool:
    if not _compiling.acquire(blocking=False):
        return False
    try:
        return all(map(_load, names))
    finally:
        _compiling.release()


def obtain(names: Sequence[str]) -> list[Any]:
    with _compiling:
        if missing := [name for name in dict.fromkeys(names) if not _load(name)]:
            print(_NOTICE, file=sys.stderr, flush=True)
            with ExitStack() as others:
                # numba compiles on one core. The other processes leave their work in its cache.
                # If one fails, its piece is compiled here instead, and shows its error then.
                calls = [f"compile_piece({name!r})" for name in missing[1:] if cache_folder()]
                processes = [others.enter_context(started(__name__, call)) for call in calls]
                for process in processes:
                    others.callback(process.kill)
                compile_piece(missing[0])
                for process in processes:
                    process.wait()
        return [getattr(kernel, name)() for name in names]


def cache_all() -> None:
    """Compile every piece, on one core, unless there is no cache to leave it in."""
    if cache_folder() and not config.DISABLE_JIT:  # type: ignore[attr-defined]
        for name in names_of_all():
            compile_piece(name)


def names_of_all() -> list[str]:
    cached = [piece for piece in vars(kernel).values() if hasattr(piece, "cache_info")]
    return [piece.__name__ for piece in cached if piece.__module__ == kernel.__name__]


def compile_piece(name: str) -> None:
    with _alone(name):
        getattr(kernel, name)()


def _load(name: str) -> bool:
    """Load a piece if that takes no compiling."""

    def give_up() -> None:
        raise _NotCompiled

    piece = getattr(kernel, name)
    try:
        if not piece.cache_info().currsize:
            with on_compiling(give_up):
                piece()
    except _NotCompiled:
        return False
    return True


@contextmanager
def _alone(name: str) -> Iterator[None]:
    """Wait while another process compiles this piece.

    SQLite locks a file on every system, and the lock ends with its process, even a killed one.
    """
    with ExitStack() as stack:
        # Without the lock, the worst is that a piece is compiled twice.
        with suppress(sqlite3.Error):
            if folder := cache_folder():
                lock = sqlite3.connect(folder / f"{name}.lock", timeout=_PATIENCE)
                stack.callback(lock.close)
                while not _is_taken(lock):
                    pass
        yield


def _is_taken(lock: sqlite3.Connection) -> bool:
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        return False
    return True


def cache_folder() -> Path | None:
    """None if numba finds no folder that it can write."""
    try:
        return Path(FunctionCache(kernel.loop.__wrapped__).cache_path)  # type: ignore[no-untyped-call]
    except RuntimeError:
        return None
