"""Read a lesson's TOML file, and find the built-in ones."""

import json
import re
import tomllib
from os import PathLike
from pathlib import Path
from typing import Any

from ..files import not_utf8, parse_within, read_capped, too_deep

MAX_BYTES = 250_000
MAX_DEPTH = 10

# tomllib needs memory that grows with the square of a dotted key's length, so a long one is
# refused before parsing. No prose has this many words in a row with only dots between.
_KEY_PART = r"""\.[ \t]*(?:[\w-]+|"(?:[^"\\\n]|\\.)*"|'[^'\n]*')[ \t]*"""
_DEEP_KEY = re.compile(f"(?:{_KEY_PART}){{{2 * MAX_DEPTH}}}")

# The usual slips, by what a faulty line looks like. The first that fits is named.
_SLIPS = {
    r"[=\[,]\s*[“”„‘’«]|[”’»]\s*$": 'Put straight quotes (") around text, not curly ones.',
    r"^[^\"']*[^\S \t]": "It has a no-break space. Type an ordinary one.",
    r"^\s*\[\s*step\s*]": "Start each step with [[step]].",
    r"=\s*(True|False|TRUE|FALSE)\b": "Write true and false in lower case.",
    r"(^|[{,])\s*\w+\s*:": "Write = after a field's name, not a colon.",
    r"\b(number|within)\s*=\s*-?\d*([/%]|,\d|\.\d+%|(?<!\d)\.)": 'Write 0.25, or "1/4" in quotes.',
    r"=\s*'[^']*'\w": "Around text with an apostrophe, put three single quotes (''').",
    r"{[^}]*$": "Keep { and } on one line.",
    r"^\s*mistakes\.\w+( +\w|[/%,])": 'Quote a move or an answer: mistakes."6 6".',
    r"\\": "Write a backslash twice, or put single quotes (') around the text.",
    r'^[^"]*=\s*"[^"]*$': 'Close the text with ", or put """ around text of several lines.',
    r'^[^"]*=\s*"[^"]*"\w': 'Inside text, write a quote as \\".',
    r"=\s*(?!true|false)[^\W\d]": 'Put quotes (") around text.',
}
_MOST_QUOTED = 200


def course() -> dict[str, Path]:
    """The built-in lessons by name. Each file's name starts with its number in the course."""
    paths = sorted(Path(__file__).with_name("course").glob("*.toml"))
    return {path.stem.partition("-")[2]: path for path in paths}


def read_toml(path: str | PathLike[str]) -> dict[str, Any]:
    data = read_capped(path, MAX_BYTES)
    try:
        # The same encodings as a saved match: UTF-8, 16 or 32, with or without a BOM.
        text = re.sub("\r\n?", "\n", data.decode(json.detect_encoding(data)))
    except UnicodeDecodeError as error:
        raise not_utf8(error) from error
    if _DEEP_KEY.search(text):
        raise too_deep(MAX_DEPTH)
    return parse_within(
        MAX_DEPTH,
        tomllib.loads,
        text,
        lambda error: f"It is not TOML: {error}.{_diagnosis(text, error)}",
    )


def _diagnosis(text: str, error: ValueError) -> str:
    """The line that tomllib stopped at, and its likely slip. Its own words suit a programmer."""
    for quotes in ('"""', "'''"):
        if text.count(quotes) % 2:
            return f" A text that starts with {quotes} must also end with it."
    place = re.search(r"at line (\d+), column \d+\)$", str(error))
    if not place:
        return ""
    line = text.split("\n")[int(place[1]) - 1][:_MOST_QUOTED]
    if str(error).startswith("Cannot overwrite"):
        advice = "This field is set twice. Is a [[step]] missing above it?"
    else:
        advice = next((words for slip, words in _SLIPS.items() if re.search(slip, line)), "")
    return f"\n    {line.strip()}\n{advice}".rstrip()
