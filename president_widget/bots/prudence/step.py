"""The prudent moves of a view."""

from dataclasses import replace

from ...engine.foresight import state_of
from ...engine.moves import Move
from ...engine.moves.notation import context_of, offered
from ...engine.view import View
from ...games.effects import Demote
from ...games.hooks import Hooks
from ...games.rules import Rules, derived, tables_for
from ..spot import Spot, moves_of
from .fouls import can_demote, is_foul
from .wins import may_be_won, sure_win


def prudent(view: View, spot: Spot) -> View:
    """The view with only a move that wins for sure, or else without those that demote its seat."""
    if view.phase not in ("play", "interrupt"):
        return view
    tables, hooks, legal = tables_for(view.rules), derived(view.rules, _hooks), view.legal_moves
    moves: list[Move] = list(legal)
    if can_demote(tables):
        state, plays = state_of(view), moves_of(view).plays
        moves = [
            m for m, play in zip(legal, plays, strict=True) if not is_foul(tables, state, play)
        ]
    if hooks.after:
        moves = [move for move in moves if not _is_demoted_by_a_class(view, hooks, move)]
    view = _with_moves(view, moves) if 0 < len(moves) < len(legal) else view
    # A class may admit any answer, so under one no play is sure to hold.
    if not any(hooks) and may_be_won(tables, spot):
        index = sure_win(tables, spot, moves_of(view))
        if index >= 0:
            return _with_moves(view, [view.legal_moves[index]])
    return view


def _hooks(rules: Rules) -> Hooks:
    return Hooks.of(rules.extra)


def _is_demoted_by_a_class(view: View, hooks: Hooks, move: Move) -> bool:
    # A copy has its own `rng`, so a class answers as it will for the engine.
    effects = hooks.effects("after", replace(view, _stream=None), move) if move.kind else []
    return Demote() in effects or Demote(view.seat) in effects


def _with_moves(view: View, moves: list[Move]) -> View:
    return replace(view, legal_moves=offered(context_of(view.legal_moves), moves))
