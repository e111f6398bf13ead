"""What the table says when a user's bot, rule or observer raises."""

import sysconfig
from pathlib import Path
from traceback import FrameSummary, extract_tb

from .. import checks
from ..errors import PresidentError

# What a user's code may raise without ending the table: `sys.exit()` too, but not an interrupt.
USER_ERRORS = (Exception, SystemExit)

_MAX_CAUSE = 400
_MAX_LINE = 120
_PACKAGE = Path(__file__).parents[1]


def describe_failure(culprit: str, error: BaseException) -> str:
    """Who failed, why, and at which line of the user's own code."""
    if isinstance(error, KeyboardInterrupt):
        text = f"{culprit} was interrupted."
    else:
        text = f"{culprit} failed. {cause_of(error)[:_MAX_CAUSE]}"
    if frame := _users_frame(error):
        line = f": {frame.line[:_MAX_LINE]}" if frame.line else "."
        text += f"\nIn {frame.name}, line {frame.lineno}{line}"
    return checks.sendable(text)


def cause_of(error: BaseException) -> str:
    if isinstance(error, PresidentError):
        return str(error)
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _users_frame(error: BaseException) -> FrameSummary | None:
    """The innermost frame outside all libraries or, for installed code, the outermost one."""
    # A house rule's error arrives as the cause of one of ours.
    errors = [error, error.__cause__] if isinstance(error, PresidentError) else [error]
    frames = [frame for each in errors if each for frame in extract_tb(each.__traceback__)]
    foreign = [frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)]
    own = [frame for frame in foreign if not _is_library(frame.filename)]
    return own[-1] if own else next(iter(foreign), None)


def _is_library(filename: str) -> bool:
    path = Path(filename)
    return (
        filename.startswith("<frozen")
        or path.is_relative_to(sysconfig.get_path("stdlib"))
        or bool({"site-packages", "dist-packages"}.intersection(path.parts))
    )
