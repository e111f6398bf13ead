"""Python processes that work in silence, and end with the process that started them."""

import os
import subprocess
import sys
from threading import Thread

_NICENESS = 10


def started(module: str, call: str, *, is_urgent: bool = True) -> "subprocess.Popen[bytes]":
    """A process that imports what this one would, and makes one call in a module."""
    script = f"import {__name__} as b; b.begin({is_urgent}); import {module} as m; m.{call}"
    search_path = os.pathsep.join(str(entry) or os.curdir for entry in sys.path)
    return subprocess.Popen(
        [sys.executable, "-c", script],
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONPATH": search_path, "PYTHONSAFEPATH": "1"},
        process_group=0,  # A notebook's stop button interrupts the kernel's whole group.
    )


def begin(is_urgent: bool) -> None:
    Thread(target=_end_with_parent, daemon=True).start()
    if not is_urgent and hasattr(os, "nice"):
        os.nice(_NICENESS)


def _end_with_parent() -> None:
    """The parent's end of the pipe closes however it ends, even if it is killed."""
    os.read(0, 1)
    os._exit(1)
