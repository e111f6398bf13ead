"""Plays that demote the seat that makes them. Both engines run these very functions."""

from ...core.plays.play import Play
from ...core.state import State
from ...core.tables import DEMOTE, MOVER, Tables
from ...core.triggers import is_met


def can_demote(tables: Tables) -> bool:
    found = False
    for index in range(tables.first_allowing):
        found |= tables.triggers[index].effect == DEMOTE
    return found


def is_foul(tables: Tables, state: State, play: Play) -> bool:
    """Of the state, this reads only the pile and the hand of the seat in turn."""
    for index in range(tables.first_allowing):
        trigger = tables.triggers[index]
        demotes = trigger.effect == DEMOTE and trigger.amount in (MOVER, state.turn)
        if demotes and is_met(trigger, state, play):
            return True
    return False
