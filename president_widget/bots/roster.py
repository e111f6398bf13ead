"""The built-in bots by name."""

from reprlib import repr as brief

from .. import bots
from ..engine.view import Bot
from ..errors import PresidentError

BOTS: dict[str, Bot] = {name: getattr(bots, name) for name in bots.__all__ if name != "reason"}
# What bots are called at a table, by seat.
NICKNAMES = ("Hare", "Otter", "Heron", "Fox", "Badger", "Wren", "Lynx", "Stoat", "Mole", "Crane")


def as_bot(bot: object) -> Bot:
    """A bot from whatever stands for one: a function, or the name of a built-in bot."""
    if callable(bot):
        return bot
    if isinstance(bot, str) and bot.strip().lower() in BOTS:
        return BOTS[bot.strip().lower()]
    raise PresidentError(
        f"{brief(bot)} is not a bot. Give a function of a View, or one of: {', '.join(BOTS)}."
    )
