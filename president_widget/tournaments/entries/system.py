"""Start processes and read from them, where Linux, macOS and Windows differ."""

import select
import sys
from contextlib import suppress
from queue import Empty, Queue
from threading import Thread
from typing import IO, Any

# macOS has fork, but its system libraries may crash in a child that does not exec.
CAN_FORK = sys.platform == "linux"
# As in `subprocess`, which has them only on Windows.
_CREATE_NEW_PROCESS_GROUP, _CREATE_NO_WINDOW = 0x200, 0x8000000
# A read never waits for ever, since a process that an entry started may hold its pipe open.
_PATIENCE = 0.1
_BLOCK = 65_536


def apart() -> dict[str, Any]:
    """For `Popen`, so that Ctrl+C or a closed terminal does not reach the child."""
    if sys.platform == "win32":
        return {"creationflags": _CREATE_NEW_PROCESS_GROUP | _CREATE_NO_WINDOW}
    return {"start_new_session": True}


def allow_open_files(count: int) -> None:
    """macOS allows 256 open files until it is asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            with suppress(ValueError):
                most = hard if 0 <= hard < count else count
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


class PolledReader:
    def __init__(self, pipe: IO[bytes]) -> None:
        self._pipe, self._poll = pipe, select.poll()
        self._poll.register(pipe, select.POLLIN)

    def read(self) -> bytes | None:
        """What has come, which is empty at the end, or None if nothing comes for a moment."""
        return self._pipe.read(_BLOCK) if self._poll.poll(1_000 * _PATIENCE) else None

    def close(self) -> None:
        self._pipe.close()


class ThreadedReader:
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
                self._blocks.put(block := pipe.read(_BLOCK))


def reader_of(pipe: IO[bytes]) -> PolledReader | ThreadedReader:
    return PolledReader(pipe) if hasattr(select, "poll") else ThreadedReader(pipe)
