"""Reading from a process without waiting for ever: one that it started may hold the pipe open."""

import select
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import IO

from .protocol import MAX_LINE

_PATIENCE = 0.1


class Polled:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._poll = pipe, select.poll()
        self._poll.register(pipe, select.POLLIN)

    def read(self) -> bytes | None:
        """What has come, which is empty at the end, or None if nothing comes for a moment."""
        return self._pipe.read(MAX_LINE) if self._poll.poll(1_000 * _PATIENCE) else None

    def close(self) -> None:
        self._pipe.close()


class Threaded:
    """Windows cannot poll a pipe, nor close one while a thread reads it."""

    def __init__(self, pipe: IO[bytes]) -> None:
        self._blocks, self._is_closed = Queue[bytes](maxsize=1), False
        Thread(target=self._pump, args=[pipe], daemon=True).start()

    def read(self) -> bytes | None:
        with suppress(Empty):
            return self._blocks.get(timeout=_PATIENCE)
        return None

    def close(self) -> None:
        self._is_closed = True
        with suppress(Empty):
            self._blocks.get_nowait()

    def _pump(self, pipe: IO[bytes]) -> None:
        with pipe:
            block = b"?"
            while block and not self._is_closed:
                self._blocks.put(block := pipe.read(MAX_LINE))


def reader_of(pipe: IO[bytes]) -> Polled | Threaded:
    return Polled(pipe) if hasattr(select, "poll") else Threaded(pipe)
