"""What Linux, macOS and Windows each do in their own way when processes are started."""

import sys
from contextlib import suppress
from typing import Any

# macOS has fork, but its system libraries may crash in a child that does not exec.
CAN_FORK = sys.platform == "linux"
# As in `subprocess`, which has them only on Windows.
_CREATE_NEW_PROCESS_GROUP, _CREATE_NO_WINDOW = 0x200, 0x8000000
# Two for each of the most entries, and some to spare.
_OPEN_FILES = 2_048


def apart() -> dict[str, Any]:
    """For `Popen`, so that Ctrl+C or a closed terminal does not reach the child."""
    if sys.platform == "win32":
        return {"creationflags": _CREATE_NEW_PROCESS_GROUP | _CREATE_NO_WINDOW}
    return {"start_new_session": True}


def allow_many_pipes() -> None:
    """macOS allows 256 open files until it is asked for more."""
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            with suppress(ValueError):
                most = hard if 0 <= hard < _OPEN_FILES else _OPEN_FILES
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
