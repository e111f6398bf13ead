"""Measure an entry's own time and memory, without the time that it waits for a core."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from time import perf_counter

import psutil

TICK = 0.02
_PAUSE = 5 * TICK


class Clock:
    """It stands still while the referee does: after Ctrl+Z, or under a laptop's lid.

    It must be ticked all the time, since it knows a pause by the gap.
    """

    def __init__(self) -> None:
        self._last_tick = 0.0, perf_counter()

    def now(self) -> float:
        return self._reading()[0]

    def tick(self) -> None:
        self._last_tick = self._reading()

    def _reading(self) -> tuple[float, float]:
        (reading, then), now = self._last_tick, perf_counter()
        return reading + (now - then if now - then < _PAUSE else TICK), now


class Turn:
    """One question's time, less what the process spends waiting for a core."""

    def __init__(self, clock: Clock, seconds: float) -> None:
        self._clock, self._began, self.seconds = clock, clock.now(), seconds
        self._first_wait: float | None = None
        self._waited = 0.0

    @property
    def spent(self) -> float:
        return self._clock.now() - self._began - self._waited

    def excuse_waiting(self, pid: int) -> None:
        """From the first call on, so that a quick answer costs no look at all."""
        waited = time_in_queue(pid)
        if self._first_wait is None:
            self._first_wait = waited
        self._waited = max(self._waited, waited - self._first_wait)


def time_in_queue(pid: int) -> float:
    """The seconds that a process has waited for a free core. Only Linux tells."""
    try:
        return int(Path(f"/proc/{pid}/schedstat").read_bytes().split()[1]) / 1e9
    except (OSError, IndexError):
        return 0.0


def uses_more(family: Sequence[psutil.Process], limit: int) -> bool:
    """Whether these processes hold more bytes. What they share, as after a fork, counts once."""
    sizes = {}
    for member in family:
        with suppress(psutil.Error):
            sizes[member] = member.memory_info().rss
    if sum(sizes.values()) <= limit:
        return False
    *others, largest = sorted(sizes, key=sizes.__getitem__)
    used = sizes[largest]
    for member in others:
        # This takes far longer, and macOS may refuse it.
        with suppress(psutil.Error):
            used += member.memory_full_info().uss
    return used > limit
