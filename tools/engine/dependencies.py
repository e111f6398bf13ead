"""Finds the files whose edits can change the module, by following names through the sources."""

import ast
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import TypeVar

Item = TypeVar("Item")
# A file, and a name at its top level.
Name = tuple[Path, str]

# In the place of a name: all that a file defines, and what it does when it is imported.
_EVERYTHING, _ON_IMPORT = "*", ""


def reached(starts: Iterable[Item], following: Callable[[Item], Iterable[Item]]) -> set[Item]:
    found, left = set(), list(starts)
    while left:
        if (each := left.pop()) not in found:
            found.add(each)
            left += following(each)
    return found


def files_behind(starts: Iterable[Path], root: Path) -> list[str]:
    """These files, and those under `root` that define or pass on anything that they use."""
    names = reached([(path, _EVERYTHING) for path in starts], lambda name: _used_by(name, root))
    return sorted({path.relative_to(root).as_posix() for path, _ in names})


def _used_by(used: Name, root: Path) -> Iterator[Name]:
    path, name = used
    yield path, _ON_IMPORT
    for node in _parsed(path.read_bytes()).body:
        if isinstance(node, ast.Import | ast.ImportFrom):
            for alias in node.names:
                if name == (alias.asname or alias.name.partition(".")[0]):
                    yield from _imported(node, alias.name, path, root)
        elif name in (_EVERYTHING, getattr(node, "name", _ON_IMPORT)):
            yield from ((path, each) for each in _names_in(node))


def _imported(node: ast.Import | ast.ImportFrom, name: str, path: Path, root: Path) -> list[Name]:
    """A module counts as a whole. One from outside `root` gives nothing."""
    source = root
    if isinstance(node, ast.ImportFrom):
        source = path.parents[node.level - 1] if node.level else root
        source = source.joinpath(*(node.module or "").split("."))
    modules = [(file, _EVERYTHING) for file in _files_of(source.joinpath(*name.split(".")))]
    return modules or [(file, name) for file in _files_of(source)]


def _files_of(module: Path) -> list[Path]:
    return [file for file in (module.with_suffix(".py"), module / "__init__.py") if file.is_file()]


def _names_in(node: ast.AST) -> Iterator[str]:
    """Without those of annotations, which are not compiled."""
    if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
        yield node.id
    annotations = getattr(node, "annotation", None), getattr(node, "returns", None)
    for child in ast.iter_child_nodes(node):
        if child not in annotations:
            yield from _names_in(child)


@cache
def _parsed(source: bytes) -> ast.Module:
    return ast.parse(source)
