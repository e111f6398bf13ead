"""The games that Expert learns from, played on the compiled engine."""

from random import Random
from typing import Any, NamedTuple

import numpy as np
from numba import njit
from president_widget.experiments.compiled.bits import draw, fraction
from president_widget.experiments.compiled.legality import MAX_MOVES, list_moves
from president_widget.experiments.compiled.round import MAX_CARDS, advance, start
from president_widget.experiments.compiled.state import (
    EASY,
    EXPERT,
    HARD,
    LOWEST,
    NO_TRADE,
    RANDOM,
    Array,
    State,
    blank_states,
    spot_of,
)

from president_widget import Rules
from president_widget.bots.expert_bot.features import MAX_FACTS, gift_steps, move_facts, table_facts
from president_widget.bots.expert_bot.network import SHIFT, UNIT
from president_widget.experiments.compiled.expert import Brain, memory_of, outputs, sum_table
from president_widget.experiments.compiled.jit import jitable
from president_widget.experiments.compiled.players import Judge, choose
from president_widget.games.standings import tier

# How much of a later decision's luck counts towards an earlier one: the lambda of TD(lambda).
TRACE = 0.8
UNLIKELY = 0.002
POINTS = np.array([[2 - tier(place, players) for place in range(9)] for players in range(9)])
_OUTPUT_UNIT = UNIT << SHIFT
_ROOM = 1_000  # More than the decisions of one round.

HOUSE_RULES: list[dict[str, Any]] = [
    {"jokers": 2},
    {"jokers": 4},
    {"jokers": 2, "wild_jokers": True},
    {"jokers": 4, "wild_jokers": True},
    {"equal_rank": "allow"},
    {"equal_rank": "skip"},
    {"equal_rank": "allow", "complete_set": True},
    {"equal_rank": "skip", "complete_set": True},
    {"clearing_ranks": ["2"]},
    {"clearing_ranks": ["8"]},
    {"clearing_ranks": ["10"]},
    {"bombs": True},
    {"decks": 2},
    {"decks": 2},
    {"passing": "final"},
    {"passing": "one_lap"},
    {"larger_sets": True},
    {"revolution": True},
    {"forbidden_finish": ["2"]},
    {"forbidden_finish": ["2", "JK", "8"]},
    {"president_falls": True},
    {"later_lead": "last"},
    {"exchange": (0, 0)},
    {"exchange": (1, 1)},
    {"exchange": (4, 3)},
]


def draw_tables(rng: Random, count: int) -> tuple[Array, Array]:
    """A mix of rules and opponents, as states, and the number of rounds to play at each."""
    states, rounds = [], []
    for _ in range(count):
        rules = _draw_rules(rng)
        if rng.random() < 0.1:
            bots = rng.choices([RANDOM, LOWEST, EASY, HARD, EXPERT], k=rules.players)
        else:
            bots = rng.choices([EXPERT, HARD, LOWEST], [2, 5, 3]) * rules.players
        bots[0] = EXPERT
        states.append(blank_states(rules, bots, 1))
        rounds.append(rules.rounds)
    return np.concatenate(states, dtype=states[0].dtype), np.array(rounds)


def _draw_rules(rng: Random) -> Rules:
    usual = [
        Rules(rounds=1),
        Rules(rounds=4),
        Rules.preset("scum").replace(rounds=4, players=rng.choice([4, 4, 5, 6])),
        Rules(rounds=4, players=rng.choice([5, 6])),
        Rules(rounds=4, jokers=2, equal_rank="skip"),
    ]
    if rng.random() < 0.7:
        return rng.choices(usual, [12, 1, 1.5, 1.5, 1])[0]
    fields: dict[str, Any] = {"players": rng.choice([3, 4, 4, 4, 4, 5, 6, 7, 8]), "rounds": 4}
    for rule in rng.sample(HOUSE_RULES, rng.choice([1, 1, 2, 3, 5, 8])):
        fields |= rule
    return Rules(**fields)


class Tape(NamedTuple):
    """Expert's decisions, and in `options` the moves that it chose among."""

    tables: Array  # The facts, by decision.
    spans: Array  # The first option, and how many there are.
    chosen: Array  # Counted from the first.
    chances: Array  # Of the chosen move.
    seats: Array
    expected: Array  # The points expected before the choice, and after it.
    returns: Array  # A better estimate of the latter, from how the round went on.
    options: Array  # The facts, by option.
    used: Array  # How many decisions and options there are.


def blank_tape(decisions: int) -> Tape:
    size = decisions + _ROOM
    return Tape(
        tables=np.zeros((size, MAX_FACTS), np.int16),
        spans=np.zeros((size, 2), np.int64),
        chosen=np.zeros(size, np.int64),
        chances=np.zeros(size, np.float32),
        seats=np.zeros(size, np.int64),
        expected=np.zeros((size, 2), np.float32),
        returns=np.zeros(size, np.float32),
        options=np.zeros((8 * decisions + 100 * _ROOM, MAX_FACTS), np.int16),
        used=np.zeros(2, np.int64),
    )


@njit()
def play(
    states: Array, rounds: Array, key: np.uint64, hard: Judge, brains: Array, tape: Tape
) -> None:
    """Fill the tape with matches at tables drawn from `states`."""
    moves, deck = np.empty(MAX_MOVES + 1, np.int64), np.empty(MAX_CARDS, np.int64)
    weighed, brain = np.empty((MAX_MOVES, 2)), brains[0]
    tape.used[0] = tape.used[1] = match = 0
    while True:
        match += 1
        table = int(fraction(draw(key, -match)) * len(states))
        state = states[table]
        for number in range(1, rounds[table] + 1):
            first = tape.used[0]
            if first + _ROOM > len(tape.seats) or tape.used[1] + 100 * _ROOM > len(tape.options):
                return
            start(state, draw(key, match), number, deck)
            while state.turn >= 0:
                count = list_moves(state, moves)
                if state.bots[state.turn] == EXPERT and count > 1:
                    move = _explore(state, moves, count, brain, tape, weighed)
                else:
                    move = choose(state, moves, count, hard, hard, brain)
                advance(state, move)
            _look_back(state, tape, first)


@jitable
def _explore(state: State, moves: Any, count: int, brain: Brain, tape: Tape, weighed: Array) -> int:
    """As `expert_move`, but each move has a chance that grows with its score."""
    spot = spot_of(state)
    move, missing = 0, 0 if state.trade == NO_TRADE else state.owed[state.turn]
    while True:
        if missing:
            count = gift_steps(spot.hand, move, moves)
        decision, first = tape.used[0], tape.used[1]
        tally = table_facts(spot, memory_of(state), brain.facts)
        _keep_facts(brain, tape.tables, decision)
        sum_table(brain)
        whole = expected = 0.0
        for index in range(count):
            move_facts(spot, tally, moves[index], missing, brain.facts)
            _keep_facts(brain, tape.options, first + index)
            score, points = outputs(brain)
            weighed[index, 0] = np.exp(score / _OUTPUT_UNIT)
            weighed[index, 1] = points / _OUTPUT_UNIT
            whole += weighed[index, 0]
            expected += weighed[index, 0] * weighed[index, 1]
        index, left = 0, whole * fraction(draw(draw(state.bots_key, state.decisions), missing))
        while index < count - 1 and left >= weighed[index, 0]:
            left -= weighed[index, 0]
            index += 1
        tape.seats[decision] = state.turn
        tape.expected[decision, 0], tape.expected[decision, 1] = expected / whole, weighed[index, 1]
        _keep_options(tape, weighed[:count], index, UNLIKELY * whole)
        move, missing = int(moves[index]), missing - 1
        if missing <= 0:
            return move


@jitable
def _keep_options(tape: Tape, weighed: Array, chosen: int, least: float) -> None:
    """Close a decision, without the options that had next to no chance."""
    decision, first, options = tape.used[0], tape.used[1], tape.options
    kept, whole = 0, 0.0
    for index in range(len(weighed)):
        if index == chosen:
            tape.chosen[decision] = kept
        elif weighed[index, 0] < least:
            continue
        for at in range(options[first + index, 0] + 1):
            options[first + kept, at] = options[first + index, at]
        kept, whole = kept + 1, whole + weighed[index, 0]
    tape.spans[decision, 0], tape.spans[decision, 1] = first, kept
    tape.chances[decision] = weighed[chosen, 0] / whole
    tape.used[0], tape.used[1] = decision + 1, first + kept


@jitable
def _keep_facts(brain: Brain, store: Array, row: int) -> None:
    for index in range(brain.facts[0] + 1):
        store[row, index] = brain.facts[index]


@jitable
def _look_back(state: State, tape: Tape, first: int) -> None:
    """Carry each seat's points back through its decisions, as Expected Sarsa(lambda) does."""
    for seat in range(state.players):
        points = float(POINTS[state.players, state.places[seat]])
        for decision in range(tape.used[0] - 1, first - 1, -1):
            if tape.seats[decision] == seat:
                tape.returns[decision] = points
                points = tape.expected[decision, 0] + TRACE * (points - tape.expected[decision, 1])
