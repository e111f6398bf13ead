"""The core's lists of moves, as `Move` objects with the very cards of a hand."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations, product

from ...cards import STANDARD_DECK, Card, counts_of
from ...core.counts import JOKER_RANKS, as_suited
from ...core.plays.filling import offer_choices
from ...core.plays.listing import NOT_PLAIN, list_moves, list_plays, plain_plays
from ...core.plays.play import MAX_MOVES, Moves, Play, plain_set
from ...core.state import ASK, State
from ...core.tables import Tables
from ...errors import RulesError
from .move import PASS, Move, ask_for, by_rank, move_of, play_of
from .notation import deck_of

Cards = tuple[Card, ...]


def legal_moves(tables: Tables, state: State, hand: Cards) -> list[Move]:
    """The moves of the seat in turn, as far as the core can tell."""
    plays = plain_plays(tables, state)
    if plays != NOT_PLAIN:
        size = state.pile_size
        if not size:
            return [move for _, sets in _sets_by_rank(hand) for move in sets]
        moves = (
            [sets[size - 1] for card, sets in _sets_by_rank(hand) if card & plays] if plays else []
        )
        moves.append(PASS)
        return moves
    listed = Moves()
    list_moves(tables, state, listed)
    if state.task == ASK:
        rank_at = deck_of(hand).rank_at
        return [ask_for(rank_at(play.cards.bit_length() >> 2), play) for play in listed.plays]
    return _with_cards(tables, hand, listed)


def every_play(tables: Tables, cards: Cards, is_reversed: bool = False) -> list[Move]:
    """All that some sorted cards can make, whatever the pile."""
    state, listed = state_holding(tables, [cards]), Moves(is_unjudged=1)
    state.turn, state.reversed = 0, int(is_reversed)
    list_plays(tables, state, listed)
    return _with_cards(tables, cards, listed)


def every_choice(tables: Tables, cards: Cards, size: int) -> list[Move]:
    """The ways to choose so many of some sorted cards, in dictionary order from the lowest."""
    state, listed = state_holding(tables, [cards]), Moves()
    state.turn = 0
    offer_choices(tables, state, listed, size)
    return _with_cards(tables, cards, listed)


def in_every_suit(hand: Cards, moves: Iterable[Move]) -> Iterator[Move]:
    """Moves that were listed once for each choice of ranks, with every choice of cards."""
    deck, groups = deck_of(hand), by_rank(hand)
    for move in moves:
        taken = by_rank(move.cards).items()
        choices = [dict.fromkeys(combinations(groups[rank], len(cards))) for rank, cards in taken]
        for choice in product(*choices):
            yield move_of(deck, play_of(move), sum(choice, ()))


def state_holding(tables: Tables, hands: Iterable[Cards]) -> State:
    state = State()
    put_hands(tables, state, hands)
    return state


def put_hands(tables: Tables, state: State, hands: Iterable[Cards]) -> None:
    for seat, hand in enumerate(hands):
        state.hands[seat] = counts_of(hand)
        if tables.reads_suits:
            suited = [as_suited(card.order) for card in hand]
            state.minors[seat] = sum(minors for minors, _ in suited)
            state.majors[seat] = sum(majors for _, majors in suited)


@lru_cache(maxsize=256)
def _sets_by_rank(hand: Cards) -> list[tuple[int, tuple[Move, ...]]]:
    return [_sets_of(group) for group in by_rank(hand).values()]


@lru_cache(maxsize=4_096)
def _sets_of(group: Cards) -> tuple[int, tuple[Move, ...]]:
    """One card of a group's rank as counts, and its sets from the smallest."""
    deck, rank, sizes = deck_of(group), group[0].rank.order, range(1, len(group) + 1)
    return 1 << 4 * rank, tuple(move_of(deck, plain_set(rank, n), group[:n]) for n in sizes)


def _with_cards(tables: Tables, hand: Cards, listed: Moves) -> list[Move]:
    if listed.count > MAX_MOVES:
        raise RulesError(f"A hand of {len(hand)} cards has more than {MAX_MOVES:,} moves here.")
    deck = deck_of(hand)
    groups = {rank.order: group for rank, group in by_rank(hand).items()}
    if tables.reads_suits:
        return [move_of(deck, play, _by_suit(play, groups)) for play in listed.plays]
    return [move_of(deck, play, _lowest(play.cards, groups)) for play in listed.plays]


def _lowest(counts: int, groups: dict[int, Cards]) -> Cards:
    """Where suits do not matter, a move takes the lowest of each rank."""
    cards: Cards = ()
    while counts:
        rank = (counts & -counts).bit_length() - 1 >> 2
        cards += groups[rank][: counts >> 4 * rank & 15]
        counts &= ~(15 << 4 * rank)
    return cards


def _by_suit(play: Play, groups: dict[int, Cards]) -> Cards:
    cards: Cards = ()
    counts = play.cards & ~JOKER_RANKS
    while counts:
        shift = (counts & -counts).bit_length() - 1 & ~3
        cards += _of_rank(shift, play.minors >> shift & 15 | (play.majors >> shift & 15) << 4)
        counts &= ~(15 << shift)
    return cards + _lowest(play.cards & JOKER_RANKS, groups)


@lru_cache(maxsize=4_096)
def _of_rank(first_card: int, copies: int) -> Cards:
    suits = STANDARD_DECK[first_card : first_card + 4]
    return tuple(card for at, card in enumerate(suits) for _ in range(copies >> 2 * at & 3))
