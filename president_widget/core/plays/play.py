"""A move as numbers, and the list that moves are gathered in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from ..counts import as_suited, one
from ..tables import MAX_CARDS, Tables, numbers

NO_KIND, SET, RUN, MULTI_RUN, TWO_PAIRS = range(5)
STRAIGHT, FLUSH, FULL_HOUSE, FOUR_PLUS_ONE, STRAIGHT_FLUSH = range(5, 10)
NOT_DECLARED = -1
# Rules under which a seat could have more moves than this are refused.
MAX_MOVES = 200_000
# The same for the ways to choose among the wild cards.
MAX_WILD_CHOICES = 256


class Play(NamedTuple):
    """A play or, with no kind, a pass or a choice of cards."""

    kind: int
    size: int
    rank: int  # The rank that decides: a set's own, or the last of a run.
    length: int  # How many ranks a run has, and otherwise 1.
    tier: int  # Counts before the rank, as a flush does against a straight.
    tie: int  # Counts after the rank, as a higher suit does.
    suits: int  # Declared suits too.
    cards: int
    minors: int
    majors: int
    counted: int  # The cards that it counts as.
    filled: int  # Those of them that wild cards stand for...
    declared: int  # ...and their suits, two bits each from the lowest rank on.


class Pattern(NamedTuple):
    """A play before its cards are chosen."""

    kind: int
    size: int
    rank: int
    length: int
    counted: int
    suits: int  # Those that its cards may have.
    wild: int  # A mask of the cards that may stand in.


PASS = Play(NO_KIND, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, NOT_DECLARED)


@dataclass(slots=True, eq=False, repr=False)
class Moves:
    count: int = 0
    is_unjudged: int = 0  # Whether to gather every play of the hand, legal or not.
    # Room for `filling` to work in.
    pool: list[int] = numbers(MAX_CARDS + 1)
    room: list[int] = numbers(MAX_CARDS + 1)
    picked: list[int] = numbers(MAX_CARDS + 1)
    # Every choice among the hand's wild cards, which `filling` lists once for all patterns.
    wild_choices: int = 0
    wild_sizes: list[int] = numbers(MAX_WILD_CHOICES)
    wild_cards: list[int] = numbers(MAX_WILD_CHOICES)
    wild_minors: list[int] = numbers(MAX_WILD_CHOICES)
    wild_majors: list[int] = numbers(MAX_WILD_CHOICES)
    plays: list[Play] = field(default_factory=list)


def already_listed(plays: list[Play]) -> Moves:
    """Wrap a list of plays as `Moves`, to which none can be added. Only Python calls this."""
    moves = object.__new__(Moves)
    moves.count, moves.plays = len(plays), plays
    return moves


def keep(moves: Moves, play: Play) -> None:
    """Add a move. The compiled engine writes it into an array instead."""
    moves.plays.append(play)
    moves.count += 1


def kept(moves: Moves, index: int) -> Play:
    return moves.plays[index]


def plain_set(rank: int, size: int) -> Play:
    """A set with no wild card, where suits do not matter."""
    cards = size << 4 * rank
    return Play(SET, size, rank, 1, 0, 0, 0, cards, 0, 0, cards, 0, NOT_DECLARED)


def chosen(size: int, cards: int, minors: int, majors: int) -> Play:
    """Cards that are handed over, thrown away or named, and not played."""
    return Play(NO_KIND, size, 0, 0, 0, 0, 0, cards, minors, majors, 0, 0, NOT_DECLARED)


def one_card(tables: Tables, card: int) -> Play:
    minors, majors = as_suited(card) if tables.reads_suits else (0, 0)
    return chosen(1, one(card >> 2), minors, majors)
