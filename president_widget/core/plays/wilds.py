"""List the ways in which a hand's wild cards can fill the gaps of a play."""

from ..counts import JOKER, JOKER_RANKS, SUITS, at_least, count, total
from ..hands import copies
from ..machine import count_bits
from ..state import State
from ..tables import Tables
from .legality import offer
from .play import MULTI_RUN, Moves, Pattern, Play, chosen


def offer_with_wilds(
    tables: Tables, state: State, moves: Moves, pattern: Pattern, play: Play
) -> None:
    """Offer a play, which has only its natural cards so far, with each choice of wild cards."""
    gaps, ranks_of_play = total(play.filled), 15 * at_least(play.counted, 1)
    # Limited wild ranks never stand for a whole rank, so each rank with no card needs a joker.
    is_limited = play.kind == MULTI_RUN and tables.limited_wild_ranks != 0
    jokers = play.length - count_bits(at_least(play.cards, 1)) if is_limited else 0
    for index in range(moves.wild_choices):
        if moves.wild_sizes[index] != gaps:
            continue
        cards, minors = moves.wild_cards[index], moves.wild_minors[index]
        majors = moves.wild_majors[index]
        if cards & ~pattern.wild or (jokers and total(cards & JOKER_RANKS) < jokers):
            continue
        if cards & ranks_of_play and not _are_spare(
            tables, state, pattern, play, chosen(gaps, cards, minors, majors)
        ):
            continue
        offer(tables, state, moves, _with_cards(play, cards, minors, majors))


def _with_cards(play: Play, cards: int, minors: int, majors: int) -> Play:
    kind, size, rank, length, tier, tie, suits = play[:7]
    cards, minors, majors = play.cards + cards, play.minors + minors, play.majors + majors
    return Play(
        kind, size, rank, length, tier, tie, suits,
        cards, minors, majors, play.counted, play.filled, play.declared,
    )  # fmt: skip


def _are_spare(tables: Tables, state: State, pattern: Pattern, play: Play, wild: Play) -> bool:
    """Whether wild cards may stand in, in a run that goes through their own rank.

    With wild 5s in 4 5 6, one 5 is itself and another may be the 6. The one that is itself is the
    lowest that fits, so that no play is listed twice.
    """
    seat = state.turn
    for rank in range(JOKER):
        if not count(wild.cards, rank):
            continue
        could_be_itself = count(play.filled, rank) > 0
        for card in range(4 * rank + SUITS - 1, 4 * rank - 1, -1):
            as_wild = copies(tables, wild.cards, wild.minors, wild.majors, card)
            as_itself = copies(tables, play.cards, play.minors, play.majors, card)
            held = copies(tables, state.hands[seat], state.minors[seat], state.majors[seat], card)
            if as_wild + as_itself > held:
                return False
            if as_wild and could_be_itself and pattern.suits >> (card & 3) & 1:
                return False
            could_be_itself = could_be_itself or as_itself > 0
    return True
