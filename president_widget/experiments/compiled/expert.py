"""Expert on the compiled engine: the same facts as in `bots`, and the same sums on arrays."""

from typing import Any, TypeAlias

import numpy as np

from ...bots.expert_bot.features import MAX_FACTS, ROWS, gift_steps, move_facts, table_facts
from ...bots.expert_bot.memory import Memory
from ...bots.expert_bot.network import FIRST, MAX_ACTIVATION, OUTPUTS, SECOND, SHIFT
from ...core.counts import RANKS
from ...core.plays.play import kept
from ...core.state import GIVE_BACK
from ...core.tables import LAST_LEADS
from .jit import inlined, jitable
from .players import spot_of
from .records import Array, Record

# A record of the weights, as in their file, and of room to work in.
Brain: TypeAlias = Any
BRAIN = np.dtype(
    [
        ("first", np.int16, (ROWS, FIRST)),
        ("second", np.int16, (SECOND, FIRST)),
        ("bias", np.int16, SECOND),
        ("third", np.int16, (OUTPUTS, SECOND)),
        ("facts", np.int64, MAX_FACTS),
        ("steps", np.int64, RANKS),
        ("table", np.int32, FIRST),
        ("sums", np.int32, FIRST),
        ("units", np.int16, FIRST),
    ],
    align=True,
)


def brain_of(weights: bytes) -> Array:
    brains = np.zeros(1, BRAIN)
    brains.view(np.int16)[: len(weights) // 2] = np.frombuffer(weights, "<i2")
    return brains


@jitable
def expert_choice(tables: Record, state: Record, moves: Record, notes: Record, brain: Brain) -> int:
    """The index of its move."""
    spot = spot_of(tables, state, notes)
    tally = table_facts(spot, memory_of(tables, state, notes), brain.facts)
    sum_table(brain)
    best, missing = 0, state.owed if state.task == GIVE_BACK else 0
    while True:
        count = gift_steps(spot.hand, best, brain.steps) if missing else moves.count
        best_score = 0
        for index in range(count):
            cards = brain.steps[index] if missing else kept(moves, index).cards
            move_facts(spot, tally, cards, missing, brain.facts)
            score = outputs(brain)[0]
            if index == 0 or score > best_score:
                best, best_score = cards, score
        missing -= 1
        if missing <= 0:
            return index_of(moves, best)


@jitable
def index_of(moves: Record, cards: int) -> int:
    """Of the first move with these counts."""
    index = 0
    while kept(moves, index).cards != cards:
        index += 1
    return index


@jitable
def memory_of(tables: Record, state: Record, notes: Record) -> Memory:
    partner = -1
    for place in range(tables.players):
        if state.previous[place] == state.turn:
            partner = state.previous[tables.players - 1 - place]
    gave = got = shown = 0
    if partner >= 0:
        gave, got, shown = state.handed[state.turn], state.handed[partner], notes.played[partner]
    last_leads = int(tables.later_lead == LAST_LEADS)
    return Memory(notes.clues, state.previous, partner, gave, got, shown, last_leads)


@jitable
def sum_table(brain: Brain) -> None:
    """Take in the facts of the table."""
    for unit in range(FIRST):
        brain.table[unit] = 0
    _add_rows(brain, brain.table)


@jitable
def outputs(brain: Brain) -> tuple[int, int]:
    """Take in the facts of a move, and return its score and the points to expect."""
    for unit in range(FIRST):
        brain.sums[unit] = brain.table[unit]
    _add_rows(brain, brain.sums)
    for unit in range(FIRST):
        brain.units[unit] = min(max(brain.sums[unit], 0), MAX_ACTIVATION)
    score = points = 0
    for row in range(SECOND):
        total = np.int32(0)
        for unit in range(FIRST):
            # Staying in 32 bits lets the processor do sixteen of these at once.
            total = np.int32(total + brain.units[unit] * brain.second[row, unit])
        active = max(0, (int(total) >> SHIFT) + brain.bias[row])
        score += active * brain.third[0, row]
        points += active * brain.third[1, row]
    return score, points


@inlined
def _add_rows(brain: Brain, sums: Array) -> None:
    for index in range(1, brain.facts[0] + 1):
        fact = brain.facts[index]
        if fact >= 0:
            for unit in range(FIRST):
                sums[unit] += brain.first[fact, unit]
        else:
            for unit in range(FIRST):
                sums[unit] -= brain.first[~fact, unit]
