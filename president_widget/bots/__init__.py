"""Players. A bot is any function from a `View` to a move."""

from importlib import import_module
from typing import TYPE_CHECKING

from .simple import lowest, random

if TYPE_CHECKING:
    from .expert_bot.bot import expert
    from .hard_bot.bot import easy, hard
    from .master_bot.bot import master
    from .reasons import reason

__all__ = ["easy", "expert", "hard", "lowest", "master", "random", "reason"]

# Each is imported on first use, so that a table opens without them.
_HOMES = {
    "easy": "hard_bot.bot",
    "hard": "hard_bot.bot",
    "expert": "expert_bot.bot",
    "master": "master_bot.bot",
    "reason": "reasons",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        globals()[name] = getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        return globals()[name]
