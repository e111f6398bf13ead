"""The cheapest way to split some of the hand into plays: a few shapes, and sets of the rest."""

from ....core.counts import RANKS, count, every, of_suit
from ....core.tables import Tables
from .danger import best_suit
from .groups import ANY_SUIT, cost_of, saving, set_group, shape_group
from .mind import PLANNED_SHAPES, Mind, contains, kind_of, rank_of

# The search ends after trying so many combinations. The most useful shapes come first.
_PATIENCE = 40


def lay_plan(
    tables: Tables, mind: Mind, cards: int, minors: int, majors: int, order: int, is_turned: int
) -> int:
    """Write the groups of these cards to `mind.after`, and return their cost.

    `order` is 1 under a revolution, and `is_turned` if that is not how `find_groups` saw it.
    """
    _choose_shapes(tables, mind, cards, minors, majors)
    cost = 0
    for slot in range(PLANNED_SHAPES):
        code = 0
        if slot < mind.planned_count:
            shape = mind.planned[slot]
            code, taken, suit = (
                mind.shape_group[shape],
                mind.shape_cards[shape],
                mind.shape_suit[shape],
            )
            if is_turned:
                code = shape_group(tables, mind, order, kind_of(code), rank_of(code), taken, suit)
            low, high = _suited(tables, mind, shape)
            cards, minors, majors, cost = (
                cards - taken,
                minors - low,
                majors - high,
                cost + cost_of(code),
            )
        mind.after[RANKS + slot] = code
    other_suits = (minors ^ mind.minors | majors ^ mind.majors) if tables.suits_break_ties else 0
    for rank in range(RANKS):
        size, code = count(cards, rank), 0
        if size:
            code = mind.sets[16 * rank + size]
            if is_turned or other_suits & every(rank):
                tie = best_suit(tables, minors, majors, rank)
                code = set_group(tables, mind, order, rank, size, tie)
            cost += cost_of(code)
        mind.after[rank] = code
    return cost


def cards_in_suited_shapes(tables: Tables, mind: Mind) -> int:
    """Of the latest plan, with a bit for each card."""
    cards = 0
    for slot in range(mind.planned_count):
        shape = mind.planned[slot]
        if mind.shape_suit[shape] != ANY_SUIT:
            cards |= (mind.shape_cards[shape] & ~tables.wild) << mind.shape_suit[shape]
    return cards


def _choose_shapes(tables: Tables, mind: Mind, cards: int, minors: int, majors: int) -> None:
    """Search depth first for the shapes that save the most."""
    mind.planned_count = depth = shape = gain = best = tries = 0
    while tries < _PATIENCE:
        if shape < mind.shape_count and depth < PLANNED_SHAPES:
            taken, suit = mind.shape_cards[shape], mind.shape_suit[shape]
            if contains(cards, taken) and (
                suit == ANY_SUIT or contains(of_suit(minors, majors, suit), taken & ~tables.wild)
            ):
                gain += saving(mind, cards, taken) - cost_of(mind.shape_group[shape])
                low, high = _suited(tables, mind, shape)
                cards, minors, majors = cards - taken, minors - low, majors - high
                mind.trying[depth] = shape
                depth, tries = depth + 1, tries + 1
                if gain > best:
                    best, mind.planned_count = gain, depth
                    for slot in range(depth):
                        mind.planned[slot] = mind.trying[slot]
                # The cards may hold the same shape twice.
                continue
        elif depth:
            depth -= 1
            shape = mind.trying[depth]
            taken, (low, high) = mind.shape_cards[shape], _suited(tables, mind, shape)
            cards, minors, majors = cards + taken, minors + low, majors + high
            gain -= saving(mind, cards, taken) - cost_of(mind.shape_group[shape])
        else:
            return
        shape += 1


def _suited(tables: Tables, mind: Mind, shape: int) -> tuple[int, int]:
    """The minors and the majors that a shape needs."""
    suit = mind.shape_suit[shape]
    cards = 0 if suit == ANY_SUIT else (mind.shape_cards[shape] & ~tables.wild) << 2 * (suit & 1)
    return (0, cards) if suit & 2 else (cards, 0)
