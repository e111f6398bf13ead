"""Tables of figures, as text and as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from math import floor, isfinite, log10
from textwrap import wrap
from typing import NamedTuple

from ..render.markup import escape
from .estimates import Estimate

# With fewer observations than this, intervals miss clearly more often than 1 time in 20.
_FEW = 20
_HEADING_WIDTH = 16


class EstimateCell(NamedTuple):
    """An estimate in a table: its value, and its margin in fainter type."""

    value: str
    margin: str
    strong: bool = False
    change: EstimateCell | None = None  # It stands below.


Cell = str | EstimateCell


class Grid(NamedTuple):
    caption: str
    headings: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    wraps_headings: bool = False  # To the width of their figures, as text.


class Report(NamedTuple):
    heading: str
    grids: Sequence[Grid]
    note: str

    def text(self) -> str:
        return "\n\n".join([self.heading, *map(_grid_text, self.grids), self.note])

    def html(self) -> str:
        # The classes keep a notebook from reading dollar signs in users' text as mathematics.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f'<p style="font-weight:600;margin:.4em 0">{escape(self.heading)}</p>'
            + "".join(map(_grid_html, self.grids))
            + f'<p style="opacity:.75;font-size:.9em;margin:.4em 0;max-width:60em">'
            f"{escape(self.note)}</p></div>"
        )


class Reported:
    """Shows its `_report` at a prompt and in a notebook."""

    def _report(self) -> Report:
        raise NotImplementedError

    def __repr__(self) -> str:
        return self._report().text()

    def _repr_html_(self) -> str:
        return self._report().html()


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


def quantity(count: int, noun: str) -> str:
    """Such as "1 match" or "10,000 matches"."""
    ending = "" if count == 1 else "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{ending}"


def _alignments(grid: Grid) -> list[bool]:
    """For each column, whether it holds figures, which line up on the right."""
    return [
        any(isinstance(c, EstimateCell) for c in cells) for cells in zip(*grid.rows, strict=True)
    ]


def _grid_text(grid: Grid) -> str:
    columns = []  # Of cells, each a list of lines.
    for heading, cells, right in zip(
        grid.headings, zip(*grid.rows, strict=True), _alignments(grid), strict=True
    ):
        shown = [e for c in cells if isinstance(c, EstimateCell) for e in (c, c.change) if e]
        stars = any(each.strong for each in shown)
        body = [_cell_lines(cell, stars) for cell in cells]
        top = _cell_lines(heading, stars)
        if grid.wraps_headings:
            top = wrap(top[0], _HEADING_WIDTH, break_long_words=False)
        width = max(len(line) for lines in (top, *body) for line in lines)
        align = str.rjust if right else str.ljust
        # The last of each is the blank that fills a short cell up.
        columns.append([[align(line, width) for line in (*lines, "")] for lines in (top, *body)])
    text = [grid.caption]
    for row in zip(*columns, strict=True):
        for depth in range(max(map(len, row)) - 1):
            text.append("  ".join(lines[min(depth, len(lines) - 1)] for lines in row).rstrip())
    return "\n".join(filter(None, text))


def _cell_lines(cell: Cell, stars: bool) -> list[str]:
    if isinstance(cell, str):
        return [" ".join(cell.split())]
    line = f"{cell.value} {cell.margin}{'*' if cell.strong else ' ' * stars}"
    return [line, *(_cell_lines(cell.change, stars) if cell.change else ())]


def _grid_html(grid: Grid) -> str:
    def line(tag: str, cells: Sequence[Cell]) -> str:
        parts = (
            f'<{tag} style="text-align:{"right" if right else "left"};padding:.3em .8em;'
            f'vertical-align:{"bottom" if tag == "th" else "top"};border-bottom:1px solid #8885">'
            f"{_cell_html(cell)}</{tag}>"
            for cell, right in zip(cells, alignments, strict=True)
        )
        return f"<tr>{''.join(parts)}</tr>"

    alignments = _alignments(grid)
    caption = (
        '<caption style="caption-side:top;text-align:left;color:inherit;padding:.3em 0">'
        f"{escape(grid.caption)}</caption>"
    )
    return (
        '<table style="border-collapse:collapse;color:inherit;margin:.4em 0 1em;table-layout:auto;'
        f'font-variant-numeric:tabular-nums">{caption if grid.caption else ""}'
        f"<thead>{line('th', grid.headings)}</thead>"
        f"<tbody>{''.join(line('td', row) for row in grid.rows)}</tbody></table>"
    )


def _cell_html(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    value = f"<b>{cell.value}*</b>" if cell.strong else cell.value
    html = f'{value}&nbsp;<span style="opacity:.65;font-size:.9em">{cell.margin}</span>'
    if not cell.change:
        return html
    return f'{html}<br><span style="font-size:.9em">{_cell_html(cell.change)}</span>'
