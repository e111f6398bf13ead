"""A mistake that a review marked, as a puzzle. It accepts any move that is not clearly worse."""

from __future__ import annotations

import json
from hashlib import sha256
from typing import Any, NamedTuple

from ..errors import RecordError
from ..experiments.coaching.verdicts import clear_gain
from ..experiments.simulation.continuations import continuations
from ..game import match_file
from ..game.match import Match
from ..game.move_names import action_of, as_listed
from ..game.moves import Move
from ..game.round import replay
from ..game.view import View, view_of

# About what a review gives to a choice that it doubts.
_WORK = 2_000_000
# Not the review's, whose deals picked the better move and so flatter it.
_SEED = 1


class Puzzle(NamedTuple):
    """The moment before the mistake, in a match of that one round."""

    match: Match
    played: Move
    better: Move
    cost: float

    @classmethod
    def of(cls, before: Match, played: Move, better: Move, cost: float) -> Puzzle:
        setup = before.position.setup
        alone = Match.begin(
            before.rules, before.seed, setup.opening, before.round, setup.before.scores
        )
        position = replay(alone.position, match_file.round_data(before.position)["moves"])
        return cls(alone._replace(position=position), played, better, cost)

    @classmethod
    def from_data(cls, data: dict[str, Any] | None) -> Puzzle:
        if not data or not isinstance(data.get("cost"), float):
            raise RecordError("It is damaged.")
        match = match_file.from_data(data.get("position"))
        played, better = (match.resolve(data.get(name)) for name in ("played", "better"))
        return cls(match, played, better, data["cost"])

    def to_data(self) -> dict[str, Any]:
        moves = {"played": str(self.played), "better": str(self.better)}
        return {"position": match_file.to_data(self.match), **moves, "cost": round(self.cost, 2)}

    @property
    def key(self) -> str:
        """The same whenever this position is reviewed."""
        position = match_file.round_data(self.match.position)
        return sha256(json.dumps(position).encode()).hexdigest()[:12]

    @property
    def view(self) -> View:
        return view_of(self.match.position, self.match.seat_in_turn())

    def judge(self, move: Move) -> tuple[bool, str]:
        """Whether a legal move solves it, and why. It goes by what the seat could know."""
        view = self.view
        tried, played, better = (as_listed(view, m) for m in (move, self.played, self.better))
        if tried == better:
            gain = f"It gains about {self.cost:.2f} points on your choice then"
            return True, f"{gain}, which was to {action_of(view, played)}."
        if tried == played:
            return False, f"That is what you chose then. It costs about {self.cost:.2f} points."
        plan = continuations(self.match, "hard", _SEED, "auto")
        if loss := clear_gain(plan, tried, better, _WORK):
            return False, f"That costs about {loss.value:.2f} points against the best move found."
        return (
            True,
            f"Review's move was to {action_of(view, better)}, and it is not clearly better.",
        )
