"""The course of a round, as in `engine.round`, with the built-in house rules written in."""

import numpy as np

from ...bots.expert_bot.memory import noted
from ...bots.packed import JOKERS, ONE_OF_EACH, count
from ...bots.spot import FREE, ONE_LAP, SIZE_BITS, SKIP
from ...cards import STANDARD_DECK
from ...core.chance import BOTS, DEALS
from ...engine.house_rules import FULL_SET
from .bits import below, draw, fraction, highest_bit, lowest_bit, next_seat, rank_of, size_of
from .jit import inlined, jitable
from .state import NO_TRADE, Array, State

DECK = len(STANDARD_DECK)
MAX_CARDS = 2 * DECK + 4


@jitable
def start(state: State, seed: np.uint64, number: int, deck: Array) -> None:
    """Deal a round and hand over its tributes. The places still in `state` are last round's."""
    players = state.players
    for seat in range(players):
        if number > 1:
            state.previous[state.places[seat] - 1] = seat
        else:
            state.previous[seat] = -1
        state.places[seat] = state.hands[seat] = state.owed[seat] = 0
        state.clues[seat] = state.handed[seat] = state.played[seat] = 0
    key = draw(draw(seed, BOTS), number)
    state.bots_key = key ^ draw(key, 0)
    state.holders = (1 << players) - 1
    state.best_free, state.worst_free = 1, players
    state.flipped = state.decisions = 0
    state.luck = chance_of(state, 0)
    state.trade = NO_TRADE
    _lead(state, _deal(state, draw(draw(seed, DEALS), number), deck))
    if number > 1:
        for pair in range(min(2, players // 2)):
            upper, lower = state.previous[pair], state.previous[players - 1 - pair]
            state.owed[upper] = state.exchange[pair]
            _hand_over(state, lower, upper, _best_cards(state.hands[lower], state.owed[upper]))
        _ask_for_gift(state)


@inlined
def advance(state: State, move: int) -> None:
    """Make a move, which must be legal."""
    seat = state.turn
    state.decisions += 1
    # Drawn ahead, so that the processor works on it while it recovers from the branches below.
    state.luck = chance_of(state, 0)
    if state.trade != NO_TRADE:
        _hand_over(state, seat, state.previous[state.players - 1 - state.trade], move)
        state.owed[seat] = 0
        _ask_for_gift(state)
        return
    if state.takes_notes:
        state.clues[seat] = noted(state.clues[seat], move, state.top, state.flipped)
    if move:
        _play(state, seat, move)
    else:
        if state.passing != FREE:
            state.sitting_out |= 1 << seat
        _next_turn(state, state.queue)


@inlined
def chance_of(state: State, counter: int) -> float:
    """What call number `counter` of `view.rng.random()` returns."""
    return fraction(draw(draw(state.bots_key, state.decisions), counter))


@jitable
def _deal(state: State, key: np.uint64, deck: Array) -> int:
    """Fill the hands, and return the first seat to be dealt `first_lead`."""
    players, plain = state.players, state.decks * DECK
    cards = plain + state.jokers
    for index in range(cards):
        deck[index] = index if index < DECK else index - DECK if index < plain else DECK
    for index in range(cards - 1, 0, -1):
        other = below(draw(key, index), index + 1)
        deck[index], deck[other] = deck[other], deck[index]
    seat, leader, sizes = below(draw(key, 0), players), -1, 0
    for index in range(cards):
        state.hands[seat] += 1 << 4 * (deck[index] >> 2)
        sizes += 1 << SIZE_BITS * seat
        if leader < 0 and deck[index] == state.first_lead:
            leader = seat
        seat = seat + 1 if seat + 1 < players else 0
    state.sizes = sizes
    state.unplayed = 4 * state.decks * (ONE_OF_EACH >> 4) + (state.jokers << 4 * JOKERS)
    return leader


@jitable
def _best_cards(hand: int, size: int) -> int:
    best = 0
    for _ in range(size):
        best += 1 << (highest_bit(hand - best) & ~3)
    return best


@jitable
def _hand_over(state: State, giver: int, taker: int, cards: int) -> None:
    state.hands[giver] -= cards
    state.hands[taker] += cards
    state.handed[giver] = cards
    state.sizes += size_of(cards) * ((1 << SIZE_BITS * taker) - (1 << SIZE_BITS * giver))


@jitable
def _ask_for_gift(state: State) -> None:
    for pair in range(NO_TRADE):
        if state.owed[state.previous[pair]]:
            state.trade, state.turn = pair, state.previous[pair]
            return
    state.trade = NO_TRADE
    _lead(state, state.previous[state.players - 1 if state.last_leads else 0])


@inlined
def _play(state: State, seat: int, move: int) -> None:
    rank, size = rank_of(move), size_of(move)
    matches_pile = (state.pile_size > 0) & (rank == state.pile_rank)
    state.run = size + state.run * matches_pile
    state.pile_rank, state.pile_size, state.pile_by = rank, size, seat
    state.hands[seat] -= move
    state.unplayed -= move
    state.played[seat] += move
    state.top = move
    state.sizes -= size << SIZE_BITS * seat
    if not state.hands[seat]:
        _go_out(state, seat, move)
        if state.turn < 0:
            return
    state.flipped ^= state.revolution & (size >= FULL_SET)
    if (
        state.clearing_ranks >> rank & 1
        | state.bombs & (size >= FULL_SET)
        | state.complete_set & matches_pile & (state.run >= FULL_SET)
    ):
        _lead(state, seat)
        return
    had_turn = 1 << seat
    queue = state.holders & ~state.sitting_out & ~had_turn
    if state.equal_rank == SKIP and matches_pile and queue:
        had_turn |= 1 << next_seat(queue, seat)
    if state.passing == ONE_LAP:
        state.sitting_out |= had_turn
    _next_turn(state, queue & ~had_turn)


@jitable
def _go_out(state: State, seat: int, move: int) -> None:
    """Place the seat, then a President who falls, then the last seat if just one is left."""
    ranks = 1 << rank_of(move) | (count(move, JOKERS) > 0) << JOKERS
    _place(state, seat, state.forbidden_finish & ranks != 0)
    president = state.previous[0]
    if (
        state.president_falls
        and state.places[seat] == 1
        and president >= 0
        and not state.places[president]
        and state.best_free < state.worst_free
    ):
        _place(state, president, True)
        state.hands[president] = 0
        state.sizes &= ~((1 << SIZE_BITS) - 1 << SIZE_BITS * president)
    if state.best_free == state.worst_free:
        state.places[lowest_bit(state.holders)] = state.best_free
        state.turn = -1


@inlined
def _place(state: State, seat: int, is_demoted: bool) -> None:
    state.holders &= ~(1 << seat)
    if is_demoted:
        state.places[seat] = state.worst_free
        state.worst_free -= 1
    else:
        state.places[seat] = state.best_free
        state.best_free += 1


@inlined
def _next_turn(state: State, queue: int) -> None:
    if queue:
        state.turn = next_seat(queue, state.turn)
        state.queue = queue & ~(1 << state.turn)
    else:
        _lead(state, state.pile_by)


@inlined
def _lead(state: State, seat: int) -> None:
    state.turn = next_seat(state.holders, seat)
    state.queue = state.sitting_out = state.pile_rank = state.pile_size = state.run = 0
    state.pile_by, state.top = -1, 0
