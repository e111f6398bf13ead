"""Lay out tables of words and figures, as text and as HTML."""

from __future__ import annotations

from collections.abc import Sequence
from textwrap import wrap
from typing import NamedTuple

from .markup import NO_MATHS, escape

_HEADING_WIDTH = 16


class EstimateCell(NamedTuple):
    """An estimate in a table: its value, and its margin in fainter type."""

    value: str
    margin: str
    strong: bool = False
    change: EstimateCell | None = None  # It stands below.


Cell = str | EstimateCell
_Rows = Sequence[Sequence[Cell]]


class Grid(NamedTuple):
    caption: str
    headings: Sequence[str]
    rows: _Rows
    wraps_headings: bool = False  # To the width of their figures, as text.


class Report(NamedTuple):
    heading: str
    grids: Sequence[Grid]
    note: str

    def text(self) -> str:
        return "\n\n".join([self.heading, *map(_grid_text, self.grids), self.note])

    def html(self) -> str:
        return (
            f"<div {NO_MATHS}>"
            f'<p style="font-weight:600;margin:.4em 0">{escape(self.heading)}</p>'
            + "".join(table_html(g.headings, g.rows, g.caption, weight=400) for g in self.grids)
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


def quantity(count: int, noun: str) -> str:
    """Such as "1 match" or "10,000 matches"."""
    ending = "" if count == 1 else "es" if noun.endswith("ch") else "s"
    return f"{count:,} {noun}{ending}"


def _alignments(headings: Sequence[str], rows: _Rows) -> list[bool]:
    """For each column, whether it holds figures, which line up on the right."""
    return [any(isinstance(row[n], EstimateCell) for row in rows) for n in range(len(headings))]


def _grid_text(grid: Grid) -> str:
    columns = []  # Of cells, each a list of lines.
    for heading, cells, right in zip(
        grid.headings,
        zip(*grid.rows, strict=True),
        _alignments(grid.headings, grid.rows),
        strict=True,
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
    line = f"{cell.value} {cell.margin}".rstrip() + ("*" if cell.strong else " " * stars)
    return [line, *(_cell_lines(cell.change, stars) if cell.change else ())]


def table_html(headings: Sequence[str], rows: _Rows, caption: str = "", weight: int = 600) -> str:
    """A table in the colours of the page around it, with a caption of this font weight."""

    def line(tag: str, more: str, cells: Sequence[Cell]) -> str:
        parts = (
            f'<{tag}{more} style="text-align:{"right" if right else "left"};padding:.3em .8em;'
            f'vertical-align:{"bottom" if tag == "th" else "top"};border-bottom:1px solid #8885">'
            f"{_cell_html(cell)}</{tag}>"
            for cell, right in zip(cells, alignments, strict=True)
        )
        return f"<tr>{''.join(parts)}</tr>"

    alignments, head = _alignments(headings, rows), ' scope="col"'
    title = (
        '<caption style="caption-side:top;text-align:left;color:inherit;padding:.3em 0;'
        f'font-weight:{weight}">{escape(caption)}</caption>'
    )
    return (
        f'<table {NO_MATHS} style="border-collapse:collapse;color:inherit;margin:.4em 0 1em;'
        f'table-layout:auto;font-variant-numeric:tabular-nums">{title if caption else ""}'
        f"<thead>{line('th', head, headings)}</thead>"
        f"<tbody>{''.join(line('td', '', row) for row in rows)}</tbody></table>"
    )


def _cell_html(cell: Cell) -> str:
    if isinstance(cell, str):
        return escape(cell)
    value = f"<b>{cell.value}*</b>" if cell.strong else cell.value
    html = f'{value}&nbsp;<span style="opacity:.65;font-size:.9em">{cell.margin}</span>'
    if not cell.change:
        return html
    return f'{html}<br><span style="font-size:.9em">{_cell_html(cell.change)}</span>'
