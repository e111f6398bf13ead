"""The choice between the two engines, and what work costs on each."""

from collections.abc import Sequence
from reprlib import repr as brief

from .. import checks
from ..bots.compiled import can_compile
from ..bots.roster import BOTS, as_bot
from ..engine.view import Bot
from ..errors import PresidentError
from ..games.rules import Rules
from ..games.when import When
from .extras import need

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
    """Whether the compiled engine has these rules and bots. Master uses it, but is not in it."""
    has_rules = all(isinstance(rule, When) for rule in rules.extra)
    return has_rules and all(bot in BOTS.values() for bot in bots) and BOTS["master"] not in bots


def choose_engine(engine: object, rules: Rules, bots: Bots) -> str:
    """Settle "auto", and check that the engine asked for can do the job."""
    name = checks.choice("engine", engine, ("auto", "python", "compiled"))
    if name == "auto":
        return "compiled" if is_built_in(rules, bots) and can_compile() else "python"
    if name == "compiled":
        if BOTS["master"] in bots:
            raise PresidentError(
                'Master takes a seat only with engine="python" or "auto". '
                "Its search is compiled all the same."
            )
        if not is_built_in(rules, bots):
            raise PresidentError(
                'Your own bots and HouseRule classes run only with engine="python" or "auto".'
            )
        need("numba", "The compiled engine")
        if not can_compile():
            raise PresidentError(
                'NUMBA_DISABLE_JIT turns the compiled engine off. Unset it, or use engine="auto".'
            )
    return name


def engine_at_hand(rules: Rules, seats: Seats = "hard") -> str:
    """The fastest engine that can start at once, without compiling."""
    bots = as_bots(seats, rules.players)
    if choose_engine("auto", rules, bots) == "python":
        return "python"
    from . import compiled

    return "compiled" if compiled.is_ready(bots) else "python"
