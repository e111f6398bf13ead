"""Words and phrases that several kinds of reason share."""

from collections.abc import Sequence

from ... import words
from ...cards import Card
from ...game.moves import Move, by_rank
from ...game.moves.move import play_of, spoken
from ...game.view import View
from ...rules.hooks import Hooks
from ...rules.rules import tables_for

Cards = tuple[Card, ...]


class Drawback(str):
    """A sentence that speaks against a move, and so is no reason to advise it."""


def has_classes(view: View) -> bool:
    return any(Hooks.of(view.rules.extra))


def lead_is_certain(view: View) -> bool:
    """Whether the seat that wins a pile is sure to have a legal lead."""
    return not has_classes(view) and not may_forbid(view)


def may_forbid(view: View) -> bool:
    tables, hooks = tables_for(view.rules), Hooks.of(view.rules.extra)
    return tables.first_forbidding < tables.trigger_count or bool(hooks.forbids)


def holders_after(view: View, seat: int) -> list[int]:
    """The other seats that hold cards, in playing order."""
    at = view.order.index(seat)
    return [other for other in (*view.order[at + 1 :], *view.order[:at]) if view.hand_sizes[other]]


def from_weakest(view: View) -> list[Move]:
    """The legal plays if they are of one size, and so can be ranked. Otherwise none."""
    plays = [move for move in view.legal_moves if move.kind]
    if len({len(play.cards) for play in plays}) > 1:
        return []
    return sorted(plays, key=lambda play: power(view, play))


def power(view: View, play: Move) -> tuple[int, int, int]:
    assert play.rank
    return play_of(play).tier, view.strength(play.rank), play_of(play).tie


def split_by(view: View, move: Move) -> Cards:
    """The group of which a move takes only some cards, if there is one."""
    groups = by_rank(view.hand)
    taken = by_rank(move.cards).items()
    return next((groups[rank] for rank, cards in taken if len(cards) < len(groups[rank])), ())


def named(cards: Sequence[Card]) -> str:
    """Such as "a 4 and two kings"."""
    return words.listed([words.of_rank(len(group), rank) for rank, group in by_rank(cards).items()])


def named_play(play: Move) -> str:
    return named(play.cards) if play.kind == "set" else spoken(play)


def yours(group: Cards) -> str:
    """Such as "your 4" or "your two kings"."""
    return f"your {named(group) if len(group) > 1 else words.rank_word(group[0].rank)}"
