"""The choice between the two engines, and what work costs on each."""

from collections.abc import Sequence
from importlib import import_module
from reprlib import repr as brief

from .. import checks
from ..bots.roster import BOTS, as_bot
from ..engine.view import Bot
from ..errors import PresidentError
from ..games.rules import Rules
from ..games.when import When
from .extras import has, need

Seats = str | Bot | Sequence[str | Bot]
Bots = tuple[Bot, ...]


def as_bots(seats: object, players: int) -> Bots:
    """A bot for each seat, from one for all or a list."""
    if isinstance(seats, int):
        raise PresidentError(
            f"The seats come second, so a number needs its name, such as matches={brief(seats)} "
            f"or samples={brief(seats)}."
        )
    if not isinstance(seats, list | tuple):
        return (as_bot(seats),) * players
    if len(seats) != players:
        raise PresidentError(
            f"seats must be one bot, or one for each of the {players} seats, not {brief(seats)}."
        )
    return tuple(map(as_bot, seats))


def is_built_in(rules: Rules, bots: Bots) -> bool:
    return all(isinstance(r, When) for r in rules.extra) and all(
        bot in BOTS.values() for bot in bots
    )


def choose_engine(engine: object, rules: Rules, bots: Bots) -> str:
    """Settle "auto", and check that the engine asked for can do the job."""
    name = checks.choice("engine", engine, ("auto", "python", "compiled"))
    if name == "auto":
        return "compiled" if is_built_in(rules, bots) and _can_compile() else "python"
    if name == "compiled":
        if not is_built_in(rules, bots):
            raise PresidentError(
                'Your own bots and HouseRule classes run only with engine="python" or "auto".'
            )
        need("numba", "The compiled engine")
        if not _can_compile():
            raise PresidentError(
                'NUMBA_DISABLE_JIT turns the compiled engine off. Unset it, or use engine="auto".'
            )
    return name


def _can_compile() -> bool:
    return has("numba") and not import_module("numba").config.DISABLE_JIT


def engine_at_hand(rules: Rules, seats: Seats = "hard") -> str:
    """The fastest engine that can start at once, without compiling."""
    bots = as_bots(seats, rules.players)
    if choose_engine("auto", rules, bots) == "python":
        return "python"
    from . import compiled

    return "compiled" if compiled.is_ready(bots) else "python"
