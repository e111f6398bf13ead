"""A seat's view as plain integers, the form in which both engines hand it to the built-in bots.

Cards are counts, as in `core.counts`. Sets of seats or of ranks have one bit for each.
"""

from collections.abc import Iterable
from itertools import takewhile
from typing import NamedTuple

from ..cards import counts_of
from ..core import state as tasks
from ..core.plays.play import Moves, already_listed
from ..engine.moves.move import play_of
from ..engine.view import View
from ..games.describe import has_shapes
from ..games.house_rules import ranks_named
from ..games.rules import Rules, derived, tables_for

# Bits for each seat in `Spot.sizes`. A longer hand counts as the longest that fits.
SIZE_BITS = 6
LONGEST_HAND = (1 << SIZE_BITS) - 1

_TASKS = {
    "play": tasks.PLAY,
    "interrupt": tasks.INTERRUPT,
    "exchange": tasks.GIVE_BACK,
    "give": tasks.GIVE_ON,
    "discard": tasks.THROW_AWAY,
    "ask": tasks.ASK,
    "call": tasks.CALL,
}


class Outline(NamedTuple):
    """What the bots' judgement knows of the rules, beyond the core's tables."""

    clearing_ranks: int
    forbidden_finish: int
    bombs: int
    wild_jokers: int
    revolution: int
    has_shapes: int
    suits_expert: int  # Whether Expert was trained on such games.


class Spot(NamedTuple):
    """All that a bot looks at. Switches are 0 or 1, and choices are as in the core's tables."""

    task: int
    hand: int
    unseen: int
    sizes: int  # Each seat's number of cards.
    seat: int
    players: int
    last_place: int  # This seat's, in the last round, or 0.
    queue: int  # The seats yet to answer this pile, besides this one.
    sitting_out: int
    pile_rank: int  # 0 on a lead.
    pile_size: int  # 0 on a lead.
    pile_by: int  # -1 on a lead.
    streak: int  # The cards in the latest plays that all have the pile's rank.
    reversed: int
    president: int  # The seat that `president_falls` threatens, or -1.
    equal_rank: int
    passing: int
    larger_sets: int
    complete_set: int
    clearing_ranks: int
    forbidden_finish: int
    bombs: int
    wild_jokers: int
    revolution: int
    has_shapes: int


def hand_size(spot: Spot, seat: int) -> int:
    return spot.sizes >> SIZE_BITS * seat & LONGEST_HAND


def next_of(spot: Spot, seats: int, after: int) -> int:
    """The first of some seats, clockwise from the one after `after`."""
    for step in range(1, spot.players):
        if seats >> (after + step) % spot.players & 1:
            return (after + step) % spot.players
    return after


def spot_of(view: View) -> Spot:
    rules, trick, tables = view.rules, view.trick, tables_for(view.rules)
    alike = takewhile(lambda m: m.kind == "set" and m.rank is trick[-1].rank, reversed(trick))
    sizes = [min(size, LONGEST_HAND) << SIZE_BITS * at for at, size in enumerate(view.hand_sizes)]
    return Spot(
        _TASKS[view.phase],
        counts_of(view.hand),
        counts_of(view.unseen),
        sum(sizes),
        view.seat,
        rules.players,
        view.previous.index(view.seat) + 1 if view.previous else 0,
        _bits(view.queue[1:]) if view.phase in ("play", "interrupt") else 0,
        _bits(view.sitting_out),
        play_of(trick[-1]).rank if trick else 0,
        len(view.pile),
        -1 if view.pile_by is None else view.pile_by,
        sum([len(play.cards) for play in alike]),
        int(view.reversed),
        view.previous[0] if rules.president_falls and view.previous else -1,
        tables.equal_rank,
        tables.passing,
        tables.larger_sets,
        tables.complete_set,
        *outline_of(rules)[:-1],
    )


def moves_of(view: View) -> Moves:
    """The legal moves as the core lists them."""
    return already_listed([play_of(move) for move in view.legal_moves])


def outline_of(rules: Rules) -> Outline:
    return derived(rules, _outline)


def _outline(rules: Rules) -> Outline:
    def rank_bits(texts: Iterable[str]) -> int:
        return _bits(rank.order for rank in ranks_named(rules, tuple(texts)))

    is_familiar = rules.deck == "standard" and 3 <= rules.players <= 8 and rules.decks <= 2
    has_odd_cards = rules.wild_ranks or rules.red_joker or rules.suit_order or rules.hand_size
    return Outline(
        clearing_ranks=rank_bits(rules.clearing_ranks),
        forbidden_finish=rank_bits(rules.forbidden_finish),
        bombs=int(rules.bombs),
        wild_jokers=int(rules.wild_jokers),
        revolution=int(rules.revolution),
        has_shapes=int(has_shapes(rules)),
        suits_expert=int(is_familiar and not has_odd_cards and not has_shapes(rules)),
    )


def _bits(members: Iterable[int]) -> int:
    return sum([1 << member for member in members])
