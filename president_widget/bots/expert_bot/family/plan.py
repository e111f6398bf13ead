"""The cheapest way to split some of the hand into plays: a few shapes, and sets of the rest."""

from ....core.counts import RANKS, count, every, of_suit
from ....core.tables import Tables
from ...shapes import ANY_SUIT, best_suit, contains, in_suit
from .groups import cost_of, saving, set_group, shape_group
from .workspace import PLANNED_SHAPES, Workspace, kind_of, rank_of

# The search ends after trying so many combinations. The most useful shapes come first.
_PATIENCE = 40


def lay_plan(
    tables: Tables,
    workspace: Workspace,
    cards: int,
    minors: int,
    majors: int,
    order: int,
    is_turned: int,
) -> int:
    """Write the groups of these cards to `workspace.after`, and return their cost.

    `order` is 1 under a revolution, and `is_turned` if that is not how `find_groups` saw it.
    """
    _choose_shapes(tables, workspace, cards, minors, majors)
    cost = 0
    for slot in range(PLANNED_SHAPES):
        code = 0
        if slot < workspace.planned_count:
            shape = workspace.planned[slot]
            code, taken = workspace.shape_group[shape], workspace.shape_cards[shape]
            suit = workspace.shape_suit[shape]
            if is_turned:
                code = shape_group(
                    tables, workspace, order, kind_of(code), rank_of(code), taken, suit
                )
            low, high = _suited(tables, workspace, shape)
            cards, minors, majors = cards - taken, minors - low, majors - high
            cost += cost_of(code)
        workspace.after[RANKS + slot] = code
    other_suits = (
        (minors ^ workspace.minors | majors ^ workspace.majors) if tables.suits_break_ties else 0
    )
    for rank in range(RANKS):
        size, code = count(cards, rank), 0
        if size:
            code = workspace.sets[16 * rank + size]
            if is_turned or other_suits & every(rank):
                tie = best_suit(tables, minors, majors, rank)
                code = set_group(tables, workspace, order, rank, size, tie)
            cost += cost_of(code)
        workspace.after[rank] = code
    return cost


def cards_in_suited_shapes(tables: Tables, workspace: Workspace) -> int:
    """Of the latest plan, with a bit for each card."""
    cards = 0
    for slot in range(workspace.planned_count):
        shape = workspace.planned[slot]
        if workspace.shape_suit[shape] != ANY_SUIT:
            cards |= (workspace.shape_cards[shape] & ~tables.wild) << workspace.shape_suit[shape]
    return cards


def _choose_shapes(
    tables: Tables, workspace: Workspace, cards: int, minors: int, majors: int
) -> None:
    """Search depth first for the shapes that save the most."""
    workspace.planned_count = depth = shape = gain = best = tries = 0
    while tries < _PATIENCE:
        if shape < workspace.shape_count and depth < PLANNED_SHAPES:
            taken, suit = workspace.shape_cards[shape], workspace.shape_suit[shape]
            if contains(cards, taken) and (
                suit == ANY_SUIT or contains(of_suit(minors, majors, suit), taken & ~tables.wild)
            ):
                gain += saving(workspace, cards, taken) - cost_of(workspace.shape_group[shape])
                low, high = _suited(tables, workspace, shape)
                cards, minors, majors = cards - taken, minors - low, majors - high
                workspace.trying[depth] = shape
                depth, tries = depth + 1, tries + 1
                if gain > best:
                    best, workspace.planned_count = gain, depth
                    for slot in range(depth):
                        workspace.planned[slot] = workspace.trying[slot]
                # The cards may hold the same shape twice.
                continue
        elif depth:
            depth -= 1
            shape = workspace.trying[depth]
            taken, (low, high) = workspace.shape_cards[shape], _suited(tables, workspace, shape)
            cards, minors, majors = cards + taken, minors + low, majors + high
            gain -= saving(workspace, cards, taken) - cost_of(workspace.shape_group[shape])
        else:
            return
        shape += 1


def _suited(tables: Tables, workspace: Workspace, shape: int) -> tuple[int, int]:
    """The minors and the majors that a shape needs."""
    return in_suit(workspace.shape_cards[shape] & ~tables.wild, workspace.shape_suit[shape])
