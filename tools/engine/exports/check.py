"""Whether a file's moves are surely a legal end to a round."""

import numpy as np

from president_widget.compiled.codes import DONE, IN_DOUBT
from president_widget.core.counts import RANKS, SUITS, as_suited, one
from president_widget.core.plays.choices import has_many_choices
from president_widget.core.plays.listing import list_moves
from president_widget.core.plays.play import MAX_MOVES, kept
from president_widget.core.round import advance, move_on
from president_widget.core.state import ASK, BUSY, CALL, GIVE_BACK, GIVE_ON, OVER
from president_widget.core.tables import MAX_CARDS, MAX_SEATS

from ..playing import follow
from ..record_types import STATE, Record
from . import WORK_OF_CALL

RECORDS = {
    "script": [
        ("state", STATE),
        ("length", np.int64),
        # Each hand and then each move: its number of cards, and the cards.
        ("cards", np.uint8, 32 * MAX_CARDS),
        # The core does not tell suits apart unless a rule does, but a file names the very cards.
        ("held", np.int64, (MAX_SEATS, SUITS * RANKS)),
    ]
}


def check(tables: Record, moves: Record, script: Record) -> int:
    """Play `state` to its end. Anything but one plain reading of each move leaves it `IN_DOUBT`."""
    state, at, listed = script.state, 0, 0
    for seat in range(tables.players):
        for card in range(SUITS * RANKS):
            script.held[seat, card] = 0
        _hold(script, at, seat, 1)
        at += 1 + _number(script, at)
    while state.task != OVER:
        # These two move cards that the file does not name.
        if state.task == ASK or state.task == CALL or has_many_choices(tables, state, moves.room):
            return IN_DOUBT
        moves.count = 0
        list_moves(tables, state, moves)
        listed += moves.count
        if listed > min(WORK_OF_CALL, MAX_MOVES):
            return IN_DOUBT
        if moves.count:
            if at >= script.length or not _hold(script, at, state.turn, -1):
                return IN_DOUBT
            index = _only_reading(tables, moves, script, at)
            if index < 0:
                return IN_DOUBT
            if state.task == GIVE_BACK or state.task == GIVE_ON:
                _hold(script, at, state.other, 1)
            at += 1 + _number(script, at)
            advance(tables, state, kept(moves, index))
        else:
            move_on(tables, state)
        if state.task == BUSY:
            follow(tables, state)
    return DONE if at == script.length else IN_DOUBT


def _hold(script: Record, at: int, seat: int, change: int) -> bool:
    """Add some cards to a seat's, or take them away. False if it lacks one."""
    for each in range(at + 1, at + 1 + _number(script, at)):
        script.held[seat, script.cards[each]] += change
        if script.held[seat, script.cards[each]] < 0:
            return False
    return True


def _only_reading(tables: Record, moves: Record, script: Record, at: int) -> int:
    """The index of the one listed move with these cards, if no wild card fills in. Else -1."""
    cards = minors = majors = 0
    for each in range(at + 1, at + 1 + _number(script, at)):
        card = _number(script, each)
        minor, major = as_suited(card)
        cards, minors, majors = cards + one(card >> 2), minors + minor, majors + major
    found = -1
    for index in range(moves.count):
        play = kept(moves, index)
        has_suits = not tables.reads_suits or (play.minors == minors and play.majors == majors)
        if play.cards == cards and has_suits:
            if found >= 0 or play.filled:
                return -1
            found = index
    return found


def _number(script: Record, at: int) -> int:
    """Signed, so that sums with it stay whole numbers."""
    return int(np.int64(script.cards[at]))
