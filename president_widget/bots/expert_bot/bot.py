"""Expert: the move that its network scores highest."""

from collections.abc import Iterable

from ...cards import counts_of
from ...core.state import NOBODY, State
from ...engine.foresight import state_of
from ...engine.moves import Move
from ...engine.view import View
from ...games.rules import tables_for
from ..hard_bot.bot import hard
from ..packed import PLAIN_RANKS
from ..prudence.step import prudent
from ..simple import moves_on_offer
from ..spot import TASKS, moves_of, spot_of
from .family.mind import Mind
from .family.move import weigh_up
from .family.options import UNDECIDED, list_options, option_play, take_option
from .family.table import size_up
from .features import MAX_FACTS, Facts, gift_steps, move_facts, table_facts
from .memory import Memory, memory_of, unplayed_suits
from .network import FAMILY, SETS, network
from .remit import is_trained_for, network_for


def expert(view: View) -> Move:
    """Ask a network, trained by self-play, that knows the cards played, passes and the exchange."""
    if len(moves_on_offer(view)) > 1:
        view = prudent(view, spot_of(view))
    if len(view.legal_moves) == 1:
        return view.legal_moves[0]
    which = network_for(view.rules)
    if not is_trained_for(which, TASKS[view.phase]):
        return hard(view)
    return _sets_move(view) if which == SETS else _family_move(view)


def _sets_move(view: View) -> Move:
    moves: dict[int, Move] = {}
    for move in view.legal_moves:
        moves.setdefault(counts_of(move.cards), move)
    spot, net, facts = spot_of(view), network(SETS), [0] * MAX_FACTS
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


def _family_move(view: View) -> Move:
    tables, moves = tables_for(view.rules), moves_of(view)
    net, facts = network(FAMILY), [0] * MAX_FACTS
    state, memory, mind = size_up_view(view, facts)
    table = net.summed(facts)

    def score(option: int) -> int:
        weigh_up(
            tables, state, memory, mind, option_play(tables, state, mind, moves, option), facts
        )
        return net.score(table + net.summed(facts))

    index = UNDECIDED
    while index == UNDECIDED:
        best = max(range(list_options(tables, state, mind, moves)), key=score)
        index = take_option(tables, state, mind, moves, best)
    return view.legal_moves[index]


def size_up_view(view: View, facts: Facts) -> tuple[State, Memory, Mind]:
    """Begin a decision of the family's network, and write the facts of the table."""
    tables, state, memory = tables_for(view.rules), _known_state(view), memory_of(view)
    mind = Mind(list(view.hand_sizes), counts_of(view.unseen) + counts_of(view.hand))
    if tables.reads_suits:
        mind.unplayed_minors, mind.unplayed_majors = unplayed_suits(view)
    size_up(tables, state, memory, mind, facts)
    return state, memory, mind


def _known_state(view: View) -> State:
    """The round as the core holds it, with no hand but this seat's."""
    state = state_of(view)
    state.task, state.owed = TASKS[view.phase], len(view.legal_moves[0].cards)
    state.queue = sum(1 << seat for seat in view.queue[1:])
    state.sitting_out = sum(1 << seat for seat in view.sitting_out)
    state.previous = list(view.previous or [NOBODY])
    for seat, follower in zip(view.order, view.order[1:] + view.order[:1], strict=True):
        state.follower[seat] = follower
    return state
