"""The built-in bots. A bot is any function from a `View` to a move."""

from typing import TYPE_CHECKING

from ..lazy import lazy_names

if TYPE_CHECKING:
    from .expert_bot.bot import expert as expert
    from .hard_bot.bot import easy as easy
    from .hard_bot.bot import hard as hard
    from .master_bot.bot import master as master
    from .reasons import reason as reason
    from .scoring import scores as scores
    from .simple import lowest as lowest
    from .simple import random as random

    __all__: list[str]
else:
    __all__, __getattr__, __dir__ = lazy_names(__name__)
