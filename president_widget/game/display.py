"""Tuples that draw themselves in a notebook. The art is loaded only when they do."""

from ..cards import Card
from ..rules.standings import Standing


class Hand(tuple[Card, ...]):
    """Cards, low to high."""

    __slots__ = ()

    def __str__(self) -> str:
        return " ".join(self)

    def __repr__(self) -> str:
        return f"<{self or 'no cards'}>"

    def _repr_svg_(self) -> str:
        from ..render.pictures import cards_svg

        return cards_svg(self)


class Hands(tuple[Hand, ...]):
    """A hand for each seat."""

    __slots__ = ()

    def _repr_svg_(self) -> str:
        from ..render.pictures import hands_svg

        return hands_svg(self)


class Standings(tuple[Standing, ...]):
    """The result of each finished round."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        from ..render.markup import table_html

        if not self:
            return "<p>No round has finished yet.</p>"
        seats = range(len(self[0].places))
        rows = [
            [str(number), *(f"{result.titles[s]} ({result.points[s]:+})" for s in seats)]
            for number, result in enumerate(self, 1)
        ]
        totals = [f"{sum(result.points[s] for result in self):+}" for s in seats]
        return table_html(["Round", *(f"Seat {s}" for s in seats)], [*rows, ["Total", *totals]])
