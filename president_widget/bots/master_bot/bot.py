"""Master: play Expert's best moves out on likely deals, and make the one that does best."""

from contextlib import suppress

from ...errors import PresidentError
from ...game.moves import Move
from ...game.view import View
from ..expert_bot.bot import expert
from ..simple import moves_on_offer
from .candidates import candidates
from .race import race
from .stakes import stakes_of
from .stand_in import why_as_expert
from .trials import Trials

# For one move at most, in about microseconds. Work is counted and never timed, so a seed repeats.
WORK = 300_000
MOST_MOVES = 6


def master(view: View) -> Move:
    """Work out the likely hands of the others, try Expert's best moves on those, and make the best.

    It follows the rules in force, their points and, in a last round, the match's score. Where the
    compiled engine cannot serve, as under a `HouseRule` class, it plays as Expert.
    """
    if len(moves_on_offer(view)) > 1 and not why_as_expert(view.rules.extra):
        return search(view)
    return expert(view)


def search(view: View, work: int = WORK) -> Move:
    return next(iter(move_scores(view, work)))


def move_scores(view: View, work: int = WORK) -> dict[Move, float]:
    """The moves that it tries, its choice first, with the points that each gains on that one."""
    stakes = stakes_of(view)
    # The rules may fail on an imagined deal, and that must not stop the real one.
    with suppress(PresidentError):
        doubts = candidates(view, MOST_MOVES, stakes.wants_to_go_out)
        if len(doubts) == 1:
            return dict.fromkeys(doubts, 0)
        return race(doubts, Trials(view, stakes.watched), stakes.worth, work)
    return {expert(view): 0}
