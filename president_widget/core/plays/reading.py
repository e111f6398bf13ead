"""What chosen cards count as: which of them are wild, their suits, and how strong that is."""

from ..counts import (
    ALL_SUITS,
    JOKER,
    JOKER_RANKS,
    SUITS,
    at_least,
    count,
    every,
    suits_among,
    total,
)
from ..hands import copies
from ..machine import count_bits, lowest_bit
from ..state import State
from ..tables import FLUSH_BY_SUIT, Tables
from .legality import LEGAL, is_free_lead, verdict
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
    is_free = moves.is_unjudged or is_free_lead(tables, state)
    if is_free or verdict(tables, state, play) == LEGAL:
        keep(moves, play)


def offer_readings(
    tables: Tables, state: State, moves: Moves, pattern: Pattern, naturals: Play
) -> None:
    """Offer these cards with the wild ones that they lack, in each reading of its own effect."""
    lacking = pattern.size - naturals.size
    filled = (
        lacking << 4 * pattern.rank if pattern.kind == SET else pattern.counted - naturals.cards
    )
    suits, top = suits_among(naturals.minors, naturals.majors), every(pattern.rank)
    top_suits = suits_among(naturals.minors & top, naturals.majors & top)
    declares = lacking > 0 and _suits_count(tables, pattern)
    seen = 0
    # The wild cards' suits are tried as a first suit and, in the bits above it, any further ones.
    for attempt in range(_attempts(tables, pattern, lacking) if declares else 1):
        declared, all_suits, all_top_suits = NOT_DECLARED, suits, top_suits
        if declares:
            declared = _declare(tables, pattern, suits, lacking, attempt)
            if declared == NOT_DECLARED:
                continue
            all_suits |= declared_suits(declared, 0, lacking)
            all_top_suits |= declared_suits(
                declared, lacking - count(filled, pattern.rank), lacking
            )
        kind, tier, tie = strength_of(tables, pattern.kind, all_suits, all_top_suits)
        effect = 1 << SUITS * (all_suits - 1 if tables.locks else tier) + tie if declares else 1
        if seen & effect:
            continue
        seen |= effect
        play = Play(
            kind,
            pattern.size,
            pattern.rank,
            pattern.length,
            tier,
            tie - (WILD_HANDICAP if tables.naturals_win and lacking else 0),
            all_suits,
            naturals.cards,
            naturals.minors,
            naturals.majors,
            pattern.counted,
            filled,
            declared,
        )
        if lacking:
            _offer_with_wilds(tables, state, moves, pattern, play)
        else:
            offer(tables, state, moves, play)


def _offer_with_wilds(
    tables: Tables, state: State, moves: Moves, pattern: Pattern, play: Play
) -> None:
    """Offer a play, which has only its natural cards so far, with each choice of wild cards."""
    kind, size, rank, length, tier, tie, suits, cards, minors, majors, counted, filled, declared = (
        play
    )
    lacking, own_ranks = total(filled), 15 * at_least(counted, 1)
    # Limited wild ranks never stand for a whole rank, so each such rank needs a joker.
    is_limited = kind == MULTI_RUN and tables.limited_wild_ranks != 0
    jokers = length - count_bits(at_least(cards, 1)) if is_limited else 0
    for index in range(moves.wild_choices):
        if moves.wild_sizes[index] != lacking:
            continue
        wild, minor, major = (
            moves.wild_cards[index],
            moves.wild_minors[index],
            moves.wild_majors[index],
        )
        if wild & ~pattern.wild or (jokers and total(wild & JOKER_RANKS) < jokers):
            continue
        if wild & own_ranks and not _are_spare(tables, state, pattern, play, index, moves):
            continue
        whole = Play(
            kind, size, rank, length, tier, tie, suits,
            cards + wild, minors + minor, majors + major, counted, filled, declared,
        )  # fmt: skip
        offer(tables, state, moves, whole)


def strength_of(tables: Tables, kind: int, suits: int, top_suits: int) -> tuple[int, int, int]:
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
        tier = -1
    return kind, tier, tie


def _are_spare(
    tables: Tables, state: State, pattern: Pattern, play: Play, choice: int, moves: Moves
) -> bool:
    """Whether wild cards whose own rank is in a run are free to stand for others.

    They stand for themselves first, from the lowest suit, wherever the run has room for them.
    """
    seat, wild = state.turn, moves.wild_cards[choice]
    for rank in range(JOKER):
        has_room = count(play.filled, rank) > 0
        for card in range(
            4 * rank + SUITS - 1, 4 * rank - 1 if count(wild, rank) else 4 * JOKER, -1
        ):
            used = copies(tables, wild, moves.wild_minors[choice], moves.wild_majors[choice], card)
            natural = copies(tables, play.cards, play.minors, play.majors, card)
            held = copies(tables, state.hands[seat], state.minors[seat], state.majors[seat], card)
            if used + natural > held or (used and has_room and pattern.suits >> (card & 3) & 1):
                return False
            has_room = has_room or natural > 0
    return True


def declared_suits(declared: int, first: int, stop: int) -> int:
    """The suits of some of the wild cards of a play."""
    suits = 0
    for index in range(first, stop):
        suits |= 1 << (declared >> 2 * index & 3)
    return suits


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
