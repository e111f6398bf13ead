"""Making up the exchanges that a seat did not see. It is written as the core is.

A `trade` is the number of one in the `Blanks`. The deal has the hands that it left.
"""

from ...core.chance import fraction
from ...core.counts import ALL_SUITS, SUITS
from ...core.machine import highest_bit
from .blanks import Blanks, Deal, next_bits, sort, take, to_front

_GONE = -1


def make_up(blanks: Blanks, deal: Deal, trade: int, is_typical: bool) -> bool:
    """Write its tribute, its gift and what was asked for. False if none would leave these hands."""
    if blanks.paid[trade] and (is_typical or not blanks.is_asked):
        _split(blanks, deal, trade)
        if not best_for_worst(blanks, deal, trade):
            return False
    else:
        _any_for_any(blanks, deal, trade)
    return not blanks.is_asked or _ask(blanks, deal, trade)


def _split(blanks: Blanks, deal: Deal, trade: int) -> None:
    """Share the two seats' unseen cards out anew, so that the upper seat has the best."""
    row, upper, lower = deal.row, blanks.uppers[trade], blanks.lowers[trade]
    lowers_from, uppers_from = blanks.dealt_from[lower], blanks.dealt_from[upper]
    count = _gather(blanks, deal, lowers_from, blanks.bound_from[lower], row, 0)
    size = _gather(blanks, deal, uppers_from, blanks.bound_from[upper], row, count)
    sort(row, size)
    best = _best_kept(blanks, deal, trade, count, size) if count else -1
    if best < 0:
        return
    row[0], row[best] = row[best], row[0]
    for at in range(1, count):
        take(deal, row, at, best + 1)
    for at in range(size):
        if blanks.has_gifts:
            # Some of the routes lead on to other seats, and must not get the best cards.
            take(deal, row, at, count if at < count else size)
        index = lowers_from + at if at < count else uppers_from + at - count
        deal.cards[blanks.dealt[index]] = row[at]


def _best_kept(blanks: Blanks, deal: Deal, trade: int, count: int, size: int) -> int:
    """Where in the sorted row the best of the lower seat's `count` cards lies, or else -1.

    A split is as likely as the number of tributes that explain it: sets of the upper seat's cards
    that top all of the lower seat's.
    """
    row, shown, floor = deal.row, deal.other_row, 0
    upper, lower, paid = blanks.uppers[trade], blanks.lowers[trade], blanks.paid[trade]
    for at in range(blanks.bound_from[lower], blanks.dealt_from[lower + 1]):
        floor = max(floor, deal.cards[blanks.dealt[at]])
    known = _gather(blanks, deal, blanks.bound_from[upper], blanks.dealt_from[upper + 1], shown, 0)
    over_floor = _count_from(row, size, floor)
    # These outgrow 64 bits. Floats that are only multiplied, divided and added agree everywhere.
    picked, hands, so_far = -1, 1.0, 0.0
    for best in range(count - 1, size):
        above = min(over_floor, size - best - 1) + _count_from(shown, known, max(floor, row[best]))
        if above < paid:
            break
        weight = hands
        for taken in range(paid):
            weight *= above - taken
        so_far += weight
        if fraction(next_bits(deal)) * so_far <= weight:
            picked = best
        hands = hands * (best + 1) / (best + 2 - count)
    return picked


def tributes_that_fit(blanks: Blanks, deal: Deal, trade: int) -> float:
    """How many tributes of the lower seat's best cards would leave these hands, in any order."""
    ways, better = 1.0, _find_better(blanks, deal, trade)
    for taken in range(blanks.paid[trade]):
        ways *= max(better - taken, 0)
    return ways


def best_for_worst(blanks: Blanks, deal: Deal, trade: int) -> bool:
    """Write a tribute of the lower seat's best cards, and take its worst for the gift."""
    upper, lower, first = deal.row, deal.other_row, blanks.handed_from[trade]
    paid, returned = blanks.paid[trade], blanks.returned[trade]
    kept = blanks.dealt_from[blanks.lowers[trade] + 1] - blanks.dealt_from[blanks.lowers[trade]]
    better = _find_better(blanks, deal, trade)
    if better >= paid:
        for at in range(paid):
            deal.tributes[first + at] = take(deal, upper, at, better)
        for at in range(returned):
            deal.gifts[first + at] = lower[at]
        return True
    # Only one story is left: the tribute went straight back.
    for at in range(returned):
        deal.tributes[first + at] = deal.gifts[first + at] = lower[kept - returned + at]
    return returned > 0


def _find_better(blanks: Blanks, deal: Deal, trade: int) -> int:
    """How many of the upper seat's cards top all of the lower seat's.

    They are put first in the deal's `row`, and the lower seat's are sorted in `other_row`.
    """
    upper, lower = deal.row, deal.other_row
    kept = _hand(blanks, deal, blanks.lowers[trade], lower)
    sort(lower, kept)
    bar = lower[kept - 1] if kept else 0
    return to_front(upper, 0, _hand(blanks, deal, blanks.uppers[trade], upper), -1 << bar)


def _any_for_any(blanks: Blanks, deal: Deal, trade: int) -> None:
    upper, lower, first = deal.row, deal.other_row, blanks.handed_from[trade]
    kept = _hand(blanks, deal, blanks.lowers[trade], lower)
    held = _hand(blanks, deal, blanks.uppers[trade], upper)
    for at in range(blanks.returned[trade]):
        deal.gifts[first + at] = upper[held + at] = take(deal, lower, at, kept)
    for at in range(blanks.paid[trade]):
        deal.tributes[first + at] = take(deal, upper, at, held + blanks.returned[trade])


def _ask(blanks: Blanks, deal: Deal, trade: int) -> bool:
    """Whether the lower seat's hand as it was dealt would pay and miss as it did.

    The highest ranks are asked for first, and a hand pays its weakest card of a rank.
    """
    hand, due, first = deal.row, deal.other_row, blanks.handed_from[trade]
    size, owed = _hand(blanks, deal, blanks.lowers[trade], hand), blanks.paid[trade]
    for at in range(owed):
        hand[size + at] = deal.tributes[first + at]
        due[at] = deal.tributes[first + at] ^ SUITS - 1
    size += owed
    sort(due, owed)
    for at in range(blanks.returned[trade]):
        _remove(hand, size, deal.gifts[first + at])
    unasked = blanks.deck
    for ask in range(blanks.asks_from[trade], blanks.asks_from[trade + 1]):
        held = ranks = 0
        for at in range(size):
            if hand[at] != _GONE:
                held, ranks = held | 1 << hand[at], ranks | _rank_of(hand[at])
        if blanks.is_miss[ask]:
            if not unasked & ~ranks:
                return False
            card = highest_bit(unasked & ~ranks)
            unasked &= ~_rank_of(card)
        else:
            owed -= 1
            card = due[owed] ^ SUITS - 1
            if held & _rank_of(card) & (1 << card) - 1:
                return False
            _remove(hand, size, card)
        deal.asked[ask] = card
    return True


def _hand(blanks: Blanks, deal: Deal, seat: int, row: list[int]) -> int:
    return _gather(blanks, deal, blanks.dealt_from[seat], blanks.dealt_from[seat + 1], row, 0)


def _gather(blanks: Blanks, deal: Deal, start: int, end: int, row: list[int], size: int) -> int:
    """Add the cards of a stretch of `dealt` to a row of this size. Returns its new size."""
    for at in range(start, end):
        row[size + at - start] = deal.cards[blanks.dealt[at]]
    return size + end - start


def _count_from(row: list[int], size: int, least: int) -> int:
    count = 0
    for at in range(size):
        count += row[at] >= least
    return count


def _remove(hand: list[int], size: int, card: int) -> None:
    for at in range(size):
        if hand[at] == card:
            hand[at] = _GONE
            return


def _rank_of(card: int) -> int:
    """The set of all cards of its rank."""
    return ALL_SUITS << card // SUITS * SUITS
