"""The compiled core under random bots, with every card counted after every move."""

from collections.abc import Callable, Sequence

import numpy as np
from numba import njit

from benchmarks.mixes import ROUNDS_PER_MATCH
from president_widget import Rules
from president_widget.compiled.codes import RANDOM
from president_widget.compiled.layout import signed
from president_widget.core.counts import RANKS, SUITED_RANKS, SUITS, count, of_suit, one
from president_widget.core.plays.listing import list_moves
from president_widget.core.plays.play import MAX_MOVES, kept
from president_widget.core.round import advance, move_on
from president_widget.core.state import BUSY, OVER, THROW_AWAY
from president_widget.core.tables import MAX_CARDS, MAX_SEATS
from tools.engine.players import luck
from tools.engine.playing import deal, follow
from tools.engine.record_types import Array, Record
from tools.engine.sharing import share
from tools.native import notes_of, room_to_play, tables_of


def audit(rules: Rules, seeds: Sequence[int], longest: int) -> tuple[Array, Array]:
    """Play a match for each seed. Returns the places and the decisions, by match and round."""
    places = np.zeros((len(seeds), ROUNDS_PER_MATCH, rules.players), np.int64)
    decisions = np.zeros(places.shape[:2], np.int64)
    records = tables_of([rules]), *room_to_play(), notes_of([rules], [[RANDOM] * rules.players])
    keys = np.array([signed(seed) for seed in seeds])
    _play(records, keys, longest, places, decisions)
    assert (np.sort(places) == np.arange(1, rules.players + 1)).all(), "the places are not 1 to n"
    return places, decisions


def _play_matches(
    records: Record, seeds: Array, longest: int, places: Array, decisions: Array
) -> None:
    tables, state, moves, notes = records[0][0], records[1][0], records[2][0], records[3][0]
    deck, before = np.empty(MAX_CARDS, np.int64), np.zeros(MAX_SEATS, np.int64)
    for match, number in np.ndindex(decisions.shape):
        deal(tables, state, notes, deck, int(seeds[match]), number + 1)
        gone = 0  # Never dealt, played, discarded or set aside.
        for card in deck[tables.dealt : tables.deck_size]:
            gone += one(card >> 2)
        for _ in range(longest * tables.players):
            for seat in range(tables.players):
                before[seat] = 0 if state.places[seat] else state.hands[seat]
            if state.task == BUSY:
                follow(tables, state)
            for seat in range(tables.players):
                if state.places[seat] and not state.hands[seat]:
                    gone += before[seat]
            _count_cards(tables, state, gone)
            if state.task == OVER:
                break
            assert state.hands[state.turn], "the seat in turn holds no cards"
            moves.count = 0
            list_moves(tables, state, moves)
            assert moves.count <= MAX_MOVES, "a hand has too many moves"
            if not moves.count:
                move_on(tables, state)
                continue
            move = kept(moves, int(luck(state, notes, 0) * moves.count))
            gone += move.cards if move.kind or state.task == THROW_AWAY else 0
            advance(tables, state, move)
        decisions[match, number] = state.decisions + state.declined
        assert state.task == OVER and decisions[match, number] <= longest, "the round does not end"
        for seat in range(tables.players):
            places[match, number, seat] = state.places[seat]


def _count_cards(tables: Record, state: Record, gone: int) -> None:
    """Rank by rank, since a sum of counts would hide a card that was borrowed from the next."""
    for rank in range(RANKS):
        found = count(gone, rank)
        for seat in range(tables.players):
            found += count(state.hands[seat], rank)
        assert found == count(tables.deck_counts, rank), "a card was lost or made"
    for seat in range(tables.players if tables.reads_suits else 0):
        by_suit = 0
        for suit in range(SUITS):
            by_suit += of_suit(state.minors[seat], state.majors[seat], suit)
        assert by_suit == state.hands[seat] & SUITED_RANKS, "a card changed its suit"


share([_play_matches])
_play: Callable[..., None] = njit()(_play_matches)
