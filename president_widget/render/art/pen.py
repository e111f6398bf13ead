"""The inks and the few strokes that every card is drawn with."""

from typing import NamedTuple

ID_PREFIX = "_"

INK = "#1a1d2e"
RED = "#c8192e"
BLUE = "#24509e"
GOLD = "#f2bb3c"
SKIN = "#fde4cb"
WHITE = "#fff"
CREAM = "#fbf3dc"
NAVY = "#1c3166"
# A card sets two colours for the shapes that it shares: the current one, and the inherited fill.
OWN_INK = "currentColor"


class Face(NamedTuple):
    """What is drawn once, and on top of it, what is drawn at both ends of the card."""

    once: str
    ends: str


def paint(ink: str, fill: str) -> str:
    return f' color="{ink}" fill="{fill}"'


def shape(path: str, fill: str = "") -> str:
    return f'<path d="{path}" fill="{fill}"/>' if fill else f'<path d="{path}"/>'


def line(path: str, colour: str = "", width: float = 0, dashes: str = "") -> str:
    style = {"stroke": colour, "stroke-width": width, "stroke-dasharray": dashes}
    attributes = "".join(f' {name}="{value}"' for name, value in style.items() if value)
    return f'<path d="{path}" fill="none"{attributes}/>'


def beads(path: str, colour: str, size: float, spacing: float) -> str:
    """Dots along a path: dashes of no length, with round caps."""
    return line(path, colour, size, f"0 {spacing}")


def disc(x: float, y: float, radius: float, fill: str) -> str:
    return f'<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>'


def use(name: str, transform: str = "") -> str:
    attribute = f' transform="{transform}"' if transform else ""
    return f'<use href="#{ID_PREFIX}{name}"{attribute}/>'


def outlined(*parts: str) -> str:
    return f'<g stroke="{INK}" stroke-width=".6">{"".join(parts)}</g>'


def mirrored(name: str) -> str:
    return use(name) + use(name, "matrix(-1 0 0 1 100 0)")
