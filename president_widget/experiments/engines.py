"""Choose between the compiled engine and the Python one, and check an experiment's seats."""

from collections.abc import Sequence
from contextlib import AbstractContextManager, nullcontext
from reprlib import repr as brief

from .. import checks
from ..bots import stretches
from ..bots.roster import as_bot, built_in_name
from ..compiled.instances import why_unavailable
from ..compiled.loading import interpreted
from ..errors import PresidentError
from ..game.match import Match
from ..game.view import Bot
from ..rules.hooks import own_classes
from ..rules.rules import Rules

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
    return not own_classes(rules) and all(stretches.code_of(bot) is not None for bot in bots)


def why_interpreted(rules: Rules, bots: Bots) -> str | None:
    """Why the compiled engine would have no seat to play at this table."""
    if not is_built_in(rules, ()):
        return "HouseRule classes run only on the Python engine."
    if not any(map(built_in_name, bots)):
        return "Every seat has a bot of your own, and those run only on the Python engine."
    return None


def choose_engine(engine: object, rules: Rules, bots: Bots) -> str:
    """Settle "auto", and check that the engine asked for can do the job."""
    name = checks.choice("engine", engine, ("auto", "python", "compiled"))
    if name == "python":
        return name
    lacking = why_interpreted(rules, bots) or why_unavailable()
    if lacking and name == "compiled":
        raise PresidentError(f'{lacking} Use engine="python" or "auto".')
    return "python" if lacking else "compiled"


def using(engine: str) -> AbstractContextManager[None]:
    """Under "python", not even a single decision of a built-in bot turns to the module."""
    return interpreted() if engine == "python" else nullcontext()


def played_out(engine: str, match: Match, bots: Bots, watched: int | None = None) -> Match:
    """`Match.play_out` on one of the engines."""
    if engine == "compiled":
        return stretches.play_out(match, bots, watched)
    with interpreted():
        return match.play_out(bots, watched)
