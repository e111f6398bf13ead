"""Test whether a `When` rule holds for a play, and collect the effects that the play sets off."""

from .counts import total
from .plays.play import SET, Play
from .state import State
from .tables import (
    AS_MATCHED,
    CLEAR,
    DEMOTE,
    DISCARD,
    EQUAL_SKIPS,
    FULL_SET,
    GIVE,
    GOING_OUT,
    LARGEST_SIZE,
    LEADING,
    LOCK,
    MOVER,
    REVERSED,
    SKIP,
    Tables,
    Trigger,
)


def is_met(trigger: Trigger, state: State, play: Play) -> bool:
    """Whether all conditions hold for a play that the seat in turn is about to make."""
    if not play.counted & trigger.ranks:
        return False
    if not trigger.kinds >> play.kind & trigger.sizes >> min(play.size, LARGEST_SIZE) & 1:
        return False
    if trigger.names_cards and not _named_cards(trigger, play):
        return False
    if trigger.on and not state.pile_ranks & trigger.on:
        return False
    moment = 0 if state.pile_size else LEADING
    moment |= GOING_OUT if play.cards == state.hands[state.turn] else 0
    moment |= REVERSED if state.reversed else 0
    return moment & trigger.asked_moment == trigger.moment


def completes(state: State, play: Play) -> bool:
    """Whether a set brings the successive plays of the pile's rank to four cards or more."""
    is_alike = play.kind == SET and state.pile_kind == SET and play.rank == state.pile_rank
    return is_alike and state.streak + play.size >= FULL_SET


def collect_effects(tables: Tables, state: State, play: Play) -> None:
    """Note all that a play will set off, before it changes anything."""
    for index in range(tables.first_allowing):
        trigger = tables.triggers[index]
        if is_met(trigger, state, play):
            add_effect(state, trigger.effect, _amount(trigger, state, play))
    is_equal = play.kind == state.pile_kind and play.rank == state.pile_rank
    if tables.equal_rank == EQUAL_SKIPS and is_equal:
        add_effect(state, SKIP, 1)
    if tables.complete_set | tables.complete_out_of_turn and completes(state, play):
        add_effect(state, CLEAR, 0)
    # An answer in exactly the suits of the pile locks it to them.
    if tables.suit_lock and play.suits and play.suits == state.pile_suits:
        add_effect(state, LOCK, 0)


def add_effect(state: State, effect: int, amount: int) -> None:
    """The same effect twice counts once, with the larger amount."""
    state.effects |= 1 << effect
    if effect == GIVE:
        state.to_give = max(state.to_give, amount)
    elif effect == DISCARD:
        state.to_discard = max(state.to_discard, amount)
    elif effect == SKIP:
        state.to_skip = max(state.to_skip, amount)
    elif effect == DEMOTE and not is_to_be_demoted(state, amount):
        shift = 0
        while state.to_demote >> shift:
            shift += 4
        state.to_demote |= amount + 1 << shift


def has_effect(state: State, effect: int) -> bool:
    return state.effects >> effect & 1 == 1


def is_to_be_demoted(state: State, seat: int) -> bool:
    seats = state.to_demote
    while seats and seats & 15 != seat + 1:
        seats >>= 4
    return seats != 0


def forget_effects(state: State) -> None:
    state.effects = state.to_give = state.to_discard = state.to_skip = state.to_demote = 0


def _named_cards(trigger: Trigger, play: Play) -> int:
    """How many of a play's own cards the rule names."""
    minors, majors = play.minors & trigger.minors, play.majors & trigger.majors
    first_suits = 0x333333333333333
    by_suit = (minors & first_suits) + (minors >> 2 & first_suits)
    by_suit += (majors & first_suits) + (majors >> 2 & first_suits)
    return total(by_suit + (play.cards & trigger.cards))


def _amount(trigger: Trigger, state: State, play: Play) -> int:
    if trigger.effect == DEMOTE:
        return state.turn if trigger.amount == MOVER else trigger.amount
    if trigger.amount != AS_MATCHED:
        return trigger.amount
    by_rank = total(play.counted & trigger.ranks) if trigger.names_ranks else 1
    return max(by_rank, _named_cards(trigger, play))
