"""Making up the exchanges that a seat did not see. Cards are numbered from the weakest."""

from bisect import bisect_left
from collections.abc import Container, Iterable, Sequence
from math import comb
from random import Random
from typing import NamedTuple

from ...core.counts import SUITS
from ..events import Event


class UnseenTrade(NamedTuple):
    """So far, `lower` has `paid` so many cards, and `upper` has `returned` as many or none."""

    upper: int
    lower: int
    paid: int
    returned: int
    events: dict[int, Event]  # By their place among the round's.


def unseen_trades(events: Sequence[Event], witnesses: Container[int]) -> list[UnseenTrade]:
    pairs: dict[tuple[int, int], dict[int, Event]] = {}
    for at, event in enumerate(events):
        if event.kind in ("tribute", "miss", "gift"):
            assert event.seat is not None and event.to is not None
            pair = (event.to, event.seat) if event.kind == "tribute" else (event.seat, event.to)
            if event.seat not in witnesses and event.to not in witnesses:
                pairs.setdefault(pair, {})[at] = event

    def moved(kind: str, own: dict[int, Event]) -> int:
        return sum(event.size or 0 for event in own.values() if event.kind == kind)

    return [
        UnseenTrade(*pair, moved("tribute", own), moved("gift", own), own)
        for pair, own in pairs.items()
    ]


def shuffled(cards: Iterable[int], rng: Random) -> list[int]:
    # Only `random()` is drawn on, which Python keeps the same from version to version.
    random = rng.random
    return sorted(cards, key=lambda _: random())


def split(
    pool: list[int], count: int, floor: int, shown: list[int], paid: int, rng: Random
) -> list[int]:
    """Order two seats' unseen cards so that the lower seat's `count` come first.

    A split is as likely as the number of tributes that explain it: sets of the upper seat's cards
    that top all of the lower seat's. `floor` is the best card that the lower seat is known to have
    kept, and `shown` are the upper seat's known cards, in order.
    """
    row = sorted(pool)
    first_above, last, weights = bisect_left(row, floor), len(row) + len(shown), []
    for best in range(count - 1, len(row)):
        if best < first_above:
            above = last - first_above - bisect_left(shown, floor)
        else:
            above = last - best - 1 - bisect_left(shown, row[best])
        if above < paid:
            break
        weights.append(comb(best, count - 1) * comb(above, paid))
    if not weights:
        return pool
    [best] = rng.choices(range(count - 1, count - 1 + len(weights)), weights)
    below = shuffled(row[:best], rng)
    return [row[best], *below, *row[best + 1 :]]


def best_for_worst(
    trade: UnseenTrade, upper: list[int], lower: list[int], rng: Random
) -> tuple[list[int], list[int]] | None:
    """A tribute of best cards, and a gift back, that would leave these hands."""
    lower = sorted(lower)
    bar = lower[-1] if lower else -1
    better = [card for card in upper if card >= bar]
    if len(better) >= trade.paid:
        return shuffled(better, rng)[: trade.paid], lower[: trade.returned]
    # Only one story is left: the tribute went straight back.
    return (lower[-trade.paid :],) * 2 if trade.returned else None


def any_for_any(
    trade: UnseenTrade, upper: list[int], lower: list[int], rng: Random
) -> tuple[list[int], list[int]]:
    gift = shuffled(lower, rng)[: trade.returned]
    return shuffled(upper + gift, rng)[: trade.paid], gift


def asked_for(
    trade: UnseenTrade, dealt: list[int], tribute: list[int], deck: Iterable[int]
) -> dict[int, list[int]] | None:
    """By event, a card of the rank asked for, if the hand `dealt` would pay and miss like that."""
    hand, due = list(dealt), sorted(tribute, key=lambda card: (card // SUITS, -card))
    open_ranks, asked = {card // SUITS: card for card in deck}, {}
    for at, event in trade.events.items():
        if event.kind == "tribute":
            card = due.pop()
            if any(card // SUITS * SUITS <= other < card for other in hand):
                return None
            hand.remove(card)
            asked[at] = [card]
        elif event.kind == "miss":
            lacking = open_ranks.keys() - {card // SUITS for card in hand}
            if not lacking:
                return None
            asked[at] = [open_ranks.pop(max(lacking))]
    return asked
