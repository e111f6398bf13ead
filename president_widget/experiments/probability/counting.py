"""Exact chances, by counting the ways in which the unseen cards can lie."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Sequence
from fractions import Fraction
from itertools import pairwise
from math import comb, perm, prod
from operator import sub
from typing import TypeAlias

from ...cards import Card, in_order
from ...game.imagining.dealer import Gap, Hidden
from ...game.position import Cards

# Past these a count would take longer than a sample.
_MOST_SPLITS, _MOST_STEPS = 10_000, 200_000

Group: TypeAlias = Collection[Card]
Test: TypeAlias = Callable[[int, Cards], bool]
_Sizes: TypeAlias = tuple[int, ...]


def chance_of_any(
    hidden: Hidden, seats: Collection[int], groups: Sequence[Group], test: Test, by_suit: bool
) -> Fraction | None:
    """The share of all deals in which, for one of `seats`, its cards of one group pass `test`.

    Unless `by_suit`, the test reads only ranks. None means that the deals cannot be counted soon.
    """
    gaps = _merged(hidden.gaps, seats)
    if not all(one.allowed <= other.allowed for one, other in pairwise(gaps)):
        return None
    # By the room that is left in each gap, the ways to have dealt the groups so far.
    sizes, steps, rest = tuple(gap.size for gap in gaps), 0, list(hidden.stock)
    ways: dict[_Sizes, int] = {sizes: 1}
    for group in groups:
        splits = _failing_splits(hidden, gaps, group, test, by_suit)
        if splits is None or (steps := steps + len(ways) * len(splits)) > _MOST_STEPS:
            return None
        ways, rest = _after(ways, splits), [card for card in rest if card not in group]
    failing = sum(count * _fillings(gaps, room, rest) for room, count in ways.items())
    return 1 - Fraction(failing, _fillings(gaps, sizes, hidden.stock))


def _merged(gaps: Sequence[Gap], seats: Collection[int]) -> list[Gap]:
    """The gaps of these seats, and one for all others that take the same cards. Strictest first."""
    others: Counter[frozenset[Card]] = Counter()
    for gap in gaps:
        others[gap.allowed] += gap.size * (gap.seat not in seats)
    merged = [gap for gap in gaps if gap.seat in seats]
    merged += [Gap(None, size, allowed) for allowed, size in others.items() if size]
    return sorted(merged, key=lambda gap: len(gap.allowed))


def _fillings(gaps: Sequence[Gap], room: _Sizes, cards: Sequence[Card]) -> int:
    """The ways to lay cards in a row in each gap. A gap allows all that the one before it does."""
    ways, used = 1, 0
    for gap, size in zip(gaps, room, strict=True):
        ways *= perm(max(sum(map(gap.allowed.__contains__, cards)) - used, 0), size)
        used += size
    return ways


def _after(ways: dict[_Sizes, int], splits: dict[_Sizes, int]) -> dict[_Sizes, int]:
    after: Counter[_Sizes] = Counter()
    for room, count in ways.items():
        for taken, choices in splits.items():
            if places := prod(map(perm, room, taken)):
                after[tuple(map(sub, room, taken))] += count * choices * places
    return after


def _failing_splits(
    hidden: Hidden, gaps: Sequence[Gap], group: Group, test: Test, by_suit: bool
) -> dict[_Sizes, int] | None:
    """By how many each gap gets, the ways to share out a group so that no seat passes the test."""
    cards = [card for card in hidden.stock if card in group]
    # One card stands for all that neither the test nor any gap tells apart.
    first: dict[object, Card] = {}
    alike = Counter(
        first.setdefault(card if by_suit else (card.rank, *(card in g.allowed for g in gaps)), card)
        for card in cards
    )
    by_kind = prod(comb(count + len(gaps) - 1, count) for count in alike.values())
    others = len(hidden.stock) - len(cards)
    if by_kind > _MOST_SPLITS and (others or _deals(gaps, len(cards)) > _MOST_SPLITS):
        return None
    splits: Counter[_Sizes] = Counter()

    def share_out(left: Counter[Card], sizes: _Sizes, ways: int) -> None:
        if len(sizes) == len(gaps):
            splits[sizes] += ways
            return
        seat, size, allowed = gaps[len(sizes)]
        fitting = [(card, count) for card, count in left.items() if card in allowed]
        later = sum(gap.size for gap in gaps[len(sizes) + 1 :])
        known = [] if seat is None else [card for card in hidden.known[seat] if card in group]
        for taken in range(max(left.total() - later, 0), min(size, left.total()) + 1):
            for hand, choices in _choices(fitting, taken):
                if seat is None or not test(seat, in_order([*known, *hand])):
                    share_out(left - Counter(hand), (*sizes, taken), ways * choices)

    share_out(alike, (), 1)
    return splits


def _deals(gaps: Sequence[Gap], cards: int) -> int:
    """How many ways there are to share out so many different cards among all the gaps."""
    return perm(cards) // prod(perm(gap.size) for gap in gaps)


def _choices(kinds: Sequence[tuple[Card, int]], size: int) -> Iterator[tuple[Cards, int]]:
    """Each hand of this size from so many cards of each kind, with the ways to choose it."""
    if not size:
        yield (), 1
    elif size <= sum(count for _, count in kinds):
        (card, count), *rest = kinds
        for taken in range(min(count, size) + 1):
            for hand, ways in _choices(rest, size - taken):
                yield (card,) * taken + hand, ways * comb(count, taken)
