"""Carry out the effects of a play, such as a gift or a revolution, in their fixed order.

`set_off`: reverse, give, discard. `go_out`: going out. `conclude`: demotions, the President's fall,
the end of the round, revolution, lock, clearing, skip, and the asking out of turn.
"""

from .pile import clear_pile, line_up
from .places import demote, end_round, is_decided, take_best_place
from .seats import next_seat, turn_round
from .state import (
    AFTER_OUT,
    BUSY,
    CONCLUDE,
    GIVE_ON,
    GO_ON,
    GO_OUT,
    INTERRUPT,
    LOCKED,
    NOBODY,
    REVOLTED,
    REVOLTED_BRIEFLY,
    REVOLUTION_ENDED,
    THROW_AWAY,
    TURNED,
    WENT_OUT,
    State,
    put_on_agenda,
    tell,
)
from .tables import BRIEF_REVOLUTION, CLEAR, DEMOTE, LOCK, REVERSE, REVOLUTION, Tables
from .triggers import add_effect, forget_effects, has_effect, is_to_be_demoted


def set_off(tables: Tables, state: State, seat: int) -> None:
    if has_effect(state, REVERSE):
        turn_round(tables, state)
        tell(state, TURNED, seat, NOBODY, 0)
    state.task = BUSY
    put_on_agenda(state, GO_OUT, seat, NOBODY, 0)
    if state.to_discard:
        put_on_agenda(state, THROW_AWAY, seat, NOBODY, state.to_discard)
    if state.to_give:
        put_on_agenda(state, GIVE_ON, seat, next_seat(state, state.holders, seat), state.to_give)


def go_out(tables: Tables, state: State, seat: int) -> None:
    """A seat with no cards left takes the best free place, or the worst if it is to be demoted."""
    put_on_agenda(state, CONCLUDE, seat, NOBODY, 0)
    if state.hands[seat]:
        return
    if is_to_be_demoted(state, seat):
        demote(tables, state, seat)
    else:
        tell(state, WENT_OUT, seat, NOBODY, take_best_place(tables, state, seat))
    if tables.president_falls and state.places[seat] == 1 and state.previous[0] != NOBODY:
        add_effect(state, DEMOTE, state.previous[0])
    if tables.waits_after_out:
        put_on_agenda(state, AFTER_OUT, seat, NOBODY, 0)


def conclude(tables: Tables, state: State, seat: int) -> None:
    while state.to_demote:
        demote(tables, state, (state.to_demote & 15) - 1)
        state.to_demote >>= 4
    if is_decided(tables, state):
        end_round(tables, state, seat)
    else:
        _revolt(state, seat)
        _lock(state, seat)
        if has_effect(state, CLEAR):
            clear_pile(state)
        else:
            line_up(tables, state)
            put_on_agenda(state, GO_ON, seat, NOBODY, 0)
            if tables.bomb_out_of_turn | tables.complete_out_of_turn:
                _ask_out_of_turn(tables, state, seat)
    forget_effects(state)


def _revolt(state: State, seat: int) -> None:
    if has_effect(state, REVOLUTION):
        state.reversed ^= 1
        tell(state, REVOLTED, seat, NOBODY, state.reversed)
    if has_effect(state, BRIEF_REVOLUTION):
        state.reversed ^= 1
        state.reversed_briefly ^= 1
        what = REVOLTED_BRIEFLY if state.reversed_briefly else REVOLUTION_ENDED
        tell(state, what, seat, NOBODY, state.reversed)


def _lock(state: State, seat: int) -> None:
    """The rest of the pile must have this play's suits. Jokers alone have none."""
    if has_effect(state, LOCK) and state.pile_suits and state.pile_suits != state.lock:
        state.lock = state.pile_suits
        tell(state, LOCKED, seat, NOBODY, state.lock)


def _ask_out_of_turn(tables: Tables, state: State, mover: int) -> None:
    """Ask all but the mover and the next in turn. One that has no such move is passed over."""
    seats = state.holders & ~(1 << mover)
    if state.queue:
        seats &= ~(1 << next_seat(state, state.queue, mover))
    # The agenda is done from its end, so the last seat to play goes on it first.
    for distance in range(tables.players - 1, 0, -1):
        seat = mover
        for _ in range(distance):
            seat = state.follower[seat]
        if seats >> seat & 1:
            put_on_agenda(state, INTERRUPT, seat, NOBODY, 0)
