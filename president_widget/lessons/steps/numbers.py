"""Read a number as people type it: 0.56, 56%, 0,56 or 32/57."""

import re
import unicodedata
from contextlib import suppress
from fractions import Fraction
from reprlib import repr as brief

from ...errors import NotationError

MAX_LENGTH = 200

_SIGNS = str.maketrans("−–—‐‑－＋％．，／⁄∕÷’", "------+%.,////'")
_WHOLE = re.compile(
    r"[=≈~]? ?(?P<sign>[-+]?) ?(?:(?P<whole>\d+) (?=\d{1,2}/))?(?P<top>.+?)"
    r"(?: ?(?:/|in|out of) ?(?P<bottom>.+?))? ?(?P<percent>%|per ?cent)?\.?"
)
_EXAMPLES = "Write a number such as 0.25, 25% or 1/4."


def read_number(text: str) -> Fraction:
    """The one value that `text` can have. A single point is always a decimal point."""
    readings = [value for value in (_reading(text, "."), _reading(text, ",")) if value is not None]
    if not readings:
        raise NotationError(f"{brief(text)} {_fault(text)}")
    if "," in text and readings[0] != readings[-1]:
        raise NotationError(
            f"The comma in {text} could mark thousands or decimals. "
            f"Write {text.replace(',', '')} or {text.replace(',', '.')}."
        )
    return readings[0]


def other_meanings(text: str) -> dict[Fraction, str]:
    """What else a learner may have meant by a readable number, each with how to say so."""
    value = read_number(text)
    if re.search("%|cent", _tidy(text)):
        meanings = {value * 100: f"{text} means {as_text(value)}. Leave out the percent sign."}
    else:
        meanings = {value / 100: f"Is {text} a percentage? Then write {text}%."}
    if (grouped := _reading(text, ",")) not in (None, value):
        meanings[grouped] = f"The point in {text} is read as a decimal point. Leave it out."
    return meanings


def as_text(value: Fraction) -> str:
    """A decimal where that is exact, and otherwise a fraction."""
    is_decimal = value.denominator > 1 and Fraction(decimal := repr(float(value))) == value
    return decimal if is_decimal else str(value)


def _fault(text: str) -> str:
    if re.search(r"\d ?: ?\d", text):
        return "could be odds or a fraction: 1:3 is 1/4 as odds. Write a fraction with /."
    if re.search(r"/ ?0+$", text):
        return "divides by zero."
    return f"is not a number that can be read. {_EXAMPLES}"


def _tidy(text: str) -> str:
    spelt = re.sub("[¼-¾⅐-⅞]", lambda sign: f" {unicodedata.normalize('NFKC', sign[0])}", text)
    # Pasted text can hold marks that have no width.
    visible = "".join(char for char in spelt if unicodedata.category(char) != "Cf")
    return " ".join(visible.translate(_SIGNS).lower().split())


def _reading(text: str, point: str) -> Fraction | None:
    """The value if `point` marks the decimals, or None if the text is then no number."""
    if len(text) <= MAX_LENGTH and (parts := _WHOLE.fullmatch(_tidy(text))):
        with suppress(ValueError, ZeroDivisionError):
            value = _decimal(parts["top"], point) / _decimal(parts["bottom"] or "1", point)
            value += int(parts["whole"] or 0)
            return value / (100 if parts["percent"] else 1) * (-1 if parts["sign"] == "-" else 1)
    return None


def _decimal(text: str, point: str) -> Fraction:
    thousands = f"[ '{',' if point == '.' else '.'}]"
    whole = rf"\d*|[1-9]\d{{0,2}}(?:{thousands}\d{{3}})+"
    if not re.fullmatch(rf"(?:{whole})(?:[{point}]\d+)?(?:e[-+]?\d{{1,2}})?", text):
        raise ValueError(text)
    return Fraction(re.sub(thousands, "", text).replace(point, "."))
