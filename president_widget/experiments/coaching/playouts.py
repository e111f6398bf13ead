"""Play each move out from a view alone, for a user's bot that searches."""

from collections.abc import Iterable
from functools import partial

from ... import checks
from ...core.plays.play import MAX_MOVES
from ...errors import PresidentError
from ...game.game import as_seed
from ...game.move_names import listed_move
from ...game.moves import Move, MoveLike
from ...game.view import View
from ..engines import Seats
from ..running import run
from ..simulation.continuations import continuations_of
from .analysing import MAX_SAMPLES


def playouts(
    view: View,
    seats: Seats = "hard",
    samples: int = 1000,
    *,
    moves: Iterable[MoveLike] | None = None,
    seed: int | None = None,
    engine: str = "auto",
) -> dict[Move, float]:
    """The mean points of this round for each legal move, or for each of `moves`, as in `analyse`.

    Every move is played out by `seats` on the same `samples` imagined deals. Without a `seed`
    they come from `view.rng`, so a bot that calls this plays a seeded match the same way again.
    """
    if not isinstance(view, View):
        raise PresidentError(f"Give a View, such as game.view(0), not a {type(view).__name__}.")
    if not view.legal_moves:
        raise PresidentError(f"Seat {view.seat} is not in turn, so it has no moves to play out.")
    samples = checks.whole("samples", samples, 1, MAX_SAMPLES)
    if isinstance(moves, str) or not isinstance(moves, Iterable | None):
        checks.refuse("moves", "a list of legal moves", moves)
    if moves is None and len(view.legal_moves) > MAX_MOVES:
        raise PresidentError(
            f"There are {len(view.legal_moves):,} legal moves, and at most {MAX_MOVES:,} are "
            "played out. Name some in moves."
        )
    tried = list(view.legal_moves) if moves is None else [listed_move(view, m) for m in moves]
    seed = view.rng.getrandbits(64) if seed is None else as_seed(seed)
    plan = continuations_of(view, seats, seed, engine)
    if not tried:
        return {}
    tries = run(partial(plan.try_moves, tried), [plan], samples, "samples", 1, progress=False)
    rows = tries.points_by_move(len(tried))
    return {move: sum(row) / len(row) for move, row in zip(tried, rows, strict=True)}
