"""Rows as CSV for a spreadsheet, in which users' text stays text."""

import csv
import re
from collections.abc import Iterable, Mapping, Sequence
from io import StringIO
from math import inf

# A spreadsheet reads such a cell as a formula, a number, a date or a truth value, even in quotes.
_NOT_TEXT = re.compile(r"[=+\-@＝＋－＠]|[\W\d]*\d[\W\dE]*$|(TRUE|FALSE)$", re.IGNORECASE)


def csv_bytes(columns: Sequence[str], rows: Iterable[Mapping[str, object]]) -> bytes:
    """A name such as =1+1 or 007 gets a ' first. The mark at the start tells Excel of UTF-8."""
    text = StringIO()
    writer = csv.DictWriter(text, columns, quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({key: _cell(value) for key, value in row.items()} for row in rows)
    return text.getvalue().encode("utf-8-sig")


def _cell(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4) if abs(value) < inf else ""
    return f"'{value}" if isinstance(value, str) and _NOT_TEXT.match(value) else value
