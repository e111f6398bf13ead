"""Expert: the move that its network scores highest."""

from collections.abc import Iterable

from ...engine.moves import Move
from ...engine.view import View
from ..packed import RANKS, pack
from ..simple import first_move
from ..spot import spot_of
from .features import MAX_FACTS, gift_steps, move_facts, table_facts
from .memory import memory_of
from .network import network


def expert(view: View) -> Move:
    """Ask a network, trained by self-play, that knows the cards played, passes and the exchange."""
    if len(view.legal_moves) < 2:
        return first_move(view)
    moves = {pack(move.cards): move for move in view.legal_moves}
    spot, net, facts = spot_of(view), network(), [0] * MAX_FACTS
    tally = table_facts(spot, memory_of(view), facts)
    table = net.summed(facts)

    def best(options: Iterable[int], missing: int) -> int:
        def score(cards: int) -> int:
            move_facts(spot, tally, cards, missing, facts)
            return net.score(table + net.summed(facts))

        return max(options, key=score)

    if view.phase != "exchange":
        return moves[best(moves, 0)]
    # Card by card, since there can be thousands of whole gifts.
    gift, steps = 0, [0] * RANKS
    for missing in range(len(view.legal_moves[0].cards), 0, -1):
        gift = best(steps[: gift_steps(spot.hand, gift, steps)], missing)
    return moves[gift]
