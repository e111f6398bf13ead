"""How functions get compiled, cached and announced."""

from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from hashlib import sha256
from importlib import import_module
from inspect import getmembers, isfunction
from pathlib import Path
from pickle import UnpicklingError
from threading import get_ident
from typing import Any, TypeVar, cast

from numba.core import event
from numba.core.caching import FunctionCache
from numba.extending import register_jitable

from .machine import OPTIONS, REPLACED

Function = TypeVar("Function", bound=Callable[..., Any])
_PACKAGE = Path(__file__).parents[2]
# Every function of these modules may be called by compiled code.
_SHARED = [
    *(path for path in sorted((_PACKAGE / "core").rglob("*.py")) if path.stem != "__init__"),
    *(
        _PACKAGE / "bots" / f"{name}.py"
        for name in (
            *("packed", "spot", "weakest"),
            *[f"hard_bot/{name}" for name in ("exchange", "odds", "plan", "sets", "tactics")],
            *[f"prudence/{name}" for name in ("fouls", "safety", "wins")],
            *[f"hard_bot/splitting/{name}" for name in ("choice", "shapes", "split", "threats")],
            *("expert_bot/remit", "expert_bot/memory", "expert_bot/features"),
        )
    ),
    *sorted((_PACKAGE / "bots" / "expert_bot" / "family").glob("[!_]*.py")),
]
# Compiled code takes constants and records' fields from these, but calls nothing in them.
_CONSTANTS = [
    _PACKAGE / "bots" / f"{name}.py"
    for name in (
        "hard_bot/bot",
        "hard_bot/weights",
        "hard_bot/splitting/desk",
        "expert_bot/network",
    )
]
# The modules of this folder that only call compiled code.
_CALLERS = {"__init__", "deals", "pieces", "runner"}
# Those whose calls would cost as much as their work.
_HOT = {
    *[
        "advance",
        "_play",
        "put_on_pile",
        "line_up",
        "next_turn",
        "clear_pile",
        "empty_pile",
        "lead",
    ],
    *["next_seat", "first_from", "take_from", "pass_turn", "plain_plays", "plain_move", "nth_card"],
    *["count_plain", "plain_set", "chosen", "chance_counter", "at_least", "total", "is_met"],
    *["offer", "is_free_lead", "_reading", "_with_cards"],
    *["count", "hand_size", "shares_of", "threat", "_sets_with", "sets_in", "height", "survival"],
    *[
        "choice_among_sets",
        "_set_score",
        "_plan",
        "_plan_after",
        "_group",
        "with_group",
        "set_worth",
    ],
    *["rivals_of", "answering", "play_score", "lead_score", "retake_score", "pass_score"],
    *["_blocking", "may_be_won", "can_demote", "above_all", "ranks_with_sets", "inherits_lead"],
    *["add_fact", "_threat", "_longest", "_title", "spot_in"],
}


def jitable(function: Function) -> Function:
    """Let compiled code call a function. Python still calls it as it is written."""
    return register_jitable(**OPTIONS)(function)


def inlined(function: Function) -> Function:
    """As `jitable`, for the few functions whose calls would cost as much as their work."""
    return register_jitable(**OPTIONS, forceinline=True)(function)


def _share(path: Path) -> None:
    module = import_module(".".join(path.relative_to(_PACKAGE.parent).with_suffix("").parts))
    for name, function in getmembers(module, isfunction):
        if function.__module__ == module.__name__ and function not in REPLACED:
            (inlined if name in _HOT else jitable)(function)


def sources() -> list[Path]:
    """The files whose edits change compiled code."""
    own = [path for path in Path(__file__).parent.glob("*.py") if path.stem not in _CALLERS]
    return [*sorted(own), *_SHARED, *_CONSTANTS]


def fingerprint() -> str:
    return sha256(b"".join(map(Path.read_bytes, sources()))).hexdigest()


def cached(compiler: Callable[..., Any], function: Callable[..., Any]) -> Any:
    """Compile at once, with numba's cache beside the package or else in the user's folder."""
    with suppress(RuntimeError, OSError):  # Neither folder can be written.
        try:
            return compiler(cache=True)(function)
        except (EOFError, UnpicklingError):  # A file of the cache was cut short.
            FunctionCache(function).flush()  # type: ignore[no-untyped-call]
            return compiler(cache=True)(function)
    return compiler()(function)


def on_compiling(action: Callable[[], None]) -> AbstractContextManager[None]:
    """Within this context, act once if this thread starts to compile rather than find its cache."""
    return cast(
        AbstractContextManager[None], event.install_listener("numba:run_pass", _Once(action))
    )


class _Once(event.Listener):
    def __init__(self, action: Callable[[], None]) -> None:
        # numba tells every listener of every thread's work.
        self._actions, self._thread = [action], get_ident()

    def on_start(self, event: event.Event) -> None:
        if self._actions and get_ident() == self._thread:
            self._actions.pop()()

    def on_end(self, event: event.Event) -> None:
        pass


for _path in _SHARED:
    _share(_path)
