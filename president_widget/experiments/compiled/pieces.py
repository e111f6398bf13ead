"""Getting the pieces of `kernel`: from numba's cache, or by compiling them side by side."""

import os
import subprocess
import sys
from collections.abc import Sequence
from contextlib import ExitStack
from threading import RLock
from typing import Any

from . import kernel
from .jit import on_compiling

_NOTICE = "Compiling the fast engine. This happens once, and serves all rules."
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
                processes = [others.enter_context(_started(name)) for name in missing[1:]]
                for process in processes:
                    others.callback(process.kill)
                getattr(kernel, missing[0])()
                for process in processes:
                    process.wait()
        return [getattr(kernel, name)() for name in names]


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


def _started(name: str) -> "subprocess.Popen[bytes]":
    """If this process fails, the piece is compiled here instead, and shows its error then."""
    command = [sys.executable, "-c", f"import {kernel.__name__} as kernel; kernel.{name}()"]
    search_path = os.pathsep.join(entry or os.curdir for entry in sys.path)
    silence = subprocess.DEVNULL
    return subprocess.Popen(
        command,
        stdin=silence,
        stdout=silence,
        stderr=silence,
        env=os.environ | {"PYTHONPATH": search_path, "PYTHONSAFEPATH": "1"},
    )
