"""Hard on the compiled engine: the two judgements of `bots`."""

from president_widget.bots.hard_bot.exchange import exchange_choice
from president_widget.bots.hard_bot.sets import choice_among_sets
from president_widget.bots.hard_bot.splitting.choice import choice_by_splitting
from president_widget.bots.hard_bot.weights import RACING_WEIGHTS, SPLITTING_WEIGHTS, WEIGHTS
from president_widget.bots.situation import situation_in
from president_widget.core.state import ASK, CALL

from .records import Record


def hard_choice(tables: Record, state: Record, moves: Record, notes: Record, brain: Record) -> int:
    situation = situation_in(tables, state, notes)
    if situation.task == ASK or situation.task == CALL:
        return exchange_choice(situation, moves)
    if not notes.needs_splitting:
        return choice_among_sets(situation, moves, WEIGHTS, brain.rated)
    weights = RACING_WEIGHTS if tables.first_out_ends else SPLITTING_WEIGHTS
    return choice_by_splitting(tables, situation, moves, weights, brain.rated)
