"""What `compare` gives: a result for each variant, and their differences on the same deals."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from ...rules.standings import FIRST
from ..errors import not_among
from ..estimates import Estimate, Moments
from ..extras import need
from ..reports import Cell, Grid, Report, Reported, column, quantity
from .figures import Figures
from .plans import Plan
from .results import Result, deals_behind, note_on
from .sums import Key, Sums

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from pandas import DataFrame

_STAR = "a difference"


class Difference(Figures):
    """One result minus another, match by match. It has the figures that both have."""

    def __init__(self, heading: str, one: Result, other: Result, sums: Sums) -> None:
        def paired(key: Key) -> Estimate:
            a, b = one._moments[key], other._moments[key]
            cross = sums.totals[*sorted([one._variant, other._variant]), key] * a.scale * b.scale
            squares = a.squares * b.scale**2 - 2 * cross + b.squares * a.scale**2
            total = a.total * b.scale - b.total * a.scale
            (least, most), (other_least, other_most) = one._limits(key), other._limits(key)
            return Moments(sums.matches, total, squares, a.scale * b.scale).mean(
                least - other_most, most - other_least, deals_behind([one, other])
            )

        super().__init__(
            {key: paired(key) for key in one._moments if key in other._moments},
            [
                a if a == b else f"{a} − {b}"
                for a, b in zip(one._players, other._players, strict=False)
            ],
            {tier: title for tier, title in one._titles.items() if tier in other._titles},
        )
        self._heading, self._note = heading, note_on([one, other], _STAR)

    def _report(self) -> Report:
        [length] = column([self.round_length], "+")
        note = f"Decisions per round: {length.value} {length.margin}. {self._note}"
        return Report(self._heading, self._grids(differences=True), note)


class Comparison(Reported, Mapping[str, Result]):
    """A `Result` for each name, all from the same seeds and so from the same deals."""

    def __init__(
        self, plans: dict[str, Plan], names: dict[str, Sequence[str]], sums: Sums, asked: int
    ) -> None:
        self._sums = sums
        self._results = {
            name: Result(plan, names[name], sums, asked, variant)
            for variant, (name, plan) in enumerate(plans.items())
        }

    def __getitem__(self, name: str) -> Result:
        if name not in self._results:
            raise not_among(name, self)
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def difference(self, name: str, other: str) -> Difference:
        """The figures of `name` minus those of `other`, paired by match."""
        heading = f"{name} − {other}, over {quantity(self._sums.matches, 'match')}"
        return Difference(heading, self[name], self[other], self._sums)

    @property
    def differences(self) -> dict[str, Difference]:
        """Each later variant minus the first."""
        first, *later = self
        return {name: self.difference(name, first) for name in later}

    def to_pandas(self) -> DataFrame:
        """The rows of every result and of `differences`, told apart by `variant` and `minus`."""
        need("pandas", "to_pandas()")
        from pandas import concat

        first = next(iter(self))
        parts: list[tuple[str, str | None, Figures]] = [
            *((name, None, result) for name, result in self.items()),
            *((name, first, difference) for name, difference in self.differences.items()),
        ]
        frames = []
        for name, minus, figures in parts:
            frame = figures.to_pandas()
            # As lists, or pandas would spread a name such as (2, 1) over the rows.
            frame.insert(0, "variant", [name] * len(frame))
            frame.insert(1, "minus", [minus] * len(frame))
            frames.append(frame)
        return concat(frames, ignore_index=True)

    def plot(self) -> Figure:
        """The variants side by side, and their differences, as a matplotlib figure."""
        need("matplotlib", "plot()")
        from ..plots import plot_comparison

        return plot_comparison(self)

    def _report(self) -> Report:
        (first, base), *_ = self.items()
        seats = range(max(result.rules.players for result in self.values()))
        president = base._titles[FIRST]
        lines: list[tuple[str, Key, str]] = [
            (f"{president} stays", ("passage", FIRST, FIRST), "%"),
            ("Decisions per round", ("length",), ""),
            *((f"Seat {seat}: points per round", ("points", seat), "+") for seat in seats),
            *((f"Seat {seat}: {president}", ("title", seat, FIRST), "%") for seat in seats),
        ]
        differences = self.differences

        rows = [
            [
                label,
                *_cells(self.values(), key, style),
                *_cells(differences.values(), key, style + "+", mark_clear=True),
            ]
            for label, key, style in lines
        ]
        headings = ["", *map(str, self), *(f"{name} − {first}" for name in differences)]
        stopped = "Interrupted after " if base.interrupted else ""
        return Report(
            f"{stopped}{quantity(base.matches, 'match')} of each variant, from the same seeds",
            [Grid("", headings, [row for row in rows if any(row[1:])])],
            f"{note_on(self.values(), _STAR)} Seed {base.seed}.",
        )


def _cells(row: Collection[Figures], key: Key, style: str, mark_clear: bool = False) -> list[Cell]:
    """One figure of each, with a gap for those that lack it."""
    estimates = [figures._estimates[key] for figures in row if key in figures._estimates]
    cells = iter(column(estimates, style, mark_clear=mark_clear))
    return [next(cells) if key in figures._estimates else "" for figures in row]
