"""Which files of a folder are entries. They are read here, and never run."""

import ast
import re
import sys
from pathlib import Path
from typing import NamedTuple
from warnings import catch_warnings, warn

from ....engine.records.files import read_capped
from ....errors import PresidentError

MAX_READ, _MAX_DEPTH = 1_000_000, 4
# What students hand in when they mean to hand in a Python file.
_MISTAKEN = re.compile(r"\.(ipynb|zip|py\.\w+)$", re.IGNORECASE)


class _Outline(NamedTuple):
    has_bot: bool
    imports: frozenset[str] = frozenset()


def submissions(folder: Path) -> list[tuple[str, Path]]:
    """A name and a file for each Python file, and for each subfolder that has one.

    A file or subfolder without a `bot` is left out if a file imports it. Otherwise it is an entry,
    which will fail to load, so that no student is passed over in silence.
    """
    paths = _listed(folder)
    outlines = {path: _outline(path) for path in paths if _is_python(path)}
    imported = {name for outline in outlines.values() for name in outline.imports}
    found = []
    for path in paths:
        name, file = (path.stem, path) if path in outlines else (path.name, _main_file(path))
        if file is None:
            if path.is_dir():
                if _listed(path) and name not in imported:
                    warn(f"{path.name} has no .py file, so it is not entered.", stacklevel=2)
            elif _MISTAKEN.search(path.name):
                warn(f"{path.name} is not a .py file, so it is not entered.", stacklevel=2)
        elif name not in imported or (outlines.get(file) or _outline(file)).has_bot:
            found.append((name, file))
    if not found:
        raise PresidentError(f"There is no .py file in {folder} or its subfolders.")
    return found


def _listed(folder: Path) -> list[Path]:
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith((".", "__"))]
    except OSError as error:
        raise PresidentError(f"Cannot read {folder}: {error.strerror}.") from error
    return sorted(paths, key=lambda path: (path.name.casefold(), path.name))


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and path.is_file()


def _main_file(folder: Path) -> Path | None:
    """bot.py, or else a file with a `bot` that no other imports, or else the nearest."""
    outlines = {file: _outline(file) for file in _python_files(folder, _MAX_DEPTH)}
    imported = {name for outline in outlines.values() for name in outline.imports}

    def fitness(file: Path) -> tuple[int, ...]:
        is_named, is_helper = file.name.lower() == "bot.py", file.stem in imported
        return is_named, outlines[file].has_bot, not is_helper, -len(file.parts)

    best = max(outlines, key=fitness, default=None)
    if best and outlines[best].has_bot and sum(fitness(f) == fitness(best) for f in outlines) > 1:
        chosen = best.relative_to(folder).as_posix()
        message = f"{folder.name} has several bots, and {chosen} is entered. Name one bot.py."
        warn(message, stacklevel=2)
    return best


def _python_files(folder: Path, depth: int) -> list[Path]:
    """Those in it or, if there is none, those below, as an unzipped upload has them."""
    paths = _listed(folder) if depth and folder.is_dir() else []
    files = list(filter(_is_python, paths))
    return files or [file for path in paths for file in _python_files(path, depth - 1)]


def _outline(path: Path) -> _Outline:
    try:
        with catch_warnings(action="ignore"):
            tree = ast.parse(read_capped(path, MAX_READ))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        # It may be somebody's entry, so it must not be taken for a helper.
        return _Outline(has_bot=True)
    imports, bound = set(), set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            imports |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            imports.add(node.module or "")
            bound |= {alias.asname or alias.name for alias in node.names}
        elif isinstance(node, ast.FunctionDef):
            bound.add(node.name)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            bound.add(node.id)
    modules = {name.partition(".")[0] for name in imports} - sys.stdlib_module_names
    return _Outline("bot" in bound, frozenset(modules - {path.stem}))
