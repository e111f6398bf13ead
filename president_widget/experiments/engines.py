"""The choice between the two engines, and what work costs on each."""

from collections.abc import Sequence
from importlib import import_module
from reprlib import repr as brief

from .. import checks
from ..bots.roster import BOTS, as_bot
from ..engine.view import Bot
from ..errors import PresidentError
from ..games.rules import Rules
from ..games.tables import whens_of
from ..games.when import When
from ..words import name_of
from .extras import has, need

Seats = str | Bot | Sequence[str | Bot]
Bots = tuple[Bot, ...]

# The work of one decision, in about microseconds. Default efforts are counted in these units and
# never timed, so a seed gives the same figures on every machine.
_WORK: dict[str, dict[str | None, float]] = {
    "python": {"random": 35, "lowest": 28, "expert": 400, None: 160},
    "compiled": {"random": 0.05, "lowest": 0.05, "expert": 3, None: 0.6},
}
_WORK_OF_RULE = 15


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


def work_of_decision(engine: str, bots: Bots) -> float:
    work = _WORK[engine]
    return sum(work.get(name_of(bot), work[None]) for bot in bots) / len(bots)


def work_of_playout(engine: str, rules: Rules, bots: Bots, cards: int) -> float:
    """The work of playing a round out with this many cards in the hands."""
    hooks = _WORK_OF_RULE * (len(whens_of(rules)) + len(rules.extra)) if engine == "python" else 0
    decisions = 2 + cards * (0.6 + 0.2 * rules.players)
    # Larger hands, and wild jokers, give each decision more moves to weigh.
    breadth = (0.5 + 0.07 * cards / rules.players) * (1.5 if rules.wild_jokers else 1)
    return decisions * breadth * (work_of_decision(engine, bots) + hooks)


def affordable(work: float, budget: float, most: int) -> int:
    """How many items of this much work fit a budget, as a round number of at least 2."""
    digits = str(max(2, min(int(budget / work), most)))
    return int(digits[0].ljust(len(digits), "0"))
