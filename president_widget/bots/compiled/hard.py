"""Hard on the compiled engine: the two judgements of `bots`, with their weights as arguments."""

from ...core.state import ASK, CALL
from ..hard_bot.exchange import exchange_choice
from ..hard_bot.sets import choice_among_sets
from ..hard_bot.splitting.choice import choice_by_splitting
from ..hard_bot.weights import Weights
from ..spot import spot_in
from .jit import inlined
from .records import Array, Record


@inlined
def among_sets(
    tables: Record, state: Record, moves: Record, notes: Record, weights: Weights
) -> int:
    spot = spot_in(tables, state, notes)
    if spot.task == ASK or spot.task == CALL:
        return exchange_choice(spot, moves)
    return choice_among_sets(spot, moves, weights)


@inlined
def by_splitting(
    tables: Record, state: Record, moves: Record, notes: Record, weights: Weights, desks: Array
) -> int:
    spot = spot_in(tables, state, notes)
    if spot.task == ASK or spot.task == CALL:
        return exchange_choice(spot, moves)
    return choice_by_splitting(tables, spot, moves, weights, desks[0])
