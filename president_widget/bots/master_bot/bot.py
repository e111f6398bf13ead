"""Master: Expert's best moves, raced on imagined deals."""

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
WORK = 280_000
MOST_MOVES = 6


def master(view: View) -> Move:
    """Play out Expert's best moves on imagined deals, the likelier ones most, and make the best.

    It follows the rules in force, their points and, in a last round, the match's score. Where the
    compiled engine cannot serve, as under a `HouseRule` class, it plays as Expert.
    """
    if len(moves_on_offer(view)) > 1 and not why_as_expert(view.rules.extra):
        return search(view)
    return expert(view)


def search(view: View, work: int = WORK, *, weighs: bool = True) -> Move:
    """With `weighs`, the deals count by how well they explain the others' play."""
    stakes = stakes_of(view)
    doubts = candidates(view, MOST_MOVES, stakes.wants_to_go_out)
    if len(doubts) > 1:
        try:
            trials = Trials(view, work, stakes.watched, weighs)
            return race(doubts, trials, stakes.worth, work)
        except PresidentError:
            # The rules may fail on an imagined deal, and that must not stop the real one.
            pass
    return next(iter(doubts))
