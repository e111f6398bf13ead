"""Put off loading the compiled engine until Python has spent as long on small jobs."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

# In moves that the interpreter weighs meanwhile. A browser loads sooner, and interprets slower.
WORK_OF_LOADING: float = 250 if sys.platform == "emscripten" else 2_500

_is_barred = ContextVar("is_barred", default=False)
_work_so_far = 0


def is_worth_using(moves: int) -> bool:
    """Whether to weigh so many moves in the module: once such work has cost as much as loading."""
    global _work_so_far
    if _is_barred.get():
        return False
    _work_so_far += moves
    if _work_so_far <= WORK_OF_LOADING:
        return False
    # Only now, so that importing `Game` need not wait for it.
    from .instances import is_available

    return is_available()


@contextmanager
def interpreted() -> Iterator[None]:
    """Inside this block, `is_worth_using` says no."""
    token = _is_barred.set(True)
    try:
        yield
    finally:
        _is_barred.reset(token)
