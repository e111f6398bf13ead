"""What `compare` gives: a result for each variant, and their differences on the same deals."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from ...render.reports import Report, Reported, quantity
from ..extras import need
from .differences import Difference
from .figures import ByTitle, FigurePath, Figures
from .plans import Plan
from .results import Result
from .summaries import VariantSummary
from .sums import Sums

if TYPE_CHECKING:
    from pandas import DataFrame

    from ..plots import Drawn, Target


class Comparison(Reported, Mapping[str, Result]):
    """A `Result` for each name, all from the same seeds and so from the same deals.

    It displays as its `summary`: a row for each variant, led by what changed.
    """

    def __init__(
        self, plans: dict[str, Plan], names: dict[str, Sequence[str]], sums: Sums, asked: int
    ) -> None:
        self._sums = sums
        self._results = ByTitle(
            (name, Result(plan, names[name], sums, asked, variant))
            for variant, (name, plan) in enumerate(plans.items())
        )

    def __getitem__(self, name: str) -> Result:
        return self._results[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._results)

    def __len__(self) -> int:
        return len(self._results)

    def difference(self, name: str, other: str) -> Difference:
        """The figures of `name` minus those of `other`, paired by match."""
        over = "interrupted after" if self[name].interrupted else "over"
        heading = f"{name} − {other}, {over} {quantity(self._sums.matches, 'match')}"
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

    def summary(self, *figures: str | FigurePath) -> VariantSummary:
        """Some figures, with a row for each variant. By default, those that changed most.

        A figure is a name such as "president_stays" or "round_length", a measure's name, or two
        titles: ("Beggar", "President") is how often a Beggar is the next President. A name such
        as "points_after" gives all its parts, and ("points_after", "Beggar") or ("points", 0) one.
        """
        return VariantSummary(self, self.differences, figures)

    def plot(self, ax: Target = None) -> Drawn:
        """`summary().plot(ax)`: the figures that changed most, with a bar for each variant."""
        return self.summary().plot(ax)

    def _report(self) -> Report:
        return self.summary()._report()
