"""The still picture that shows wherever a table's widget cannot.

Several tools prefer a widget to any picture in the same output, even when they cannot draw it.
So the picture is an output of its own, after the widget's. It is hidden, except in these cases:

- The tool skips the widget, and takes its HTML instead, which only reveals the picture. Jupyter
  Book 2 does so, and nbconvert for a notebook without saved widgets.
- The tool writes the widget into a page that has no kernel: MyST-NB, Quarto and nbconvert.
- JupyterLab prints "model not found", or VS Code leaves the widget's place empty.
- The viewer drops the style that hides it, as JupyterLab does for a notebook that is not trusted.
"""

from __future__ import annotations

from base64 import b64encode
from typing import Any, NamedTuple

from ...game.scene import match_svg
from ...render.markup import NO_MATHS, escape
from ...table.controller import Controller
from ...table.snapshot import Sight

_OUTPUT = ".jp-OutputArea-child"
# The widget manager puts its class on the output itself only when it fails.
_FAILED = f"{_OUTPUT}:has(> .jupyter-widgets)"
# In VS Code. A table that is still loading looks the same, so there the picture waits a moment.
_HOLDER = ".cell-output-ipywidget-background"
_EMPTY = f".output_container:has({_HOLDER} > .cell-output:only-child)"
_PAGE_WITH = ':root:has(script[type="application/vnd.jupyter.widget-{}+json"])'.format


class Still(NamedTuple):
    """A picture of a table, with only the hands that it shows, and a lesson's words."""

    # None for a question that has no position.
    svg: str | None
    words: str = ""

    @classmethod
    def of_sight(cls, sight: Sight, bottom: int | None = None, *, played: bool = False) -> Still:
        shown = [seat for seat in range(sight.match.rules.players) if sight.sees(seat)]
        bottom = (sight.seat or 0) if bottom is None else bottom
        names = sight.seating.names
        return cls(match_svg(sight.match, shown, bottom=bottom, names=names, played=played))

    @classmethod
    def of_table(cls, table: Controller) -> Still:
        still = cls.of_sight(
            table.sight, table.snapshot["viewer"], played="played" in table.snapshot
        )
        if not (lesson := table.snapshot["lesson"]):
            return still
        question, markup = lesson.get("question", {}), lesson.get("markup", {})

        def element(tag: str, text: str) -> list[Any]:
            return [tag, {}, *markup.get(text, [text])]

        choices = [element("li", choice) for choice in question.get("choices", [])]
        parts = [element("div", lesson["text"]), ["ul", {}, *choices] if choices else ""]
        parts.append(element("b", lesson["goal"]) if lesson["goal"] else "")
        svg = still.svg if question.get("has_position", True) else None
        return cls(svg, "".join(map(_html, parts)))

    def bundle(self) -> dict[str, str]:
        """For tools that take no HTML, as when they make a PDF."""
        return {"image/svg+xml": self.svg} if self.svg else {}

    def html(self, caption: str, name: str = "") -> str:
        image = ""
        if self.svg:
            # An image, since viewers that clean HTML drop an <svg>.
            source = f"data:image/svg+xml;base64,{b64encode(self.svg.encode()).decode()}"
            image = (
                f'<img alt="A still picture of the table" style="max-width:100%" src="{source}">'
            )
        return (
            f'<div class="president-still {name}"><div {NO_MATHS}>{self.words}</div>{image}'
            f"<p>{caption}</p></div>"
        )


def _html(part: str | list[Any]) -> str:
    """Of a text, or of an element from `lessons/markup.py`."""
    if isinstance(part, str):
        return escape(part)
    tag, attributes, *children = part
    listed = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes.items())
    end = "" if tag in ("br", "hr") else f"</{tag}>"
    return f"<{tag}{listed}>{''.join(map(_html, children))}{end}"


def with_still(widget: dict[str, Any], model_id: str, picture: Still) -> list[dict[str, Any]]:
    """The two outputs for a widget's mime bundle."""
    # Its own name, so that no style hides the picture of an output whose style was dropped.
    name = f"president-still-{model_id}"
    still, output = f".{name}", f"{_OUTPUT}:has(> * > .{name})"
    style = (
        f"{still}, {output}, {_FAILED}:has(+ * > * > {still}) {{ display: none }}"
        f"{_FAILED} + {output}, {_FAILED} + * {still}, {_PAGE_WITH('state')} {still},"
        f"{_PAGE_WITH('view')}:not(:has(.president-table)) {still} {{ display: block }}"
        f"{_EMPTY} + * {still} {{ display: block; animation: president-wait 3s }}"
        "@keyframes president-wait { from, to { height: 0; margin: 0; visibility: hidden } }"
        # A saved widget is the table as the last cell left it, perhaps with the hands revealed.
        f"{_PAGE_WITH('state')} .widget-subarea > * > .president-table {{ display: none }}"
        # VS Code paints white behind every widget, which frames the table in a dark theme.
        f"{_HOLDER}:has(> * > .president-table, > {_HOLDER} > * > .president-table)"
        "{ background: none !important }"
    )
    html = picture.html("To play, run this cell in a notebook.", name)
    return [
        widget | {"text/html": f"<style>{still}, {output} {{ display: block !important }}</style>"},
        {"text/html": f"<style>{style}</style>{html}"},
    ]
