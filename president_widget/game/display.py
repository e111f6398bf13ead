"""Hands and standings, as tuples that draw themselves in a notebook."""

from ..cards import Card, without
from ..rules.standings import Standing
from .position import Cards


class Hand(tuple[Card, ...]):
    """Cards, low to high. Those that are `unknown` are made up, and display face down or as ?."""

    __slots__ = ()
    unknown: tuple[Card, ...] = ()

    @property
    def _faces(self) -> list[Card | None]:
        return faces(self, self.unknown)

    def __str__(self) -> str:
        return " ".join([card or "?" for card in self._faces])

    def __repr__(self) -> str:
        return f"<{self or 'no cards'}>"

    def _repr_svg_(self) -> str:
        from ..render.pictures import cards_svg

        return cards_svg(self._faces)


class _PartlyUnknown(Hand):
    """It has room for an `unknown` of its own."""


def hand_with(cards: Cards, unknown: Cards) -> Hand:
    if not unknown:
        return Hand(cards)
    hand = _PartlyUnknown(cards)
    hand.unknown = unknown
    return hand


def faces(cards: Cards, unknown: Cards) -> list[Card | None]:
    """The known cards, and then None for each that lies face down."""
    return [*without(cards, unknown), *[None] * len(unknown)]


class Hands(tuple[Hand, ...]):
    """A hand for each seat."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        from ..render.pictures import hands_svg

        return hands_svg([hand._faces for hand in self])


class Standings(tuple[Standing, ...]):
    """The result of each finished round."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from ..render.reports import table_html

        if not self:
            return "<p>No round has finished yet.</p>"
        seats = range(len(self[0].places))
        rows = [
            [str(number), *(f"{result.titles[s]} ({result.points[s]:+})" for s in seats)]
            for number, result in enumerate(self, 1)
        ]
        totals = [f"{sum(result.points[s] for result in self):+}" for s in seats]
        return table_html(["Round", *(f"Seat {s}" for s in seats)], [*rows, ["Total", *totals]])
