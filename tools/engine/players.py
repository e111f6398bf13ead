"""The built-in bots on the compiled engine. Their judgement is that of `bots`, compiled."""

from president_widget.bots.expert_bot.coverage import is_trained_for
from president_widget.bots.expert_bot.memory import noted
from president_widget.bots.hard_bot.weights import WHIM
from president_widget.bots.safe_play.fouls import can_demote, is_foul
from president_widget.bots.safe_play.wins import may_be_won, sure_win
from president_widget.bots.situation import situation_in
from president_widget.bots.weakest import lowest_choice
from president_widget.compiled.codes import EASY, EXPERT, LOWEST, OWN_CHOICE, RANDOM
from president_widget.core.chance import draw, fraction
from president_widget.core.counts import count, lowest_rank
from president_widget.core.plays.choices import (
    count_choices,
    hand_in_turn,
    nth_choice,
    offer_one_more,
)
from president_widget.core.plays.listing import count_plain
from president_widget.core.plays.play import PASS, Play, keep, kept
from president_widget.core.state import INTERRUPT, PLAY, THROW_AWAY, chance_counter

from .expert import expert_choice
from .hard import hard_choice
from .records import Record
from .sharing import inlined


@inlined
def luck(state: Record, notes: Record, call: int) -> float:
    """What call number `call` of `view.rng.random()` returns."""
    return fraction(draw(draw(notes.bots_key, chance_counter(state)), call))


@inlined
def plain_choice(state: Record, notes: Record, plays: int, bits: int) -> int:
    """The index that `random` or `lowest` picks among plain plays, with this turn's random bits."""
    if notes.bots[state.turn] == RANDOM:
        return _scaled(bits, count_plain(state, plays))
    return 0 if state.pile_size else count(plays, lowest_rank(plays)) - 1


@inlined
def _scaled(bits: int, limit: int) -> int:
    """`int(fraction(bits) * limit)` for a limit below 256, in floats only if they may round up."""
    product = (bits >> 11 & (1 << 53) - 1) * limit
    if product + 256 >> 53 == product >> 53:
        return product >> 53
    return int(fraction(bits) * limit)


@inlined
def by_chance(state: Record, notes: Record, choices: int) -> int:
    """The index that the bot in turn picks at random, or `OWN_CHOICE` if it thinks instead."""
    bot = notes.bots[state.turn]
    if bot == RANDOM:
        return int(luck(state, notes, 0) * choices)
    if bot == EASY and luck(state, notes, 0) < WHIM:
        return int(luck(state, notes, 1) * choices)
    return OWN_CHOICE


@inlined
def choose(
    tables: Record,
    state: Record,
    moves: Record,
    notes: Record,
    brain: Record,
) -> int:
    """The index that the bot in turn picks among the listed moves."""
    bot = notes.bots[state.turn]
    if moves.count == 1:
        return 0
    index = by_chance(state, notes, moves.count)
    if index != OWN_CHOICE:
        return index
    if bot >= EASY and (state.task == PLAY or state.task == INTERRUPT):
        index = narrow(tables, state, moves, notes)
        if index >= 0:
            return index
    if bot == EXPERT and is_trained_for(notes.network, state.task):
        return expert_choice(tables, state, moves, notes, brain)
    if bot >= EASY:
        return hard_choice(tables, state, moves, notes, brain)
    return lowest_choice(tables, situation_in(tables, state, notes), moves)


def choose_cards(
    tables: Record,
    state: Record,
    moves: Record,
    notes: Record,
    brain: Record,
    index: int,
) -> Play:
    """Where there are too many choices to list: the one at `index`, or else the bot's own."""
    bot, held = notes.bots[state.turn], hand_in_turn(state)
    if index == OWN_CHOICE:
        choices = count_choices(tables, held, state.owed, moves.room)
        index = 0 if bot == LOWEST else by_chance(state, notes, choices)
    if index != OWN_CHOICE:
        return nth_choice(tables, held, state.owed, moves.room, index)
    moves.count, choice = 0, PASS
    if bot == EXPERT and is_trained_for(notes.network, state.task, True):
        return kept(moves, expert_choice(tables, state, moves, notes, brain))
    while choice.size < state.owed:
        moves.count = 0
        offer_one_more(tables, held, choice, moves)
        choice = kept(moves, hard_choice(tables, state, moves, notes, brain))
    return choice


def narrow(tables: Record, state: Record, moves: Record, notes: Record) -> int:
    """As `prudent`: drop the fouls from the list, and return the index of a sure win, or -1."""
    if can_demote(tables):
        listed, moves.count = moves.count, 0
        for index in range(listed):
            if not is_foul(tables, state, kept(moves, index)):
                keep(moves, kept(moves, index))
        moves.count = moves.count or listed
    situation = situation_in(tables, state, notes)
    return sure_win(tables, situation, moves) if may_be_won(tables, situation) else -1


@inlined
def take_note(state: Record, notes: Record, move: Play) -> None:
    """Keep Expert's `Traces` of a move that is about to be made."""
    if move.kind or state.task == PLAY:
        seat, top = state.turn, notes.top if state.pile_size else 0
        notes.clues[seat] = noted(notes.clues[seat], move.cards, top, state.reversed)
        notes.played[seat] += move.cards
        notes.top = move.cards or top
    if move.kind or state.task == THROW_AWAY:
        notes.unplayed_minors -= move.minors
        notes.unplayed_majors -= move.majors
