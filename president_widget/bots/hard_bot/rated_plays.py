"""Room for what Hard works out in one decision: each play that its hand holds, and its worth."""

from dataclasses import dataclass

from ...core.counts import RANKS
from ...core.tables import FULL_SET, MAX_SEATS, numbers

# Any further ones are left out of its plans, though it still weighs playing them.
MAX_SHAPES = 96


@dataclass(slots=True)
class RatedPlays:
    # What the seat knows of the others.
    unseen: int = 0
    rivals: int = 0
    sizes: list[int] = numbers(MAX_SEATS)
    # The order in which the plays are judged.
    reversed: int = 0
    # The sets, by `16 * rank + size`.
    set_worth: list[int] = numbers(16 * RANKS)
    set_threats: list[int] = numbers(16 * RANKS)
    # Only where all plays are sets: each rank's height, and the `Shares` of all rivals and of some.
    heights: list[int] = numbers(RANKS)
    shares: list[int] = numbers(FULL_SET)
    some_shares: list[int] = numbers(FULL_SET)
    # The *shapes*: the other plays, without wild cards.
    shapes: int = 0
    cards: list[int] = numbers(MAX_SHAPES)
    suit: list[int] = numbers(MAX_SHAPES)  # The one that all its cards must have, or `ANY_SUIT`.
    kind: list[int] = numbers(MAX_SHAPES)
    rank: list[int] = numbers(MAX_SHAPES)
    worth: list[int] = numbers(MAX_SHAPES)
    threats: list[int] = numbers(MAX_SHAPES)
    # For `bots.scores`, which sets the switch and gives the list an entry for each move.
    keeps_scores: int = 0
    scores: list[int] = numbers(1)
