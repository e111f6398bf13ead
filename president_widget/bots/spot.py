"""A seat's view as plain integers, the form in which both engines hand it to Hard and Expert.

Cards are as in `packed`. Sets of seats or of ranks have one bit for each.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from ..cards import Rank
from ..engine.view import View
from .packed import pack

# Bits for each seat in `Spot.sizes`. A written position may put nearly two decks in one hand.
SIZE_BITS = 7

# The two rules with three settings are coded by their place here.
EQUAL_RANKS = ("no", "allow", "skip")
PASSINGS = ("free", "final", "one_lap")
SKIP = EQUAL_RANKS.index("skip")
FREE, ONE_LAP = PASSINGS.index("free"), PASSINGS.index("one_lap")


class Spot(NamedTuple):
    """All that Hard looks at. Switches are 0 or 1."""

    hand: int
    unseen: int
    sizes: int  # Each seat's number of cards.
    seat: int
    players: int
    queue: int  # The seats yet to answer this pile, besides this one.
    sitting_out: int
    pile_rank: int  # `Rank.order`, and 0 on a lead.
    pile_size: int  # 0 on a lead.
    pile_by: int  # -1 on a lead.
    run: int  # The cards in the latest plays that all have the pile's rank.
    flipped: int
    president: int  # The seat that `president_falls` threatens, or -1.
    equal_rank: int
    passing: int
    clearing_ranks: int
    forbidden_finish: int
    bombs: int
    wild_jokers: int
    larger_sets: int
    complete_set: int
    revolution: int


def hand_size(spot: Spot, seat: int) -> int:
    return spot.sizes >> SIZE_BITS * seat & (1 << SIZE_BITS) - 1


def next_of(spot: Spot, seats: int, after: int) -> int:
    """The first of some seats, clockwise from the one after `after`."""
    for step in range(1, spot.players):
        if seats >> (after + step) % spot.players & 1:
            return (after + step) % spot.players
    return after


def spot_of(view: View) -> Spot:
    rules, pile = view.rules, view.pile
    plays = takewhile(lambda play: play.rank is pile[0].rank, reversed(view.trick))
    return Spot(
        hand=pack(view.hand),
        unseen=pack(view.unseen),
        sizes=sum([size << SIZE_BITS * seat for seat, size in enumerate(view.hand_sizes)]),
        seat=view.seat,
        players=rules.players,
        queue=_bits(view.queue[1:]) if pile else 0,
        sitting_out=_bits(view.sitting_out),
        pile_rank=pile[0].rank.order if pile else 0,
        pile_size=len(pile),
        pile_by=-1 if view.pile_by is None else view.pile_by,
        run=sum([len(play.cards) for play in plays]),
        flipped=int(view.reversed),
        president=view.previous[0] if rules.president_falls and view.previous else -1,
        equal_rank=EQUAL_RANKS.index(rules.equal_rank),
        passing=PASSINGS.index(rules.passing),
        clearing_ranks=rank_bits(tuple(rules.clearing_ranks)),
        forbidden_finish=rank_bits(tuple(rules.forbidden_finish)),
        bombs=int(rules.bombs),
        wild_jokers=int(rules.wild_jokers),
        larger_sets=int(rules.larger_sets),
        complete_set=int(rules.complete_set),
        revolution=int(rules.revolution),
    )


def _bits(members: Iterable[int]) -> int:
    return sum([1 << member for member in members])


@lru_cache(maxsize=64)
def rank_bits(ranks: tuple[str, ...]) -> int:
    return _bits(Rank(rank).order for rank in ranks)
