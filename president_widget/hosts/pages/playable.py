"""A playable page: a table's data, its previews, and this package in a zip."""

import os
from base64 import b64encode
from collections.abc import Mapping
from functools import cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from urllib.parse import urlsplit
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ... import checks
from ...files import compact_json
from ...lessons import Lesson
from ..bundles import bundle
from .document import Page, packed
from .previews import lesson_previews, match_previews
from .table_data import TableData

# The release that the tests run, from js/package.json.
RUNTIME = "https://cdn.jsdelivr.net/pyodide/v314.0.8/full/"
# What a page loads from a Pyodide folder.
RUNTIME_FILES = (
    "pyodide.mjs",
    "pyodide.asm.mjs",
    "pyodide.asm.wasm",
    "python_stdlib.zip",
    "pyodide-lock.json",
)

_RUNTIME_VARIABLE = "PRESIDENT_WIDGET_RUNTIME"
_PACKAGE = Path(__file__).parents[2]
_LEFT_BEHIND = {"__pycache__", "static"}


def playable_page(
    table: TableData,
    runtime: object = None,
    *,
    with_course: bool = True,
    sections: Mapping[str, str] | None = None,
) -> Page:
    """A built-in lesson comes `with_course`, in a menu.

    `sections` are a site's: by a lesson's name, the page's title while that lesson is open.
    """
    address = runtime_address(runtime)
    if table.lesson:
        first = table.lesson["name"]
        names = Lesson.names() if with_course and first in Lesson.names() else [first]
        label = table.lesson["title"] if len(names) == 1 else "President: the course"
        previews = [lesson_previews(table, name, (sections or {}).get(name)) for name in names]
    else:
        first, label, previews = "", "President", [match_previews(table)]
    what = [table.lesson, table.match, table.rules, table.seed, table.seats, table.names]
    data = {
        # The browser keeps the page's matches under this, so another pace must not change it.
        "id": sha256(compact_json(what).encode()).hexdigest()[:12],
        # As text, since JavaScript would round a large seed.
        "table": compact_json(table._asdict()),
        "first": first,
        "previews": packed(previews),
        "runtime": address,
    }
    return Page(label, data, "play", python={"worker": bundle("worker"), "package": _package()})


@cache
def _package() -> str:
    """A zip of this package without its front end, but with the course and the bots' weights."""
    buffer = BytesIO()
    with ZipFile(buffer, "w") as archive:
        for path in sorted(_PACKAGE.rglob("*")):
            parts = path.relative_to(_PACKAGE).parts
            if path.is_file() and not any(p in _LEFT_BEHIND or p[0] == "." for p in parts):
                # A ZipInfo has a fixed date, so the same export gives the same file.
                entry = ZipInfo("/".join([_PACKAGE.name, *parts]))
                archive.writestr(entry, path.read_bytes(), ZIP_DEFLATED)
    return b64encode(buffer.getvalue()).decode()


def runtime_address(runtime: object) -> str:
    name = "runtime"
    if runtime is None:
        name = f"The environment variable {_RUNTIME_VARIABLE}"
        runtime = os.environ.get(_RUNTIME_VARIABLE, "").strip() or RUNTIME
    accepted = (
        'the address of a Pyodide folder, such as "https://example.org/pyodide/" or "pyodide/"'
    )
    text = runtime.strip() if isinstance(runtime, str) else ""
    try:
        parts = urlsplit(text)
    except ValueError:
        checks.refuse(name, accepted, runtime)
    is_web = parts.netloc if parts.scheme in ("http", "https") else text and not parts.scheme
    if not is_web or parts.query or parts.fragment:
        checks.refuse(name, accepted, runtime)
    # Pyodide's own instructions give the address of its script.
    folder, slash, last = text.rpartition("/")
    if last in ("pyodide.js", "pyodide.mjs"):
        return folder + slash or "./"
    return text.removesuffix("/") + "/"
