"""Search a position with every hand in sight."""

from president_widget.solver.search import Search, carry_on

from ..record_types import Record, numbers_of
from ..solving import WALK, StateTree, forget
from . import WORK_OF_CALL

RECORDS = {"search": numbers_of(Search()), "walk": WALK}


def solve(tables: Record, moves: Record, walk: Record, search: Record) -> int:
    """Carry the search on from `states[search.depth]`, and give the status of `carry_on`."""
    if not walk.used:
        forget(walk)
    stop = min(walk.budget, search.positions + WORK_OF_CALL)
    return carry_on(StateTree(tables, moves, walk), search, stop)
