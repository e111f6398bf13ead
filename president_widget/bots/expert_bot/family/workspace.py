"""Room for working out one decision, and the number that stands for a group of cards."""

from dataclasses import dataclass

from ....core.counts import RANKS
from ....core.plays.play import FLUSH, RUN, SET, STRAIGHT
from ....core.tables import MAX_SEATS, numbers

# The most moves that the network weighs, and room for each card that a gift might take next.
SHORTLIST, MAX_OPTIONS = 28, 56
# A *shape* is a play of several ranks. So many are considered, and so many make a plan.
MAX_SHAPES, PLANNED_SHAPES = 20, 4
# A plan has a slot for the set of each rank, and then one for each shape.
SLOTS = RANKS + PLANNED_SHAPES
# Larger plays count as one of this size.
LARGEST = 12

# Forms of play that are judged alike.
SINGLE, PAIR, TRIPLE, LARGE_SET, SHORT_RUN, LONG_RUN, PAIRS, LOW_HAND, HIGH_HAND = range(9)
FORMS = HIGH_HAND + 1
# The bits for what the rules make of a group.
CLEARS, FOULS, REVOLTS, SHEDS, IS_WILD = (1 << bit for bit in range(5))
TRAITS = 5


@dataclass(slots=True)
class Workspace:
    """Cards are as in `core.counts`. The engine fills in the first four fields."""

    sizes: list[int] = numbers(MAX_SEATS)  # Each seat's number of cards.
    unplayed: int = 0  # The cards that have not been face up...
    unplayed_minors: int = 0  # ...and their suits.
    unplayed_majors: int = 0

    hand: int = 0
    minors: int = 0
    majors: int = 0
    unseen: int = 0
    unseen_minors: int = 0
    unseen_majors: int = 0
    # By number of cards: the chance that a rival holds so many given ones, summed over the rivals.
    # Then the same again, over those that have not left this pile.
    shares: list[int] = numbers(2 * (LARGEST + 1))

    # By `16 * rank + size`: the group that so many cards of the hand make, and its cost.
    sets: list[int] = numbers(16 * RANKS)
    set_costs: list[int] = numbers(16 * RANKS)
    # The hand's shapes, the most useful first.
    shape_count: int = 0
    shape_cards: list[int] = numbers(MAX_SHAPES + 1)
    shape_suit: list[int] = numbers(MAX_SHAPES + 1)  # Or -1 if any suits will do.
    shape_group: list[int] = numbers(MAX_SHAPES + 1)
    shape_gain: list[int] = numbers(MAX_SHAPES + 1)

    # The shapes that the search is trying, and the best that it has found.
    trying: list[int] = numbers(PLANNED_SHAPES)
    planned: list[int] = numbers(PLANNED_SHAPES)
    planned_count: int = 0
    # The groups by slot: of the whole hand, and of what a move leaves.
    before: list[int] = numbers(SLOTS)
    after: list[int] = numbers(SLOTS)
    cost_before: int = 0
    spoken_for: int = 0  # The cards of the whole hand's planned shapes in one suit, a bit for each.

    # Indices of moves or, while a gift is put together, cards.
    options: list[int] = numbers(MAX_OPTIONS)
    option_costs: list[int] = numbers(SHORTLIST + 1)
    gift: int = 0
    gift_minors: int = 0
    gift_majors: int = 0


def group(kind: int, size: int, rank: int, danger: int, traits: int) -> int:
    """Cards that are to go in one play, as one number. No group is 0."""
    return kind | min(size, 15) << 4 | rank << 8 | danger << 12 | traits << 20


def kind_of(code: int) -> int:
    return code & 15


def size_of(code: int) -> int:
    return code >> 4 & 15


def rank_of(code: int) -> int:
    return code >> 8 & 15


def danger_of(code: int) -> int:
    return code >> 12 & 255


def traits_of(code: int) -> int:
    return code >> 20


def form_of(kind: int, size: int) -> int:
    if kind == SET:
        return min(size - 1, LARGE_SET)
    if kind == RUN:
        return SHORT_RUN if size == 3 else LONG_RUN
    if kind < STRAIGHT:
        return PAIRS
    return LOW_HAND if kind <= FLUSH else HIGH_HAND
