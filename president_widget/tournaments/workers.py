"""Start the processes that play batches. They are apart from the user's own joblib pool."""

import os
import signal
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from threading import Thread
from typing import Any, TypeAlias

from ..experiments.extras import has, need
from ..experiments.running import in_order, workers_for

# Each worker has a process for every entry, so more than this would need asking for.
_MOST_WORKERS = 4
_FEW_ROUNDS = 200

# Gives what a function gives for each tuple of arguments, in order.
Spread: TypeAlias = Callable[
    [Callable[..., Any], Iterable[tuple[Any, ...]]], Generator[Any, None, None]
]


def count_workers(jobs: int | None, rounds: int) -> int:
    if jobs is not None or not has("joblib"):
        return workers_for(jobs)
    from joblib import cpu_count
    from joblib.parallel import get_active_backend

    if get_active_backend()[1] is not None or not _is_local():
        return workers_for(None)
    return min(int(cpu_count()), _MOST_WORKERS) if rounds > _FEW_ROUNDS else 1


@contextmanager
def worker_pool(workers: int) -> Iterator[Spread]:
    if workers == 1 or not _is_local():
        yield partial(in_order, workers=workers)
        return
    need("psutil", "More than one worker")
    from joblib.externals.loky import ProcessPoolExecutor

    from .entries.processes import ONE_CORE

    pool = ProcessPoolExecutor(workers, initializer=_begin, initargs=[os.getpid()], env=ONE_CORE)

    def spread(
        function: Callable[..., Any], calls: Iterable[tuple[Any, ...]]
    ) -> Generator[Any, None, None]:
        futures = [pool.submit(function, *arguments) for arguments in calls]
        while futures:
            yield futures.pop(0).result()

    try:
        yield spread
    finally:
        pool.shutdown(kill_workers=True)


def _is_local() -> bool:
    """Unless `joblib.parallel_config` names another back end, such as a cluster."""
    from joblib.parallel import get_active_backend

    return type(get_active_backend()[0]).__name__ == "LokyBackend"


def _begin(referee: int) -> None:
    """A worker leaves Ctrl+C to the referee, and does not outlive it."""
    import psutil

    def follow() -> None:
        try:
            psutil.Process(referee).wait()
        finally:
            os._exit(1)

    # Not SIG_IGN, which the entries would inherit.
    signal.signal(signal.SIGINT, lambda *_: None)
    Thread(target=follow, daemon=True).start()
