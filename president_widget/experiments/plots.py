"""Draw results with matplotlib, in a new figure or on a user's Axes. Whiskers are 95% intervals."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from colorsys import hls_to_rgb
from io import BytesIO
from itertools import chain
from math import dist, floor, inf, nan
from textwrap import fill
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

import numpy as np
from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, to_hex, to_rgb
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from .. import checks
from ..render.markup import shorten
from .estimates import Estimate, column

if TYPE_CHECKING:
    from .coaching.analysis import Outcome
    from .simulation.results import Result

# What a plot takes as `ax`: nothing, one Axes, or a list or an array of them.
Target: TypeAlias = Axes | Sequence[Axes] | np.ndarray[Any, Any] | None
# What it returns: the new Figure, or else its `ax`, which a notebook does not display again.
Drawn: TypeAlias = Any

STYLE: Any = {
    # Users' names and titles are text, even with dollar signs in them.
    "text.parse_math": False,
    "legend.frameon": False,
    "font.size": 9.5,
    "figure.constrained_layout.h_pad": 0.1,
    "figure.constrained_layout.w_pad": 0.1,
}
# From the best title to the worst, and distinct to colour-blind eyes.
_TITLE_COLOURS = LinearSegmentedColormap.from_list(
    "titles", ["#2166ac", "#92c5de", "#dddddd", "#f4a582", "#b2182b"]
)
_COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#555555")
_LIGHTNESSES = 0.25, 0.4, 0.55, 0.7
# For the names of variants and of a class's files, which often begin alike.
_LONG_LABEL = 26


class _Plot(Figure):
    """Shows itself once as a cell's value, whether or not pyplot has been set up."""

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


class Panels:
    """The `axes` of a plot, and what it returns as `drawn`. Use it under `rc_context(STYLE)`.

    Without `ax` they are a new figure's, of this size in inches, and each of `widths` is a panel's
    share of it. A user who gives fewer Axes than there are panels gets only the first panels.
    """

    def __init__(
        self, ax: Target, size: tuple[float, float], widths: Sequence[float], rows: int = 1
    ) -> None:
        self._is_own = ax is None
        self.drawn: Drawn = ax
        if ax is None:
            self.drawn = figure = _Plot(figsize=size, layout="constrained")
            ax = figure.subplots(rows, len(widths), width_ratios=widths)
        self.axes = _axes_in(ax)[: rows * len(widths)]
        for each in self.axes:
            each.spines[["top", "right"]].set_visible(False)
            each.set_axisbelow(True)

    def legend(self, ax: Axes) -> None:
        """Below the figure or, in a user's own, below that Axes."""
        entries = ax.get_legend_handles_labels()
        if self._is_own:
            self.drawn.legend(*entries, loc="outside lower center", ncols=5)
        else:
            ax.legend(*entries, loc="upper center", bbox_to_anchor=(0.5, -0.12), ncols=2)


class Bars(NamedTuple):
    """One figure of each variant, or None for one that lacks it."""

    title: str
    estimates: Sequence[Estimate | None]
    style: str  # As for `column`.


def colours(count: int) -> list[str]:
    """After the first few, each is the shade that is least like all before it."""
    chosen = [to_rgb(colour) for colour in _COLOURS]
    shades = [hls_to_rgb(hue / 24, light, 0.7) for hue in range(24) for light in _LIGHTNESSES]
    while len(chosen) < count:
        chosen.append(max(shades, key=lambda shade: min(dist(shade, old) for old in chosen)))
    return [to_hex(colour) for colour in chosen[:count]]


@rc_context(STYLE)
def plot_result(result: Result, ax: Target) -> Drawn:
    titles, seats = list(result.transitions), [f"Seat {n}" for n in range(len(result.points))]
    shares = [("Titles", seats, [*result.titles])] * result._shows_seats
    if titles:
        shares.append(("Next title, after being…", titles, [*result.transitions.values()]))
    count = 1 + len(shares)
    panels = Panels(ax, (2.2 + 3.1 * count, 1.7 + 0.45 * len(seats)), [1] * count)
    first, *others = panels.axes
    if result._shows_seats:
        named = [f"{seat}: {name}" for seat, name in zip(seats, result._players, strict=True)]
        _whiskers(first, "Points per round", named, result.points)
    else:
        _whiskers(first, "Points, after being…", titles, [*result.points_after.values()])
    first.set_xlabel(result._stopped)
    for other, panel in zip(others, shares, strict=False):
        _stacks(other, *panel)
    if others:
        panels.legend(others[0])
    return panels.drawn


@rc_context(STYLE)
def plot_variants(names: Sequence[str], figures: Sequence[Bars], note: str, ax: Target) -> Drawn:
    rows = -(-len(figures) // 3)
    columns = -(-len(figures) // rows)
    size = 1.6 + 2.7 * columns, rows * (1.0 + 0.3 * len(names))
    panels = Panels(ax, size, [1] * columns, rows)
    axes, palette = panels.axes, colours(len(names))
    if ax is not None:
        columns = 1  # The user's Axes may lie anywhere, so each has the names.
        if len(given := _axes_in(ax)) == 1:
            axes, columns = _divided(given[0], len(figures)), len(figures)
        elif len(given) < len(figures):
            checks.refuse("ax", f"one Axes, or one for each of the {len(figures)} figures", ax)
    for index, (each, figure) in enumerate(zip(axes, figures, strict=False)):
        # Shares have one scale, so that their bars compare from panel to panel.
        alike = [
            other for other in figures if other is figure or other.style == figure.style == "%"
        ]
        _bars(each, names, figure, palette)
        _fit_bars(each, [e for other in alike for e in other.estimates if e], figure.style)
        each.tick_params(labelleft=index % columns == 0)
    if ax is None:
        for spare in axes[len(figures) :]:
            spare.remove()
    axes[0].set_xlabel(note)
    return panels.drawn


@rc_context(STYLE)
def plot_moves(moves: Sequence[str], outcomes: Sequence[Outcome], ax: Target) -> Drawn:
    panels = Panels(ax, (8.4, 1.7 + 0.3 * len(moves)), [1, 1])
    left, *others = panels.axes
    _whiskers(left, "Expected points", moves, [o.points for o in outcomes], zero=False)
    if sure := [outcome.sure for outcome in outcomes if outcome.sure is not None]:
        label = "Sure of, against the best defence"
        [marks] = left.plot(sure, range(len(sure)), "x", color=_COLOURS[1], markersize=9)
        left.legend([marks], [label], loc="upper center", bbox_to_anchor=(0.5, -0.12))
    for right in others:
        _stacks(right, "Chance of each title", moves, [outcome.titles for outcome in outcomes])
        panels.legend(right)
    return panels.drawn


@rc_context(STYLE)
def plot_styles(
    moves: Sequence[str], styles: Mapping[str, Sequence[Estimate]], ax: Target
) -> Drawn:
    panels = Panels(ax, (6.4, 1.5 + 0.12 * (1 + len(styles)) * len(moves)), [1])
    [axes] = panels.axes
    _rows(axes, "Expected points, by who plays on", moves, chain(*styles.values()))
    axes.grid(axis="x", alpha=0.25)
    for index, (name, colour) in enumerate(zip(styles, colours(len(styles)), strict=True)):
        offset = 0.6 * ((index + 0.5) / len(styles) - 0.5)
        for row, points in enumerate(styles[name]):
            # matplotlib leaves a label out of the legend if it begins with an underscore.
            label = None if row else f" {shorten(name, _LONG_LABEL)}"
            look: Any = {"fmt": "o", "ms": 4, "capsize": 2, "color": colour, "label": label}
            axes.errorbar(points.value, row + offset, xerr=_reach(points), **look)
    panels.legend(axes)
    return panels.drawn


@rc_context(STYLE)
def plot_review(
    choices: Sequence[str], costs: Sequence[Estimate | None], remarks: Sequence[str], ax: Target
) -> Drawn:
    panels = Panels(ax, (6.4, 1.2 + 0.28 * len(choices)), [1])
    [axes] = panels.axes
    _rows(axes, "What each choice cost, in points", choices or [""], most=_LONG_LABEL)
    for row, (cost, remark) in enumerate(zip(costs, remarks, strict=True)):
        if cost:
            axes.barh(row, cost.value, 0.6, xerr=_reach(cost), color=_COLOURS[1], capsize=3)
        end, ink = (cost.high, 1) if cost else (0, 0.55)
        axes.annotate(
            remark, (end, row), (5, 0), textcoords="offset points", va="center", alpha=ink
        )
    axes.set_xlim(0, 1.5 * max([cost.high for cost in costs if cost], default=1))
    return panels.drawn


@rc_context(STYLE)
def plot_tournament(
    points: Mapping[str, Estimate],
    head_to_head: Mapping[str, Mapping[str, Estimate]],
    retired: Container[str],
    ax: Target,
) -> Drawn:
    names, height, width = list(points), 1.5 + 0.22 * len(points), max(3, 0.22 * len(points))
    panels = Panels(ax, (7 + width, height), [3, width])
    left, *others = panels.axes
    ranks = [str(rank) for rank in range(1, len(names) + 1)]
    _whiskers(left, "Points per round", names, list(points.values()))
    labels = [
        f"{rank}. {shorten(name, _LONG_LABEL)}{' (retired)' * (name in retired)}"
        for rank, name in zip(ranks, names, strict=True)
    ]
    left.set_yticks(range(len(names)), labels, parse_math=False)
    shares = [[float(head_to_head[name].get(other, nan)) for other in names] for name in names]
    for right in others:
        image = right.imshow(shares, _TITLE_COLOURS.reversed(), aspect="auto", vmin=0, vmax=1)
        _rows(right, "How often the row beat the column", ranks)
        right.set_xticks(range(len(names)), ranks, fontsize=9.5 if len(names) < 15 else 7)
        right.tick_params(axis="x", length=0)
        right.spines["bottom"].set_visible(False)
        right.figure.colorbar(image, ax=right, format=PercentFormatter(1), aspect=8 * height)
    return panels.drawn


@rc_context(STYLE)
def plot_class(
    steps: Mapping[str, tuple[float, float]], solved: Sequence[int], ax: Target
) -> Drawn:
    """Each step has the shares that solved it at once and at all. `solved` is by learner."""
    panels = Panels(ax, (9.6, max(3, 1.5 + 0.28 * len(steps))), [3, 2])
    left, *others = panels.axes
    _rows(left, "Learners who solved each step", [*steps], most=_LONG_LABEL + 4)
    at_once, at_all = np.array([*steps.values()]).T
    rows = range(len(steps))
    left.barh(rows, at_once, 0.66, color=_COLOURS[0], label="At the first try")
    left.barh(rows, at_all - at_once, 0.66, at_once, color=_COLOURS[5], label="Later")
    left.barh(rows, 1 - at_all, 0.66, at_all, color="#dddddd", label="Not solved")
    left.set_xlim(0, 1)
    left.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panels.legend(left)
    for right in others:
        counts = [solved.count(number) for number in range(len(steps) + 1)]
        right.bar(range(len(counts)), counts, 0.8, color=_COLOURS[2])
        right.set_title("Learners by score", loc="left", size=11, weight="bold")
        right.set(xlabel=f"Steps solved, of {len(steps)}", ylim=(0, 1.05 * max(*counts, 1)))
        right.locator_params(integer=True)
        right.grid(axis="y", alpha=0.25)
    return panels.drawn


def _axes_in(ax: object) -> list[Axes]:
    is_several = isinstance(ax, list | tuple | np.ndarray)
    axes: list[Any] = [*np.array(ax, object).flat] if is_several else [ax]
    if not axes or not all(isinstance(each, Axes) for each in axes):
        checks.refuse("ax", "one matplotlib Axes or several, as from plt.subplots()", ax)
    return axes


def _divided(ax: Axes, parts: int) -> list[Axes]:
    """The Axes itself, made narrow, and new ones beside it that fill its old place."""
    if parts == 1:
        return [ax]
    if not (place := ax.get_subplotspec()):
        checks.refuse("ax", f"a subplot, or one Axes for each of the {parts} figures", ax)
    grid = place.subgridspec(1, parts)
    ax.set_subplotspec(grid[0])
    axes = [ax, *(ax.figure.add_subplot(grid[part]) for part in range(1, parts))]
    return Panels(axes, (0, 0), [1] * parts).axes


def _rows(
    ax: Axes, title: str, labels: Sequence[str], shown: Iterable[Estimate] = (), most: int = 16
) -> None:
    # A whisker without end is not drawn, and would look like one of no length.
    is_unknown = {estimate.margin for estimate in shown} == {inf}
    title += "\n(one game: no interval)" * is_unknown
    ax.set_title(title, loc="left", size=11, weight="bold", parse_math=False)
    ax.set_yticks(range(len(labels)), [shorten(label, most) for label in labels], parse_math=False)
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def _reach(estimate: Estimate) -> list[list[float]]:
    return [[estimate.value - estimate.low], [estimate.high - estimate.value]]


def _whiskers(
    ax: Axes, title: str, labels: Sequence[str], estimates: Sequence[Estimate], zero: bool = True
) -> None:
    _rows(ax, title, labels, estimates)
    ax.grid(axis="x", alpha=0.25)
    ax.locator_params(axis="x", nbins=5)
    if zero:
        ax.axvline(0, color="#888888", linewidth=0.8)
    for row, estimate in enumerate(estimates):
        reach = _reach(estimate)
        ax.errorbar(estimate.value, row, xerr=reach, fmt="o", ms=5, capsize=3, color=_COLOURS[0])


def _bars(ax: Axes, names: Sequence[str], figure: Bars, palette: Sequence[str]) -> None:
    shown = {row: estimate for row, estimate in enumerate(figure.estimates) if estimate}
    _rows(ax, fill(shorten(figure.title, 60), 26), names, shown.values(), _LONG_LABEL)
    for (row, estimate), cell in zip(
        shown.items(), column([*shown.values()], figure.style), strict=True
    ):
        bar = ax.barh(
            row, estimate.value, 0.6, xerr=_reach(estimate), color=palette[row], capsize=3
        )
        ax.bar_label(bar, [cell.value.replace("-", "−")], padding=4)


def _fit_bars(ax: Axes, estimates: Sequence[Estimate], style: str) -> None:
    """Leave room for the labels, which stand beyond the whiskers."""
    ends = [0, *(x for e in estimates for x in (e.value, e.low, e.high) if abs(x) < inf)]
    values, room = [e.value for e in estimates], 0.35 * (max(ends) - min(ends)) or 1
    ax.set_xlim(min(ends) - room * (min(values) < 0), max(ends) + room * (max(values) >= 0))
    ax.axvline(0, color="#888888", linewidth=0.8)
    ax.locator_params(axis="x", nbins=4)
    if style == "%":
        ax.xaxis.set_major_formatter(PercentFormatter(1))
        ax.set_xticks([tick for tick in ax.get_xticks() if tick <= min(1, ax.get_xlim()[1])])


def _stacks(
    ax: Axes, title: str, labels: Sequence[str], rows: Sequence[Mapping[str, Estimate]]
) -> None:
    _rows(ax, title, labels, chain(*(row.values() for row in rows)))
    ax.set_xlim(0, 1)
    ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    left = [0.0] * len(rows)
    for index, name in enumerate(rows[0]):
        shares = [row[name].value for row in rows]
        depth = index / (len(rows[0]) - 1)
        colour = _TITLE_COLOURS(depth)
        bars = ax.barh(range(len(rows)), shares, 0.72, left, color=colour, label=shorten(name, 16))
        texts = [_percent(row[name]) for row in rows]
        ink = "white" if abs(depth - 0.5) > 0.35 else "black"
        ax.bar_label(bars, texts, label_type="center", color=ink, fontsize=8.5)
        left = [start + share for start, share in zip(left, shares, strict=True)]


def _percent(share: Estimate) -> str:
    """The label of a bar that has room for one. A bar has no whisker to qualify a 100%."""
    if share.value < 0.115 or share.margin == inf:
        return ""
    return f"{share.value:.0%}" if share.value < 0.995 else f"over {floor(100 * share.low)}%"
