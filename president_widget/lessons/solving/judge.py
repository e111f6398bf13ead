"""Judge a learner's try at a step after each move. Nothing here changes a game."""

from typing import Literal, NamedTuple

from ...game.match import Match
from ...game.moves import Move
from .feedback import why_wrong
from .solver import StepSolver

_OUTCOMES = {"open": "good", "solved": "solved", "failed": "wrong"}
_UNSOLVABLE = "The goal was already out of reach before that move."


class Try(NamedTuple):
    """A try at a step, as far as `match`."""

    match: Match
    status: Literal["open", "solved", "failed"] = "open"
    feedback: str | None = None
    # The learner's moves that were judged, each with the match just before it.
    moves: tuple[tuple[Match, Move], ...] = ()

    @property
    def outcome(self) -> str:
        """What the learner's last move came to."""
        return _OUTCOMES[self.status]


def after_move(solver: StepSolver, so_far: Try, move: object) -> Try:
    """The try after a move by any seat. The first verdict stands."""
    before = so_far.match
    match = before.play(move)
    now = so_far._replace(match=match)
    if so_far.status != "open":
        return now
    if before.position.turn == solver.seat:
        now = now._replace(moves=(*now.moves, (before, match.position.history[-1].move)))
    verdict = solver.verdict(match.position)
    if verdict:
        return now._replace(status="solved", feedback=solver.step.success or "Well done!")
    if not now.moves:
        return now if verdict is None else now._replace(status="failed", feedback=_UNSOLVABLE)
    if verdict is None and not solver.is_lost(match.position):
        return now
    blamed, blunder = now.moves[-1]
    if solver.is_lost(blamed.position):
        return now._replace(status="failed", feedback=_UNSOLVABLE)
    return now._replace(status="failed", feedback=why_wrong(solver, blamed.position, blunder))


def after_replies(solver: StepSolver, so_far: Try) -> Try:
    """The try once the opponents have moved. They answer a wrong move too, to show why."""
    while (position := so_far.match.position).turn != solver.seat:
        if solver.verdict(position) is not None or position.turn is None:
            break
        so_far = after_move(solver, so_far, solver.reply(position))
    return so_far
