"""The card art, drawn once for the still pictures and the front end.

A card is 100 by 140 units. Its markup refers to shared `SHAPES`, which a page defines once.
Everything is a plain path: no font can be missing, and there is no gradient, pattern or clip,
which browsers drop when the element that defines it is hidden.

The front end's build imports this folder alone, so it needs nothing else of the package.
"""

import re

from . import dalmuti, standard
from .pen import ID_PREFIX, use
from .standard import SUIT_MARK

__all__ = ["ID_PREFIX", "SUIT_MARK", "card_markup", "shape_defs"]

WIDTH, HEIGHT = 100, 140
# Each shared shape is defined with the id `ID_PREFIX + name`.
SHAPES = standard.SHAPES | dalmuti.SHAPES
FACES = standard.FACES | dalmuti.FACES
PAINTS = standard.PAINTS | dalmuti.PAINTS
FRAME = (
    '<g stroke-linecap="round" stroke-linejoin="round"{paint}>'
    + use("paper")
    + '{once}{ends}<g transform="rotate(180 50 70)">{ends}</g></g>'
)


def card_markup(card: str) -> str:
    """One card as a group that refers to the shared shapes.

    It is named like "7H", "JK", "RJ" or "back", and in Dalmuti's deck like "12" or "JESTER".
    """
    rank, suit = card[:-1], card[-1:]
    face = FACES.get(card) or FACES[rank + SUIT_MARK]
    paint = PAINTS.get(card) or PAINTS.get(suit, "")
    return FRAME.format(paint=paint, **face._asdict()).replace(SUIT_MARK, suit)


def shape_defs(markup: str | None = None) -> str:
    """A `<defs>` of the shapes that `markup` needs, or of them all."""
    names = SHAPES.keys() if markup is None else _shapes_in(markup)
    groups = (f'<g id="{ID_PREFIX}{name}">{SHAPES[name]}</g>' for name in sorted(names))
    return f"<defs>{''.join(groups)}</defs>"


def _shapes_in(markup: str) -> set[str]:
    names = set(re.findall(f'href="#{ID_PREFIX}(\\w+)"', markup))
    return names.union(*(_shapes_in(SHAPES[name]) for name in names))
