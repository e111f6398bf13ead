"""The kinds of fact. Each fact is a row of the first layer, so a change needs new weights."""

from math import prod

from ....core.counts import RANKS
from .danger import DANGERS
from .workspace import FORMS, TRAITS

_rows = 0


def _block(*shape: int) -> int:
    """Reserve rows for one kind of fact, and return the first."""
    global _rows
    _rows += prod(shape)
    return _rows - prod(shape)


# Games have sets alone, Dalmuti's deck, runs in one suit, mixed runs, multi-runs or poker hands.
BRANCHES = 6
# Rivals are told apart as the only one, the next, the one before, the second, or any other.
NEIGHBOURS = 5
SWITCHES = 22
CLUES = 6

# The rules.
BRANCH = _block(BRANCHES)
SWITCH = _block(SWITCHES)
RIVALS = _block(9, 8)
SCORING = _block(5, 4)
# The table.
UNSEEN = _block(RANKS, 7)
NAMED_UNSEEN = _block(1)
SHORTEST = _block(2, 14)
PILE = _block(FORMS, RANKS)
PILE_DANGER = _block(2, DANGERS)
WAITING = _block(5)
SIZE = _block(NEIGHBOURS, 18)
STANCE = _block(NEIGHBOURS, 4, 4)
CLUE = _block(NEIGHBOURS, CLUES, 16)
TITLE = _block(NEIGHBOURS + 1, 6)
KNOWN = _block(RANKS)
CEILING = _block(RANKS)
# The groups of a plan.
SET_RANK = _block(BRANCHES, 4, RANKS)
SHAPE_RANK = _block(8, RANKS)
LENGTH = _block(3, 13)
GROUP_DANGER = _block(FORMS, DANGERS)
SPLIT_DANGER = _block(3, DANGERS)
TRAIT = _block(TRAITS, 3)
# The hand that a move leaves.
CARDS = _block(2, 22)
GROUPS = _block(14)
BALANCE = _block(8, 5)
COST = _block(32)
PROGRESS = _block(2, 24)
WORST = _block(3, DANGERS + 1)
WEAK_SINGLES = _block(4, 4)
FINISHERS = _block(3, 3)
WILD_LEFT = _block(4, 3)
NAMED_LEFT = _block(1)
# The move.
PASS = _block(FORMS, 2)
PLAY = _block(FORMS, RANKS)
PLAY_SIZE = _block(BRANCHES, 2, 9)
PLAY_DANGER = _block(2, FORMS, DANGERS)
RUN_OUT = _block(4, 7)
RETAKE = _block(4, 8)
FIT = _block(2, 4, 4)
PASSED_ON = _block(4, 4)
JUMP = _block(8)
EFFECT = _block(15)
GIVEN = _block(3, RANKS)
MISSING = _block(3, 4)
# Where the first seat out ends the round: the hand that a move leaves, beside the shortest rival's.
RACE_PLACE = _block(6, 4, 3)
RACE_CARDS = _block(6, 14)
RACE_GROUPS = _block(6, 6, 4)
ROWS = _rows
