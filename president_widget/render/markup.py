"""Users' text, made safe for a picture or a page and short enough for its place."""

import html
import re
import unicodedata

# Notebooks would otherwise typeset what stands between two dollar signs.
NO_MATHS = 'class="tex2jax_ignore mathjax_ignore"'
# Control characters, lone surrogates and the two non-characters: XML has no way to write them.
_FORBIDDEN = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    """Text that reads as itself in HTML and SVG, with � for what XML forbids."""
    return html.escape(_FORBIDDEN.sub("\ufffd", text))


def shorten(text: str, ems: float) -> str:
    """The text on one line, cut with an ellipsis if it would be wider than `ems` font sizes."""
    line = " ".join(text.split())
    if text_width(line) <= ems:
        return line
    room = ems - _width("…")
    kept = 0
    while (room := room - _width(line[kept])) >= 0:
        kept += 1
    return line[:kept].rstrip() + "…"


def text_width(text: str) -> float:
    """A generous guess at a line's width in font sizes, since the reader's font is unknown."""
    return sum(map(_width, text))


def _width(char: str) -> float:
    if char in " .,:;'!|·ijlI":
        return 0.36
    if char in "frt-()":
        return 0.48
    if char in "mwMW@%&#+<=>^~…æœжмфшщыю":
        return 1.1
    if char in "ÆŒЖФШЩЫЮЉЊ":
        return 1.4
    if unicodedata.combining(char):
        return 0.1
    if char < "\u0530":  # Latin, Greek and Cyrillic
        return 0.72 if char.islower() or char.isdigit() else 0.88
    return 1.3 if unicodedata.east_asian_width(char) in "WF" else 1.0
