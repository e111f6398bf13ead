"""Expert: the move that its network scores highest."""

from collections.abc import Iterable

from ...cards import counts_of
from ...engine.moves import Move
from ...engine.view import View
from ..hard_bot.bot import hard
from ..packed import PLAIN_RANKS
from ..prudence.step import prudent
from ..simple import moves_on_offer
from ..spot import outline_of, spot_of
from .features import MAX_FACTS, gift_steps, move_facts, table_facts
from .memory import memory_of
from .network import network


def expert(view: View) -> Move:
    """Ask a network, trained by self-play, that knows the cards played, passes and the exchange."""
    if len(moves_on_offer(view)) > 1:
        view = prudent(view, spot_of(view))
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    if not outline_of(view.rules).suits_expert or view.phase not in ("play", "exchange"):
        return hard(view)
    moves: dict[int, Move] = {}
    for move in view.legal_moves:
        moves.setdefault(counts_of(move.cards), move)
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
    gift, steps = 0, [0] * PLAIN_RANKS
    for missing in range(len(view.legal_moves[0].cards), 0, -1):
        gift = best(steps[: gift_steps(spot.hand, gift, steps)], missing)
    return moves[gift]
