"""The figures of an experiment, which a result and a difference between two results share."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NoReturn, TypeVar

from ...rules.standings import FIRST
from ..errors import not_among
from ..estimates import Estimate
from ..extras import need
from ..reports import Cell, Grid, Reported, column
from .sums import Key

if TYPE_CHECKING:
    from pandas import DataFrame

Item = TypeVar("Item")


class ByTitle(dict[str, Item]):
    """Titles differ from rules to rules, so a wrong one is answered with the right ones."""

    def __missing__(self, title: str) -> NoReturn:
        raise not_among(title, self)


class Figures(Reported):
    """Estimates by seat and by title."""

    def __init__(
        self, estimates: dict[Key, Estimate], players: Sequence[str], titles: dict[int, str]
    ) -> None:
        self._estimates, self._players, self._titles = estimates, players, titles

    @property
    def points(self) -> tuple[Estimate, ...]:
        """For each seat, its points per round."""
        return self._by_seat("points")

    @property
    def firsts(self) -> tuple[Estimate, ...]:
        """For each seat, its share of rounds in first place."""
        return self._by_seat("title", FIRST)

    @property
    def wins(self) -> tuple[Estimate, ...]:
        """For each seat, its share of matches won, shared wins included."""
        return self._by_seat("wins")

    @property
    def titles(self) -> tuple[dict[str, Estimate], ...]:
        """For each seat, its share of rounds with each title: `titles[0]["Beggar"]`."""
        return tuple(self._by_title("title", seat) for seat in range(len(self._players)))

    @property
    def transitions(self) -> dict[str, dict[str, Estimate]]:
        """How titles pass on: `transitions["Beggar"]["President"]` is how often a Beggar is the
        next President. It is empty if no round followed another."""
        if self.president_stays is None:
            return {}
        return ByTitle(
            {text: self._by_title("passage", tier) for tier, text in self._titles.items()}
        )

    @property
    def president_stays(self) -> Estimate | None:
        """How often the President keeps the title, or None if no round followed another."""
        return self._estimates.get(("passage", FIRST, FIRST))

    @property
    def round_length(self) -> Estimate:
        """The decisions per round: plays, passes and other choices."""
        return self._estimates["length",]

    def to_pandas(self) -> DataFrame:
        """Every figure, one to a row: figure, seat, bot, title, next_title, value, low, high."""
        need("pandas", "to_pandas()")
        from pandas import DataFrame

        names = ["figure", "seat", "bot", "title", "next_title", "value", "low", "high"]
        rows = [(*labels, e.value, e.low, e.high) for *labels, e in self._records()]
        return DataFrame(rows, columns=names).astype({"seat": "Int64"})

    def _records(
        self,
    ) -> Iterator[tuple[str, int | None, str | None, str | None, str | None, Estimate]]:
        for figure in ("points", "firsts", "wins"):
            for seat, estimate in enumerate(getattr(self, figure)):
                yield figure, seat, self._players[seat], None, None, estimate
        for seat, shares in enumerate(self.titles):
            for title, estimate in shares.items():
                yield "titles", seat, self._players[seat], title, None, estimate
        for title, shares in self.transitions.items():
            for following, estimate in shares.items():
                yield "transitions", None, None, title, following, estimate
        for figure in ("president_stays", "round_length"):
            if estimate := getattr(self, figure):
                yield figure, None, None, None, None, estimate

    def _by_seat(self, figure: str, *rest: int) -> tuple[Estimate, ...]:
        return tuple(self._estimates[figure, seat, *rest] for seat in range(len(self._players)))

    def _by_title(self, figure: str, row: int) -> dict[str, Estimate]:
        return ByTitle({text: self._estimates[figure, row, t] for t, text in self._titles.items()})

    def _grids(self, differences: bool = False) -> list[Grid]:
        def shares(rows: Sequence[dict[str, Estimate]]) -> list[Sequence[Cell]]:
            flat = [row[title] for title in titles for row in rows]
            cells = column(flat, f"{sign}%", mark_clear=differences)
            return [cells[start : start + len(rows)] for start in range(0, len(flat), len(rows))]

        sign, titles = "+" if differences else "", list(self._titles.values())
        by_seat: list[Sequence[Cell]] = [
            [str(seat) for seat in range(len(self._players))],
            self._players,
            column(self.points, "+", mark_clear=differences),
            *shares(self.titles),
        ]
        grids = [Grid("", ["Seat", "Bot", "Points per round", *titles], _rows(by_seat))]
        if self.transitions:
            rows = _rows([titles, *shares(list(self.transitions.values()))])
            grids.append(Grid("The next round's title", ["After being", *titles], rows))
        return grids


def _rows(columns: Sequence[Sequence[Cell]]) -> list[Sequence[Cell]]:
    return list(zip(*columns, strict=True))
