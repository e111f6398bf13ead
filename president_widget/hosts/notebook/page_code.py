"""The scripts and the Python package that a notebook's embedded tables share.

They take megabytes, so a notebook holds them once. Each table is followed by an output that can
carry them. The newest gets them, and the earlier one is then emptied. So a cell may be run again,
and a kernel may build several chapters. A tool that ignores the emptying only keeps spare copies.
"""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from hashlib import sha256
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython
from IPython.display import DisplayHandle

from ..bundles import bundle
from ..pages.document import Page, inert

_EMPTY = "<span hidden></span>"


class PageCode(NamedTuple):
    # The custom element that `html` defines. Another version of the code has another.
    tag: str
    html: str


def code_of(page: Page) -> PageCode:
    return _code(page.scripts(), *page.python.items())


@cache
def _code(scripts: str, *python: tuple[str, str]) -> PageCode:
    function = f'function(TAG,CODE){{"use strict";{bundle("embed")}}}'
    code = inert({"scripts": scripts, **dict(python)})
    tag = f"president-{sha256((function + code).encode()).hexdigest()[:12]}"
    return PageCode(tag, f'<script>({function})("{tag}",{code})</script>')


@dataclass
class _Carrier:
    """The output after a table."""

    code: PageCode
    output: DisplayHandle
    # Which front end ran the cell, since two notebooks may be open on one kernel.
    session: str | None
    # Only editors tell this.
    cell: str | None
    is_full: bool = True


_carriers: list[_Carrier] = []


def show_code(code: PageCode) -> None:
    """Display the code that the table just before it needs."""
    session, cell, _ = _request()
    carrier = _Carrier(code, DisplayHandle(), session, cell)
    carrier.output.display({"text/html": code.html}, raw=True)
    _carriers.append(carrier)
    _keep_one_copy(session)
    if shell := get_ipython():
        shell.events.register("pre_run_cell", _before_cell)


def _before_cell(_: object) -> None:
    """The output of a cell that is run again or was deleted is gone, perhaps with the code."""
    session, cell, deleted = _request()
    _carriers[:] = [c for c in _carriers if c.cell is None or c.cell not in (cell, *deleted)]
    _keep_one_copy(session)


def _keep_one_copy(session: str | None) -> None:
    carried = set()
    for carrier in reversed(_carriers):
        if carrier.session == session:
            is_newest = carrier.code.tag not in carried
            carried.add(carrier.code.tag)
            if is_newest != carrier.is_full:
                html = carrier.code.html if is_newest else _EMPTY
                carrier.output.update({"text/html": html}, raw=True)
                carrier.is_full = is_newest


def _request() -> tuple[str | None, str | None, list[str]]:
    """The running request's front end and cell, and the cells deleted since the last request."""
    request: dict[str, Any] = getattr(get_ipython(), "parent_header", None) or {}
    about = request.get("metadata") or {}
    session = request.get("header", {}).get("session")
    return session, about.get("cellId"), about.get("deletedCells") or []
