"""How functions get compiled, cached and announced."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from hashlib import sha256
from inspect import getmembers, isfunction
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar, cast

from numba.core import event
from numba.extending import register_jitable

from ...bots import packed, spot
from ...bots.expert_bot import features as expert_features
from ...bots.expert_bot import memory as expert_memory
from ...bots.hard_bot import judgement, odds

Function = TypeVar("Function", bound=Callable[..., Any])
# No check for zero at each division, and no counting of references, so no allocation either.
OPTIONS: dict[str, Any] = {"error_model": "numpy", "_nrt": False}
# The functions of `bots` to compile as `inlined`.
_HOT = {
    *["count", "hand_size", "shares_of", "threat", "_sets_with", "sets_in", "height", "survival"],
    *["survey", "move_score", "_plan", "_plan_after", "_group", "_with_group", "_set_worth"],
    *["_answering", "_lead_score", "_blocking", "_retaking", "_pass_score"],
    *["_add", "_threat", "_longest", "_title"],
}


def jitable(function: Function) -> Function:
    """Let compiled code call a function. Python still calls it as it is written."""
    return register_jitable(**OPTIONS)(function)


def inlined(function: Function) -> Function:
    """As `jitable`, for the few functions whose calls would cost as much as their work."""
    return register_jitable(**OPTIONS, forceinline=True)(function)


def _share(*modules: ModuleType) -> None:
    """Let compiled code call the functions of plain Python modules."""
    for module in modules:
        for _, function in getmembers(module, isfunction):
            if function.__module__ == module.__name__:
                (inlined if function.__name__ in _HOT else jitable)(function)


def fingerprint() -> str:
    """Of the sources in this folder and in `bots`, which hold all that gets compiled."""
    folders = [Path(__file__).parent, Path(packed.__file__).parent]
    paths = [path for folder in folders for path in sorted(folder.rglob("*.py"))]
    return sha256(b"".join(map(Path.read_bytes, paths))).hexdigest()


def cached(compiler: Callable[..., Any], function: Callable[..., Any]) -> Any:
    """Apply a numba decorator, with its cache beside the package or else in the user's folder."""
    try:
        return compiler(cache=True)(function)
    except RuntimeError:  # Neither folder can be written.
        return compiler()(function)


def on_compiling(action: Callable[[], None]) -> AbstractContextManager[None]:
    """Within this context, act once if numba starts to compile rather than find its cache."""
    return cast(
        AbstractContextManager[None], event.install_listener("numba:run_pass", _Once(action))
    )


class _Once(event.Listener):
    def __init__(self, action: Callable[[], None]) -> None:
        self._actions = [action]

    def on_start(self, event: event.Event) -> None:
        if self._actions:
            self._actions.pop()()

    def on_end(self, event: event.Event) -> None:
        pass


_share(packed, spot, odds, judgement, expert_memory, expert_features)
