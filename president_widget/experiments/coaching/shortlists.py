"""Pick the few moves that are worth playing out, where there are too many to try them all."""

from itertools import islice

from ... import bots
from ...core.plays.choices import MOST_LISTED
from ...game.move_names import as_listed
from ...game.moves import Move
from ...game.moves.move import play_of
from ...game.view import View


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
