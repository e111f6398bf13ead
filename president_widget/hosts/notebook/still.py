"""The still picture that shows wherever a table's widget cannot.

Several tools prefer a widget to any picture in the same output, even when they cannot draw it.
So the picture is an output of its own, after the widget's. It is hidden, except in these cases:

- The tool skips the widget, and takes its HTML instead, which only reveals the picture. Jupyter
  Book 2 does so, and nbconvert for a notebook without saved widgets.
- The tool writes the widget into a page that has no kernel: MyST-NB, Quarto and nbconvert.
- JupyterLab prints "model not found", or VS Code leaves the widget's place empty.
- The viewer drops the style that hides it, as JupyterLab does for a notebook that is not trusted.
"""

from base64 import b64encode
from typing import Any

from ...game.scene import match_svg
from ...table.snapshot import Sight

_OUTPUT = ".jp-OutputArea-child"
# The widget manager puts its class on the output itself only when it fails.
_FAILED = f"{_OUTPUT}:has(> .jupyter-widgets)"
# In VS Code. A table that is still loading looks the same, so there the picture waits a moment.
_HOLDER = ".cell-output-ipywidget-background"
_EMPTY = f".output_container:has({_HOLDER} > .cell-output:only-child)"
_PAGE_WITH = ':root:has(script[type="application/vnd.jupyter.widget-{}+json"])'.format


def sight_svg(sight: Sight, bottom: int) -> str:
    """The table, with only the hands that it shows."""
    shown = [seat for seat in range(sight.match.rules.players) if sight.sees(seat)]
    return match_svg(sight.match, shown, bottom=bottom, names=sight.seating.names)


def still_html(svg: str, caption: str, classes: str = "") -> str:
    # An image, since viewers that clean HTML drop an <svg>.
    source = f"data:image/svg+xml;base64,{b64encode(svg.encode()).decode()}"
    return (
        f'<p class="president-still {classes}"><img alt="A still picture of the table" '
        f'style="max-width:100%" src="{source}"><br>{caption}</p>'
    )


def with_still(widget: dict[str, Any], model_id: str) -> list[dict[str, Any]]:
    """The two outputs for a widget's mime bundle, which has the picture as SVG."""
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
    picture = still_html(widget["image/svg+xml"], "To play, run this cell in a notebook.", name)
    return [
        widget | {"text/html": f"<style>{still}, {output} {{ display: block !important }}</style>"},
        {"text/html": f"<style>{style}</style>{picture}"},
    ]
