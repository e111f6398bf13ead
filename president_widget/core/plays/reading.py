"""What chosen cards count as: which of them are wild, their suits, and how strong that is."""

from ..counts import (
    ALL_SUITS,
    JOKER,
    JOKER_RANKS,
    SUITS,
    as_suited,
    at_least,
    count,
    every,
    lowest_rank,
    one,
    suits_among,
    total,
)
from ..hands import copies
from ..machine import count_bits, lowest_bit
from ..state import State
from ..tables import FLUSH_BY_SUIT, FULL_SET, Tables
from .legality import LEGAL, verdict
from .play import (
    FLUSH,
    MULTI_RUN,
    NOT_DECLARED,
    RUN,
    SET,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TWO_PAIRS,
    Moves,
    Pattern,
    Play,
    keep,
)

# A tie is the strength of the highest suit, less this if a play without wild cards is to beat it.
WILD_HANDICAP = SUITS


def offer(tables: Tables, state: State, moves: Moves, play: Play) -> None:
    if moves.is_unjudged or verdict(tables, state, play) == LEGAL:
        keep(moves, play)


def offer_readings(
    tables: Tables, state: State, moves: Moves, pattern: Pattern, taken: Play
) -> None:
    """Offer cards that fill a pattern, once for each reading that differs in effect."""
    naturals, minors, majors = natural_cards(tables, pattern, taken)
    wild_count = taken.size - total(naturals)
    filled = wild_count << 4 * pattern.rank if pattern.kind == SET else pattern.counted - naturals
    if not naturals or _oversteps(tables, pattern, taken, naturals):
        return
    suits = suits_among(minors, majors)
    top_suits = suits_among(minors & every(pattern.rank), majors & every(pattern.rank))
    declares = wild_count > 0 and _suits_count(tables, pattern)
    seen = 0
    # A wild card's suits are tried as a first suit and, in the bits above it, any further ones.
    for attempt in range(_attempts(tables, pattern, wild_count) if declares else 1):
        declared, all_suits, all_top_suits = NOT_DECLARED, suits, top_suits
        if declares:
            declared = _declare(tables, pattern, suits, wild_count, attempt)
            if declared == NOT_DECLARED:
                continue
            all_suits |= declared_suits(declared, 0, wild_count)
            below_top = wild_count - count(filled, pattern.rank)
            all_top_suits |= declared_suits(declared, below_top, wild_count)
        kind, tier, tie = strength_of(tables, pattern.kind, taken.size, all_suits, all_top_suits)
        effect = 1 << SUITS * (all_suits - 1 if tables.locks else tier) + tie if declares else 1
        if not seen & effect:
            seen |= effect
            tie -= WILD_HANDICAP if tables.naturals_win and wild_count else 0
            play = Play(
                kind,
                taken.size,
                pattern.rank,
                pattern.length,
                tier,
                tie,
                all_suits,
                taken.cards,
                taken.minors,
                taken.majors,
                pattern.counted,
                filled,
                declared,
            )
            offer(tables, state, moves, play)


def strength_of(
    tables: Tables, kind: int, size: int, suits: int, top_suits: int
) -> tuple[int, int, int]:
    """The kind, tier and tie of a play with these suits, of which its deciding rank has some."""
    tier = tie = 0
    if tables.suits_break_ties:
        for suit in range(SUITS):
            if top_suits >> suit & 1:
                tie = max(tie, tables.suit_strength[suit])
    if kind >= STRAIGHT:
        kind = STRAIGHT_FLUSH if kind == STRAIGHT and count_bits(suits) == 1 else kind
        tier = SUITS * kind + (tie if kind == FLUSH and tables.flushes == FLUSH_BY_SUIT else 0)
    elif kind == RUN:
        tier = int(tables.suited_runs_win != 0 and count_bits(suits) == 1)
    elif kind == TWO_PAIRS:
        # Below four of a kind.
        tier = -1 if size == FULL_SET else 0
    return kind, tier, tie


def natural_cards(tables: Tables, pattern: Pattern, taken: Play) -> tuple[int, int, int]:
    """The cards that stand for themselves. A wild card does where the pattern has room for it."""
    mask = ~pattern.wild
    cards, minors, majors = taken.cards & mask, taken.minors & mask, taken.majors & mask
    ranks = at_least(taken.cards & pattern.wild, 1) & at_least(pattern.counted, 1)
    while ranks:
        rank = lowest_rank(ranks)
        ranks &= ranks - 1
        for card in range(4 * rank, 4 * rank + SUITS):
            if pattern.suits >> (card & 3) & 1:
                held = copies(tables, taken.cards, taken.minors, taken.majors, card)
                fitting = min(held, count(pattern.counted - cards, rank))
                minor, major = as_suited(card) if tables.reads_suits else (0, 0)
                cards += fitting * one(rank)
                minors, majors = minors + fitting * minor, majors + fitting * major
    return cards, minors, majors


def declared_suits(declared: int, first: int, stop: int) -> int:
    """The suits of some of the wild cards of a play."""
    suits = 0
    for index in range(first, stop):
        suits |= 1 << (declared >> 2 * index & 3)
    return suits


def _oversteps(tables: Tables, pattern: Pattern, taken: Play, naturals: int) -> bool:
    """Limited wild ranks never stand for a whole rank, so each such rank needs a joker."""
    if pattern.kind != MULTI_RUN or not tables.limited_wild_ranks:
        return False
    return pattern.length - count_bits(at_least(naturals, 1)) > total(taken.cards & JOKER_RANKS)


def _suits_count(tables: Tables, pattern: Pattern) -> bool:
    """Whether any rule reads the suits that the wild cards of this pattern take."""
    if pattern.rank >= JOKER:
        return False
    is_by_suit = pattern.kind == RUN and (pattern.suits != ALL_SUITS or tables.suited_runs_win != 0)
    return is_by_suit or tables.locks | tables.suits_break_ties != 0


def _attempts(tables: Tables, pattern: Pattern, wild_count: int) -> int:
    has_further = wild_count > 1 and pattern.suits == ALL_SUITS
    return SUITS << SUITS if has_further and (tables.locks or pattern.kind == SET) else SUITS


def _declare(tables: Tables, pattern: Pattern, suits: int, wild_count: int, attempt: int) -> int:
    """Suits for the wild cards: the highest takes the first suit, and the next the further ones."""
    first, further = tables.suits_rising[attempt & 3], attempt >> 2
    if not pattern.suits >> first & 1 or further & (suits | 1 << first):
        return NOT_DECLARED
    if count_bits(further) >= wild_count:
        return NOT_DECLARED
    # In a set, a wild card takes a suit that the set lacks, if there is one.
    most = min(SUITS, count_bits(suits) + wild_count)
    if pattern.kind == SET and count_bits(suits | further | 1 << first) < most:
        return NOT_DECLARED
    declared = first
    for _ in range(wild_count - 1):
        declared = declared << 2 | (lowest_bit(further) if further else first)
        further &= further - 1
    return declared
