"""Read a file of code: whether it has a bot, what it imports, and which parts to run."""

import ast
import re
import sys
from collections.abc import Mapping, Sequence
from importlib.util import decode_source
from pathlib import Path
from symtable import symtable
from typing import NamedTuple
from warnings import catch_warnings

from ...files import read_capped
from .notebooks import MAX_BYTES, read_notebook
from .origins import PACKAGE, Origin, bot_bindings, imported, trials
from .pruning import is_bot_like, needed

_MAX_PARSED = 1_000_000
_DEFINES_BOT = re.compile(r"^(def +bot\b|bot *=)", re.MULTILINE)
_FILE_NAME = re.compile(r"(\./)?\w[\w ./-]{0,99}")


class Script(NamedTuple):
    path: Path
    origin: Origin
    imports: frozenset[str] = frozenset()  # Dotted, and only those that may be a student's.
    mentions: frozenset[str] = frozenset()  # Its texts that could be the names of files.
    level: int = 0  # How many packages up its relative imports go.
    looks_like_bot: bool = False
    cells: Mapping[str, str] | None = None  # By label, what is to run, if not the whole file.
    written: Mapping[str, str] = {}  # The files that a notebook writes.

    @property
    def modules(self) -> set[str]:
        """The files and folders beside it that it may import."""
        return {path.partition(".")[0] for path in self.imports} - {self.path.stem}


def is_notebook(path: Path) -> bool:
    return ".ipynb" in path.name.lower()


def is_python(path: Path) -> bool:
    return path.suffix.lower() in (".py", ".pyw")


def script_of(path: Path) -> Script | None:
    """None unless it is Python, a notebook, or a bot that was saved as text."""
    with catch_warnings(action="ignore"):
        if is_python(path):
            return _file(path)
        if is_notebook(path):
            return _notebook(path)
        if path.suffix.lower() in ("", ".txt") and path.stat().st_size <= _MAX_PARSED:
            script = _file(path)
            return script if script.looks_like_bot and script.origin else None
    return None


def _file(path: Path) -> Script:
    data = read_capped(path, MAX_BYTES) if path.stat().st_size <= MAX_BYTES else b"def bot"
    if (statements := _parsed(data)) is None:
        # Loading it will say what is wrong. UTF-16 has a zero beside each letter.
        text = data.replace(b"\0", b"").decode("ascii", "ignore")
        return Script(path, Origin.OWN if _DEFINES_BOT.search(text) else Origin.NONE)
    script = _outline(path, statements)
    if trials(bot_bindings(statements)):
        text = _only(needed(statements), statements, decode_source(data))
        return script._replace(cells={str(path): text})
    return script


def _notebook(path: Path) -> Script:
    texts, written = read_notebook(path)
    labels = {number: f"{path.name}, cell {number}" for number in texts}
    parsed = {number: _parsed(text) for number, text in texts.items()}
    last = max((n for n, text in texts.items() if _DEFINES_BOT.search(text)), default=None)
    if last and parsed[last] is None:
        # An earlier draft must not stand in for it.
        return Script(path, Origin.OWN, cells={labels[last]: texts[last]})
    # A cell that writes a helper runs when that is imported.
    helpers = {text.strip() for text in written.values() if not _DEFINES_BOT.search(text)}
    bodies = {n: body for n, body in parsed.items() if body and texts[n].strip() not in helpers}
    statements = [statement for body in bodies.values() for statement in body]
    kept = needed(statements)
    cells = {labels[n]: _only(kept, body, texts[n]) for n, body in bodies.items() if kept & {*body}}
    script = _outline(path, [statement for statement in statements if statement in kept])
    return script._replace(cells=cells, written=written)


def _parsed(source: str | bytes) -> list[ast.stmt] | None:
    if len(source) > _MAX_PARSED:
        return None
    try:
        tree = ast.parse(source)
        # This raises here whatever a closer look at the tree would.
        symtable(ast.unparse(tree), "", "exec")
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return None
    return tree.body


def _outline(path: Path, statements: Sequence[ast.stmt]) -> Script:
    nodes = [node for statement in statements for node in ast.walk(statement)]
    imports = [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]
    paths = {dotted for node in imports for _, dotted in imported(node)}
    texts = {n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)}
    foreign = {PACKAGE, *sys.stdlib_module_names}
    return Script(
        path,
        max(bot_bindings(statements).values(), default=Origin.NONE),
        frozenset(dotted for dotted in paths if dotted.partition(".")[0] not in foreign),
        frozenset(text for text in texts if _FILE_NAME.fullmatch(text) and ".." not in text),
        max((node.level for node in imports if isinstance(node, ast.ImportFrom)), default=0),
        any(map(is_bot_like, nodes)),
    )


def _only(kept: set[ast.stmt], statements: Sequence[ast.stmt], text: str) -> str:
    """The text with the other statements blanked, so that a traceback's line numbers hold."""
    shown: set[int] = set()
    for statement in kept.intersection(statements):
        first = min(node.lineno for node in [statement, *getattr(statement, "decorator_list", ())])
        shown.update(range(first, (statement.end_lineno or first) + 1))
    return "\n".join(line * (number in shown) for number, line in enumerate(text.split("\n"), 1))
