"""Telling a seat's moves apart, naming them, and picking the few that are worth a playout."""

from itertools import islice

from ... import bots, words
from ...core.plays.choices import MOST_LISTED
from ...game.moves import Move
from ...game.moves.move import Wild, play_of, shown
from ...game.moves.notation import context_of
from ...game.view import View

_TASKS = {
    "call": "call a revolution or pass",
    "ask": "ask for a card",
    "exchange": "give back",
    "give": "give",
    "discard": "discard",
}


def as_listed(view: View, move: Move) -> Move:
    """A legal move's entry in `legal_moves`, which has other suits where those do not matter."""
    legal = view.legal_moves
    return move if context_of(legal).by_suit else legal[legal.places([move])[0]]


def shortlist(view: View, count: int) -> list[Move]:
    """The bots' moves and the pass, and as many other sorts of move as there is room for."""
    legal = view.legal_moves
    if len(legal) <= count:
        return list(legal)
    advised = [as_listed(view, bot(view)) for bot in (bots.expert, bots.hard, bots.lowest)]
    picked = dict.fromkeys([*advised, *(move for move in legal[-1:] if move.is_pass)])
    sorts: dict[object, Move] = {}
    # Choices of cards are listed from the weakest, which are the ones to part with.
    pool = islice(legal, MOST_LISTED) if legal[0].is_gift else legal
    for move in sorted(pool, key=lambda move: play_of(move).filled != 0):
        play = play_of(move)
        sorts.setdefault((play.kind, play.size, play.rank) if move.kind else play.cards, move)
    others = [move for move in sorts.values() if move not in picked]
    room = min(max(count - len(picked), 0), len(others))
    step = 1 if legal[0].is_gift or not room else len(others) / room
    picked |= dict.fromkeys(others[int(index * step)] for index in range(room))
    places = dict(zip(picked, legal.places(picked), strict=True))
    return sorted(picked, key=places.__getitem__)


def label(view: View, move: Move) -> str:
    """A move as `Game.play` reads it: by its ranks, unless suits matter."""
    if not move.cards or context_of(view.legal_moves).by_suit:
        return str(move)
    laid = move.layout if move.wilds else move.cards
    return " ".join(f"{c.card.rank}={c.rank}" if isinstance(c, Wild) else c.rank for c in laid)


def task_of(view: View) -> str:
    """What the seat in turn must do."""
    if view.phase in _TASKS:
        return _TASKS[view.phase]
    verb = "cut in on" if view.phase == "interrupt" else "answer"
    return f"{verb} {shown(view.trick[-1])}" if view.trick else "lead"


def action_of(view: View, move: Move) -> str:
    """Such as "give back 3♣"."""
    if move.is_pass:
        return "pass"
    if move.asked:
        return f"ask for {words.of_rank(1, move.asked)}"
    if view.phase == "call":
        return "call a revolution"
    return f"{_TASKS.get(view.phase, 'play')} {shown(move)}"
