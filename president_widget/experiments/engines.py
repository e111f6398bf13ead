"""The choice between the two engines, and what work costs on each."""

from collections.abc import Sequence
from reprlib import repr as brief

from .. import checks
from ..bots.roster import BOTS, as_bot
from ..compiled.instances import is_available, why_unavailable
from ..engine.view import Bot
from ..errors import PresidentError
from ..games.rules import Rules
from ..games.when import When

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
        return "compiled" if is_built_in(rules, bots) and is_available() else "python"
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
        if lacking := why_unavailable():
            raise PresidentError(f'{lacking} engine="auto" does without it.')
    return name
