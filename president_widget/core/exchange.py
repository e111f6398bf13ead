"""Run the exchange before the first lead: a called revolution, tributes and the gifts back."""

from .counts import JOKER, NO_CARD, RANKS, SUITS, count, lowest_rank, total
from .hands import best_card, card_of_strength, hand_over, holds, weakest_of_rank
from .plays.play import Play, one_card
from .seats import ranked, take_seats
from .state import (
    ASK,
    CALL,
    CALLED,
    GIVE_BACK,
    MISSED,
    NOBODY,
    PAID,
    PAY_TRIBUTE,
    State,
    put_on_agenda,
    tell,
)
from .tables import ANY_OPENING, ASKED_TRIBUTE, FIRST_LEADS, HOLDER_LEADS, Tables


def begin_exchange(tables: Tables, state: State) -> None:
    put_on_agenda(state, PAY_TRIBUTE, NOBODY, NOBODY, 0)
    if tables.call_revolution:
        for seat in range(tables.players):
            if count(state.hands[seat], JOKER) == 2:
                put_on_agenda(state, CALL, seat, NOBODY, 2)


def call_revolution(tables: Tables, state: State) -> None:
    """No cards are exchanged. If the caller came last, last round's order turns round."""
    state.agenda_size -= 1
    state.is_overturned = int(state.turn == state.previous[tables.players - 1])
    take_seats(tables, state)
    tell(state, CALLED, state.turn, NOBODY, state.is_overturned)


def trade_of(tables: Tables, state: State, pair: int) -> tuple[int, int, int]:
    """The upper seat of a pair, the lower one, and the number of cards that they exchange."""
    upper, lower = state.previous[pair], state.previous[tables.players - 1 - pair]
    # Only a written position can have hands too short for the exchange.
    size = min(tables.exchange[pair], total(state.hands[lower])) if state.hands[upper] else 0
    return upper, lower, size


def pay_tributes(tables: Tables, state: State) -> None:
    """All tributes come first, from the top pair down, and then the gifts back."""
    pairs = tables.players // 2
    _ask_uppers(tables, state, GIVE_BACK)
    if tables.tribute == ASKED_TRIBUTE:
        _ask_uppers(tables, state, ASK)
        return
    for pair in range(pairs):
        upper, lower, size = trade_of(tables, state, pair)
        for _ in range(size):
            _pay(tables, state, lower, upper, best_card(tables, state, lower))


def ask_for(tables: Tables, state: State, named: Play) -> None:
    """The giver hands over a card of the rank that was named, or has none."""
    rank, owed = lowest_rank(named.cards), state.owed
    card = weakest_of_rank(tables, state, state.other, rank)
    if card == NO_CARD:
        state.missed |= named.cards
        tell(state, MISSED, state.turn, state.other, rank)
    else:
        _pay(tables, state, state.other, state.turn, card)
        owed -= 1
    if owed:
        put_on_agenda(state, ASK, state.turn, state.other, owed)
    else:
        state.missed = 0


def give_back(state: State, gift: Play) -> None:
    hand_over(state, state.turn, state.other, gift)
    state.handed[state.turn] = gift.cards


def choose_opener(tables: Tables, state: State) -> int:
    """The seat that leads first. This also settles which card its lead must have."""
    if state.previous[0] != NOBODY and tables.later_lead != HOLDER_LEADS:
        return ranked(tables, state, 0 if tables.later_lead == FIRST_LEADS else tables.players - 1)
    # If nobody holds `first_lead`, the lowest card takes its place.
    for strength in range(-1, SUITS * RANKS):
        card = tables.first_lead if strength < 0 else card_of_strength(tables, strength)
        for seat in range(tables.players):
            if holds(tables, state, seat, card):
                state.opening_card = NO_CARD if tables.opening == ANY_OPENING else card
                return seat
    return NOBODY


def _ask_uppers(tables: Tables, state: State, task: int) -> None:
    for pair in range(tables.players // 2 - 1, -1, -1):
        upper, lower, size = trade_of(tables, state, pair)
        if size:
            put_on_agenda(state, task, upper, lower, size)


def _pay(tables: Tables, state: State, giver: int, taker: int, card: int) -> None:
    paid = one_card(tables, card)
    hand_over(state, giver, taker, paid)
    state.handed[giver] += paid.cards
    tell(state, PAID, giver, taker, card)
