"""A notebook's code cells as plain Python, and the files that its `%%writefile` cells write."""

import json
import re
from pathlib import Path
from typing import NamedTuple

from ...errors import RecordError
from ...files import read_capped

MAX_BYTES = 50_000_000
_WRITES = re.compile(r"\s*%%(?:write)?file +(?P<appends>-a +)?(?P<name>.+)\n")
# Magics that run the code after them as it stands.
_WRAPS = re.compile(r"\A\s*%%(?:time|capture|prun)\b.*|(?<!\S)%time +")
_RUNS = re.compile(r"^%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)? *$", re.MULTILINE)


class Notebook(NamedTuple):
    cells: dict[int, str]  # By their place among all cells, from 1.
    written: dict[str, str]


def read_notebook(path: Path) -> Notebook:
    from IPython.core.inputtransformer2 import TransformerManager

    notebook, plain = Notebook({}, {}), TransformerManager().transform_cell
    for number, text in _code_cells(path).items():
        if writes := _WRITES.match(text):
            name, text = writes["name"].strip("\"' "), text[writes.end() :]
            notebook.written[name] = notebook.written.get(name, "") * bool(writes["appends"]) + text
            if not name.lower().endswith(".py"):
                continue
        try:
            notebook.cells[number] = plain(_RUNS.sub(r"from \1 import *", _WRAPS.sub("", text)))
        except (SyntaxError, RuntimeError):
            notebook.cells[number] = text
    return notebook


def _code_cells(path: Path) -> dict[int, str]:
    data = read_capped(path, MAX_BYTES)
    try:
        return {
            number: "".join(cell["source"]).replace("\r\n", "\n")
            for number, cell in enumerate(json.loads(data)["cells"], 1)
            if cell["cell_type"] == "code"
        }
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise RecordError("It is not a whole notebook, as Jupyter saves one.") from error
