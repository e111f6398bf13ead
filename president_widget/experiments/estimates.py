"""Work out means and their 95% intervals from exact sums, and write them for a table."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import floor, fsum, inf, isfinite, log10, pi, sqrt, tan
from statistics import NormalDist
from typing import TYPE_CHECKING, NamedTuple

from ..errors import PresidentError
from ..render.reports import EstimateCell, quantity

# With fewer observations than this, intervals miss clearly more often than 1 time in 20.
_FEW = 20


class NotANumber(PresidentError, TypeError):
    """An estimate was used as if it were one number."""


@dataclass(frozen=True, repr=False)
class Estimate:
    """A measured `value`, with its 95% interval from `low` to `high`.

    `0 in estimate` asks whether the interval holds 0. A format such as `f"{estimate:.1%}"`
    applies to all three numbers. To compare or calculate, take one of them: `estimate.low > 0`.
    One observation, however often it is repeated, gives no interval: `low` and `high` are then
    infinite. An interval with no width displays as "(exact)".
    """

    value: float
    low: float
    high: float

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        return (self.high - self.low) / 2

    def __contains__(self, value: float) -> bool:
        return self.low <= value <= self.high

    def __float__(self) -> float:
        return self.value

    def __format__(self, spec: str) -> str:
        spec = spec or ".3f"
        if self.low == self.high:
            return f"{self.value:{spec}} (exact)"
        return f"{self.value:{spec}} ({self.low:{spec}} to {self.high:{spec}})"

    def __repr__(self) -> str:
        return format(self)

    # Hidden, so that a type checker still reports such a use.
    if not TYPE_CHECKING:

        def _refuse(self, *_):
            raise NotANumber(
                f"{self} is an estimate, not one number. Compare or calculate with its .value. "
                "To ask whether it is clearly above 0, write .low > 0, and for below, .high < 0."
            )

        __lt__ = __le__ = __gt__ = __ge__ = __neg__ = __abs__ = __round__ = _refuse
        __add__ = __sub__ = __mul__ = __truediv__ = _refuse
        __radd__ = __rsub__ = __rmul__ = __rtruediv__ = _refuse


class Moments(NamedTuple):
    """Independent observations, each an exact number divided by `scale`.

    The sums are exact, so the order in which they were taken cannot change a figure.
    """

    size: int
    total: int | Fraction
    squares: int | Fraction
    scale: int = 1

    @property
    def value(self) -> float:
        return float(self.total / (self.size * self.scale))

    @property
    def error(self) -> float:
        """The standard error of the mean. It takes two observations."""
        spread = self.size * self.squares - self.total**2
        return sqrt(spread / (self.size**2 * (self.size - 1) * self.scale**2))

    def margin(self, confidence: float = 0.95) -> float:
        return inf if self.size < 2 else student(confidence, self.size - 1) * self.error

    def mean(self, least: float = -inf, most: float = inf, cases: int | None = None) -> Estimate:
        """Student's interval, cut to the values that are possible.

        Observations that are all alike prove nothing of the next. As many others as Wilson's
        interval allows may then lie at the limits, or as far again where there is none.
        If the observations only repeat a few `cases`, those are what counts.
        """
        value, cases = self.value, min(cases or self.size, self.size)
        if self.size > 1 and self.error:
            margin = self.margin()
            return Estimate(value, max(value - margin, least), min(value + margin, most))
        if cases < 2:
            return Estimate(value, -inf, inf)
        pull = student(0.95, cases - 1) ** 2 / cases
        below, above = (
            pull / (1 + pull) * (room if room < inf else max(abs(value), 1))
            for room in (value - least, most - value)
        )
        return Estimate(value, value - below, value + above)

    def share(self, cases: int | None = None) -> Estimate:
        """Wilson's interval, which stays honest about what happens seldom or never."""
        value = self.value
        if self.size < 2 or not self.error:
            return self.mean(0, 1, cases)
        # As many coin flips as would give this precision.
        flips = value * (1 - value) / self.error**2
        pull = student(0.95, self.size - 1) ** 2 / flips
        middle = (value + pull / 2) / (1 + pull)
        margin = sqrt(pull * value * (1 - value) + pull**2 / 4) / (1 + pull)
        return Estimate(
            value, max(0.0, min(middle - margin, value)), min(1.0, max(middle + margin, value))
        )


def moments_of(values: list[int]) -> Moments:
    return Moments(len(values), sum(values), sum(value * value for value in values))


def student(confidence: float, freedom: int) -> float:
    """How many standard errors reach each way, for a two-sided interval."""
    # Its last bits differ between hosts, and would reach the figures.
    return round(_student(confidence, freedom), 9)


def _student(confidence: float, freedom: int) -> float:
    if freedom == 1:
        return tan(pi * confidence / 2)
    if freedom == 2:
        return confidence * sqrt(2 / (1 - confidence**2))
    # The Cornish-Fisher series: Abramowitz and Stegun, 26.7.5.
    z = NormalDist().inv_cdf((1 + confidence) / 2)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
        (79 * z**9 + 776 * z**7 + 1482 * z**5 - 1920 * z**3 - 945 * z) / 92160,
    )
    return fsum(term / freedom**power for power, term in enumerate(terms))


def column(
    estimates: Sequence[Estimate], style: str = "", *, mark_clear: bool = False
) -> list[EstimateCell]:
    """Estimates with the same decimals, as many as their margins justify.

    `style` may hold "+" for a sign and "%" for percent. `mark_clear` stresses those whose
    interval leaves out zero.
    """
    sign, unit = "+" * ("+" in style), "%" * ("%" in style)
    factor = 100 if unit else 1
    widest = factor * max((e.margin for e in estimates if isfinite(e.margin)), default=0)
    decimals = min(max(-floor(log10(widest / 3)), 0), 4) if widest else 1
    return [
        EstimateCell(
            f"{factor * estimate.value:{sign}z.{decimals}f}{unit}",
            plus_or_minus(factor * estimate.margin, decimals),
            mark_clear and 0 not in estimate,
        )
        for estimate in estimates
    ]


def plus_or_minus(margin: float, decimals: int) -> str:
    """A margin, which is never rounded to nothing: only a proof has none."""
    if not margin:
        return "(proved)"
    return f"±{max(margin, 10**-decimals):.{decimals}f}" if isfinite(margin) else "±?"


def about_repeats(deals: int) -> str:
    """The warning for playouts on so few different deals. None are too few if that is 0."""
    if deals == 1:
        return "Only one deal came up, and other play may end it otherwise."
    few = f"Only about {deals} different deals came up, and other play may end them otherwise."
    return few if deals else ""


def about_intervals(observations: int, noun: str, star: str = "") -> str:
    """What ± means, and what a `star` marks if the table has any use for one."""
    if observations < 2:
        return f"One {noun} gives no interval."
    rough = f", and a rough one from only {quantity(observations, noun)}" * (observations < _FEW)
    stars = f" * marks {star} whose interval leaves out zero." * bool(star)
    return f"± is a 95% interval{rough}.{stars}"
