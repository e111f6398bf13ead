"""Find the legal move that a text such as "7 7" means."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ... import words
from ...cards import Card, counts_of, in_order, is_joker, take_named, without
from ...core.counts import RANKS, total
from ...core.plays.play import MULTI_RUN, NOT_DECLARED, RUN, SET
from ...core.plays.reading import WILD_HANDICAP, strength_of
from ...core.tables import SUITED_RUNS, Tables
from ...errors import IllegalMove, NotationError, PresidentError
from .move import Move, Written, deck_of, move_of, play_of, ranks_of, read_move


class Context(NamedTuple):
    """What is needed to read a seat's move. It is all known to that seat."""

    hand: tuple[Card, ...]
    tables: Tables
    # Whether the moves on offer are every choice of cards, or one for each choice of ranks.
    by_suit: int
    reversed: int
    pile_suits: int


class LegalMoves(tuple[Move, ...]):
    """The moves open to a seat. `in` accepts whatever `Game.play` does."""

    _context: Context | None = None

    def __contains__(self, move: object) -> bool:
        try:
            return self.find(move) is not None
        except PresidentError:
            return False

    def find(self, move: object) -> Move | None:
        """The one of them that `move` means, with the very cards that it names."""
        for legal in self:
            if legal is move:
                return legal
        return find(self, self._context, move) if self._context else None

    def places(self, moves: Iterable[Move]) -> list[int]:
        """For each of some legal moves, the index of the first that the rules treat alike."""
        first = {play_of(self[index]): index for index in reversed(range(len(self)))}
        return [first[play_of(move)] for move in moves]


NO_MOVES = LegalMoves()


def offered(context: Context, moves: Iterable[Move]) -> LegalMoves:
    legal = LegalMoves(moves)
    legal._context = context
    return legal


def context_of(legal: LegalMoves) -> Context:
    assert legal._context
    return legal._context


def pick(hand: tuple[Card, ...], move: object) -> tuple[Card, ...]:
    """The cards of this hand that a move means, low to high. A pass has none."""
    written = read_move(move, deck_of(hand))
    return () if written is None else held_cards(hand, written)


def find(moves: Sequence[Move], context: Context, move: object) -> Move | None:
    deck = deck_of(context.hand)
    written = read_move(move, deck)
    if written is None:
        return next((known for known in reversed(moves) if known.is_pass), None)
    if moves and moves[0].asked:
        is_rank = len(written) == 1 and not (written[0].name.card and written[0].name.card.suit)
        return next((m for m in moves if is_rank and m.asked is written[0].name.rank), None)
    cards = held_cards(context.hand, written)
    counts = counts_of(cards)
    fitting = [known for known in moves if play_of(known).cards == counts]
    if context.by_suit:
        named = Counter(name.card for name, _ in written if name.card)
        fitting = [known for known in fitting if named <= Counter(known.cards)]
    else:
        fitting = [move_of(deck, play_of(known), cards) for known in fitting]
    if any(stands_for for _, stands_for in written):
        fitting = [known for known in fitting if _is_as_declared(known, written, context.tables)]
    if len(fitting) < 2:
        return fitting[0] if fitting else None
    return min(fitting, key=lambda known: _preference(known, context))


def held_cards(hand: tuple[Card, ...], written: list[Written]) -> tuple[Card, ...]:
    if not written:
        raise NotationError('Name the cards to play, such as "7 7", or write "pass".')
    names = [name for name, _ in written]
    taken = take_named(hand, names)
    for (rank, card), found in zip(names, taken, strict=True):
        if found:
            continue
        held = ranks_of(hand).count(rank)
        if card and held >= sum(name.rank is rank for name in names):
            how = "do not hold that many of" if card in hand else "do not hold"
            raise IllegalMove(f"You {how} the {words.symbols([card])}.")
        only = f"only {words.counted(held, words.rank_word(rank))}"
        raise IllegalMove(f"You hold {only if held else words.of_rank(0, rank)}.")
    return in_order(filter(None, taken))


def _preference(move: Move, context: Context) -> tuple[object, ...]:
    """The weakest cards. Then what they are as they stand, a set, the strongest, and no lock."""
    tables, play = context.tables, play_of(move)
    suits = [tables.suit_strength[card.order & 3] for card in reversed(move.cards)]
    strength = tables.strength[RANKS * context.reversed + play.rank]
    locks = tables.suit_lock and play.suits == context.pile_suits
    reading = play.filled != 0, play.kind != SET, total(play.filled)
    return sum(suits), suits, reading, -play.tier, -strength, -play.tie, locks


def _is_as_declared(move: Move, written: list[Written], tables: Tables) -> bool:
    """Whether a reading has the same effect as what was declared."""
    play = play_of(move)
    if not play.kind:
        return False
    declared = [(own, other) for own, other in written if other and other.rank is not own.rank]
    wild = [w.card for w in move.wilds] or [c for c in move.cards if c.rank is not move.rank]
    # A card that is declared as itself, as in JK=JK, cannot stand for another rank.
    kept = Counter(own.rank for own, other in written if other and other.rank is own.rank)
    kept -= Counter(w.rank for w in move.wilds)
    if play.filled and not kept <= Counter(ranks_of(without(move.cards, wild))):
        return False
    if not play.filled or not Counter(own.rank for own, _ in declared) <= Counter(ranks_of(wild)):
        return not declared
    gaps = Counter(w.rank for w in move.wilds) if move.wilds else Counter({move.rank: len(wild)})
    if not Counter(other.rank for _, other in declared) <= gaps:
        return False
    if play.kind == MULTI_RUN and tables.limited_wild_ranks:
        limited = Counter(
            other.rank for own, other in declared if not (own.card and is_joker(own.card))
        )
        if play.size // play.length in limited.values():
            return False
    suited = [other.card for _, other in written if other and other.card and other.card.suit]
    if play.declared == NOT_DECLARED or not suited:
        return True
    if len(suited) < len(wild):
        return all(play.suits >> (card.order & 3) & 1 for card in suited)
    return _has_effect_of(move, [*without(move.cards, wild), *suited], tables)


def _has_effect_of(move: Move, counted: list[Card], tables: Tables) -> bool:
    play = play_of(move)
    suits = sum({1 << (card.order & 3) for card in counted})
    top = sum({1 << (card.order & 3) for card in counted if card.rank is move.rank})
    _, tier, tie = strength_of(tables, play.kind, suits, top)
    if (tier, tie - (WILD_HANDICAP if tables.naturals_win else 0)) != (play.tier, play.tie):
        return False
    if tables.locks or (play.kind == RUN and tables.runs == SUITED_RUNS):
        return suits == play.suits
    return play.kind != SET or suits.bit_count() == play.suits.bit_count()
