"""Work out from a seat's view which effects a play would have, such as a skip."""

from dataclasses import replace

from ..core import tables as core
from ..core.pile import put_on_pile
from ..core.state import NOBODY, State
from ..core.triggers import collect_effects, has_effect, is_to_be_demoted
from ..rules import effects
from ..rules.hooks import Hooks
from ..rules.rules import tables_for
from .moves import Move
from .moves.listing import put_hands
from .moves.move import play_of
from .view import View


def state_of(view: View) -> State:
    """The pile and this seat's hand as the core holds them, with the seat in turn."""
    state = State(turn=view.seat, reversed=int(view.reversed))
    hands = [view.hand if seat == view.seat else () for seat in range(view.rules.players)]
    put_hands(tables_for(view.rules), state, hands)
    for move in view.trick:
        put_on_pile(state, NOBODY if view.pile_by is None else view.pile_by, play_of(move))
    state.lock = sum(1 << "CDHS".index(suit) for suit in view.lock)
    return state


def effects_of(view: View, move: Move) -> list[effects.Effect]:
    """What a legal play would set off, by the built-in rules and the user's own."""
    state = state_of(view)
    collect_effects(tables_for(view.rules), state, play_of(move))
    found: list[effects.Effect] = [
        effect
        for code, effect in (
            (core.REVERSE, effects.Reverse()),
            (core.REVOLUTION, effects.Revolution()),
            (core.BRIEF_REVOLUTION, effects.Revolution("clear")),
            (core.LOCK, effects.Lock()),
            (core.CLEAR, effects.Clear()),
        )
        if has_effect(state, code)
    ]
    amounts = {effects.Give: state.to_give, effects.Discard: state.to_discard}
    found += [kind(min(n, effects.MAX_HANDED)) for kind, n in amounts.items() if n]
    found += [effects.Skip(state.to_skip)] if state.to_skip else []
    found += [effects.Demote(s) for s in range(view.rules.players) if is_to_be_demoted(state, s)]
    # A copy has its own `rng`, so a class answers as it will for the engine.
    own = Hooks.of(view.rules.extra).effects("after", replace(view), move)
    return found + [effects.Demote(view.seat) if e == effects.Demote() else e for e in own]
