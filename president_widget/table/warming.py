"""Compiling the engine in the background, so that nobody at a table waits for it.

Another process fills numba's cache. Even importing numba in this one would hold up clicks.
"""

import os
from contextlib import suppress
from importlib.util import find_spec
from threading import Lock, Thread

from ..background import started
from ..engine.moves import Move
from ..engine.view import View

SWITCH = "PRESIDENT_WIDGET_WARM"
_OFF = ("0", "false", "no", "off")
_PIECES = "president_widget.bots.compiled.pieces"

_starting = Lock()
_watcher: Thread | None = None


def warm() -> None:
    """Begin to compile whatever is not cached, once in this process's life. It returns at once."""
    global _watcher
    if os.environ.get(SWITCH, "").strip().lower() in _OFF:
        return
    with _starting:
        if not _watcher and find_spec("numba"):
            _watcher = Thread(target=_watch, name="president_widget warming", daemon=True)
            _watcher.start()


def is_warming() -> bool:
    return bool(_watcher and _watcher.is_alive())


def master_meanwhile(view: View) -> Move:
    """Master, which does without the compiled engine until that is ready."""
    from ..bots.master_bot.bot import master_at_hand

    warm()
    return master_at_hand(view)


def _watch() -> None:
    # Where no process can be started, the Python engine goes on answering.
    with suppress(OSError), started(_PIECES, "cache_all()", is_urgent=False) as process:
        process.wait()
