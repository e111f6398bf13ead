"""Players. A bot is any function from a `View` to a move."""

from .expert_bot.bot import expert
from .hard_bot.bot import easy, hard
from .reasons import reason
from .simple import lowest, random

__all__ = ["easy", "expert", "hard", "lowest", "random", "reason"]


def __dir__() -> list[str]:
    return __all__
