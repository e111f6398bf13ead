"""Master, and how much it searches on each engine."""

from ...engine.moves import Move
from ...engine.view import View
from ...errors import PresidentError
from ..compiled import can_compile
from ..simple import moves_on_offer
from .candidates import candidates
from .effort import COMPILED, INTERPRETED, Effort
from .race import Trials, race
from .stakes import stakes_of


def master(view: View) -> Move:
    """Play out Expert's best moves on imagined deals, the likelier ones most, and make the best.

    It follows the rules in force, their points and, in a last round, the match's score. With
    numba it searches far more, and its first move may have to wait for the compiler.
    """
    return search(view, COMPILED if _is_compilable(view) else INTERPRETED)


def master_at_hand(view: View) -> Move:
    """Master for a table: until the engine has been compiled, it does without."""
    if _is_compilable(view):
        from .compiled_trials import is_ready

        if is_ready(view.rules):
            return search(view, COMPILED)
    return search(view, INTERPRETED)


def search(view: View, effort: Effort) -> Move:
    moves_on_offer(view)
    stakes = stakes_of(view)
    doubts = candidates(view, effort.moves, stakes.wants_to_go_out)
    if len(doubts) > 1:
        try:
            return race(doubts, _trials(view, effort, stakes.watched), stakes.worth, effort.work)
        except PresidentError:
            # The rules may fail on an imagined deal, and that must not stop the real one.
            pass
    return next(iter(doubts))


def _is_compilable(view: View) -> bool:
    has_choice = len(moves_on_offer(view)) > 1
    return has_choice and all(rule._is_data for rule in view.rules.extra) and can_compile()


def _trials(view: View, effort: Effort, watched: int | None) -> Trials:
    if effort.is_compiled:
        from .compiled_trials import CompiledTrials

        return CompiledTrials(view, effort, watched)
    from .python_trials import PythonTrials

    return PythonTrials(view, watched)
