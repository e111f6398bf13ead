"""Figures drawn with matplotlib. Every whisker is a 95% interval."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping, Sequence
from io import BytesIO
from itertools import chain
from math import floor, inf, nan
from typing import TYPE_CHECKING, Any

from matplotlib import rc_context
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from ..render.markup import shorten
from .estimates import Estimate

if TYPE_CHECKING:
    from .coaching.analysis import Outcome
    from .simulation.comparisons import Comparison
    from .simulation.figures import Figures

_STYLE: Any = {
    # Users' names and titles are text, even with dollar signs in them.
    "text.parse_math": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.titlelocation": "left",
    "axes.titlesize": 11,
    "axes.titleweight": "bold",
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


class _Plot(Figure):
    """Shows itself once as a cell's value, whether or not pyplot has been set up."""

    def _repr_png_(self) -> bytes:
        picture = BytesIO()
        self.savefig(picture, format="png")
        return picture.getvalue()


@rc_context(_STYLE)
def plot_result(result: Figures, players: Sequence[str]) -> Figure:
    transitions = result.transitions
    figure, axes = _figure(3 if transitions else 2, 1.7 + 0.45 * len(players))
    seats = [f"Seat {seat}: {name}" for seat, name in enumerate(players)]
    _whiskers(axes[0], "Points per round", seats, {"": result.points})
    _stacks(axes[1], "Titles", [f"Seat {seat}" for seat in range(len(players))], result.titles)
    if transitions:
        _stacks(axes[2], "Next title, after being…", list(transitions), list(transitions.values()))
    _legend(figure, axes[1])
    return figure


@rc_context(_STYLE)
def plot_comparison(comparison: Comparison) -> Figure:
    names = [str(name) for name in comparison]
    players = max(len(result.points) for result in comparison.values())
    seats = [f"Seat {seat}" for seat in range(players)]
    stays = [result.president_stays for result in comparison.values()]
    differences = comparison.differences
    panels = 2 + any(stays) + bool(differences)
    figure, axes = _figure(panels, 1.7 + 0.09 * players * (len(names) + 2), columns=2)
    free = iter(axes)
    points = {str(name): result.points for name, result in comparison.items()}
    _whiskers(next(free), "Points per round", seats, points)
    if differences:
        gaps = {names[0]: (), **{str(name): gap.points for name, gap in differences.items()}}
        _whiskers(next(free), f"Difference from “{_short(names[0])}”", seats, gaps)
    if any(stays):
        _bars(ax := next(free), "The winner wins again", names, stays, ".1%")
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    lengths = [result.round_length for result in comparison.values()]
    _bars(next(free), "Decisions per round", names, lengths, ".1f")
    _legend(figure, axes[0])
    return figure


@rc_context(_STYLE)
def plot_moves(moves: Sequence[str], outcomes: Sequence[Outcome]) -> Figure:
    figure, axes = _figure(2, 1.7 + 0.3 * len(moves))
    _whiskers(axes[0], "Expected points", moves, {"": [o.points for o in outcomes]}, zero=False)
    if sure := [outcome.sure for outcome in outcomes if outcome.sure is not None]:
        label = "Sure of, against the best defence"
        [marks] = axes[0].plot(sure, range(len(sure)), "x", color=_COLOURS[1], markersize=9)
        axes[0].legend([marks], [label], loc="upper center", bbox_to_anchor=(0.5, -0.12))
    _stacks(axes[1], "Chance of each title", moves, [outcome.titles for outcome in outcomes])
    _legend(figure, axes[1])
    return figure


@rc_context(_STYLE)
def plot_tournament(
    points: Mapping[str, Estimate],
    head_to_head: Mapping[str, Mapping[str, Estimate]],
    retired: Container[str],
) -> Figure:
    names, height = list(points), 1.5 + 0.22 * len(points)
    figure = _Plot(figsize=(7 + max(3, 0.22 * len(names)), height), layout="constrained")
    left, right = figure.subplots(1, 2, width_ratios=[3, max(3, 0.22 * len(names))])
    ranks = [str(rank) for rank in range(1, len(names) + 1)]
    _whiskers(left, "Points per round", names, {"": list(points.values())})
    # Longer than other labels, since the files of a class often begin alike.
    labels = [
        f"{rank}. {shorten(name, 26)}{' (retired)' * (name in retired)}"
        for rank, name in zip(ranks, names, strict=True)
    ]
    left.set_yticks(range(len(names)), labels)
    shares = [[float(head_to_head[name].get(other, nan)) for other in names] for name in names]
    image = right.imshow(shares, _TITLE_COLOURS.reversed(), aspect="auto", vmin=0, vmax=1)
    _rows(right, "How often the row beat the column", ranks)
    right.set_xticks(range(len(names)), ranks, fontsize=9.5 if len(names) < 15 else 7)
    right.tick_params(axis="x", length=0)
    right.spines["bottom"].set_visible(False)
    figure.colorbar(image, format=PercentFormatter(1), aspect=8 * height)
    return figure


def _figure(panels: int, height: float, columns: int | None = None) -> tuple[Figure, list[Axes]]:
    columns = columns or panels
    rows = -(-panels // columns)
    figure = _Plot(figsize=(2.2 + 3.1 * columns, rows * height), layout="constrained")
    return figure, [figure.add_subplot(rows, columns, panel + 1) for panel in range(panels)]


def _short(text: str) -> str:
    return shorten(text, 16)


def _rows(ax: Axes, title: str, labels: Sequence[str], shown: Iterable[Estimate] = ()) -> None:
    # A whisker without end is not drawn, and would look like one of no length.
    is_unknown = {estimate.margin for estimate in shown} == {inf}
    ax.set_title(f"{title}\n(one game: no interval)" if is_unknown else title)
    ax.set_yticks(range(len(labels)), map(_short, labels))
    ax.set_ylim(len(labels) - 0.5, -0.5)
    ax.tick_params(axis="y", length=0)
    ax.spines["left"].set_visible(False)


def _reach(estimate: Estimate) -> list[list[float]]:
    return [[estimate.value - estimate.low], [estimate.high - estimate.value]]


def _whiskers(
    ax: Axes,
    title: str,
    labels: Sequence[str],
    series: Mapping[str, Sequence[Estimate]],
    zero: bool = True,
) -> None:
    _rows(ax, title, labels, chain(*series.values()))
    ax.grid(axis="x", alpha=0.25)
    ax.locator_params(axis="x", nbins=5)
    if zero:
        ax.axvline(0, color="#888888", linewidth=0.8)
    for index, (name, estimates) in enumerate(series.items()):
        offset = 0.6 * ((index + 0.5) / len(series) - 0.5)
        for row, estimate in enumerate(estimates):
            ax.errorbar(
                estimate.value,
                row + offset,
                xerr=_reach(estimate),
                fmt="o",
                markersize=5,
                capsize=3,
                color=_COLOURS[index % len(_COLOURS)],
                label=None if row else _short(name),
            )


def _bars(
    ax: Axes, title: str, labels: Sequence[str], estimates: Sequence[Estimate | None], spec: str
) -> None:
    _rows(ax, title, labels, filter(None, estimates))
    ax.margins(x=0.18)
    for row, estimate in enumerate(estimates):
        if estimate:
            colour = _COLOURS[row % len(_COLOURS)]
            bar = ax.barh(row, estimate.value, 0.45, xerr=_reach(estimate), color=colour, capsize=3)
            ax.bar_label(bar, [f"{estimate.value:{spec}}"], padding=4)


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
        bars = ax.barh(range(len(rows)), shares, 0.72, left, color=colour, label=_short(name))
        texts = [_percent(row[name]) for row in rows]
        ink = "white" if abs(depth - 0.5) > 0.35 else "black"
        ax.bar_label(bars, texts, label_type="center", color=ink, fontsize=8.5)
        left = [start + share for start, share in zip(left, shares, strict=True)]


def _percent(share: Estimate) -> str:
    """The label of a bar that has room for one. A bar has no whisker to qualify a 100%."""
    if share.value < 0.115 or share.margin == inf:
        return ""
    return f"{share.value:.0%}" if share.value < 0.995 else f"over {floor(100 * share.low)}%"


def _legend(figure: Figure, ax: Axes) -> None:
    figure.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=5)
