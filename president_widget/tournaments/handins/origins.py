"""Find the statements that define `bot`, and whether it is the student's own or imported."""

import ast
from collections.abc import Iterator, Sequence
from enum import IntEnum

PACKAGE = "president_widget"
DEFINITIONS = ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
_SCOPES = (*DEFINITIONS, ast.Lambda, ast.comprehension)


class Origin(IntEnum):
    NONE = 0  # Such as a loop's variable.
    BUILT_IN = 1  # Such as bot = bots.hard
    BORROWED = 2  # From another file.
    OWN = 3


def bot_bindings(statements: Sequence[ast.stmt]) -> dict[ast.stmt, Origin]:
    """For each statement that binds `bot` when the file is imported."""
    known: dict[str, Origin] = {}
    found: dict[ast.stmt, Origin] = {}
    for statement in statements:
        for name, origin in _bindings(statement, known):
            known[name] = origin
            if name == "bot":
                found[statement] = max(origin, found.get(statement, origin))
    return found


def trials(found: dict[ast.stmt, Origin]) -> set[ast.stmt]:
    """Those of the `bot_bindings` that would put another bot in the place of the student's."""
    least = Origin.BORROWED if max(found.values(), default=0) > Origin.BUILT_IN else Origin.BUILT_IN
    return {statement for statement, origin in found.items() if origin < least}


def on_import(node: ast.AST) -> Iterator[ast.AST]:
    """It and the nodes within it, but for inner scopes and what only a script would run."""
    yield node
    if isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
        inner: Sequence[ast.AST] = node.orelse
    else:
        inner = [] if isinstance(node, _SCOPES) else list(ast.iter_child_nodes(node))
    for child in inner:
        yield from on_import(child)


def root_of(node: ast.AST) -> str:
    """The name that `a`, `a.b` or `a[0].b` begins with. Anything else has none."""
    while isinstance(node, ast.Attribute | ast.Subscript):
        node = node.value
    return node.id if isinstance(node, ast.Name) else ""


def imported(node: ast.Import | ast.ImportFrom) -> Iterator[tuple[str, str]]:
    """Each name that an import binds, and its dotted path."""
    for alias in node.names:
        if isinstance(node, ast.Import):
            yield alias.asname or alias.name.partition(".")[0], alias.name
        else:
            yield alias.asname or alias.name, f"{node.module or ''}.{alias.name}".lstrip(".")


def _bindings(statement: ast.stmt, known: dict[str, Origin]) -> Iterator[tuple[str, Origin]]:
    nodes = list(on_import(statement))
    loops = [node for node in nodes if isinstance(node, ast.For | ast.While)]
    looped = {inner for loop in loops for inner in on_import(loop)}
    for node in nodes:
        if isinstance(node, DEFINITIONS):
            yield node.name, Origin.OWN
        elif isinstance(node, ast.Import | ast.ImportFrom):
            for name, path in imported(node):
                yield (
                    name,
                    Origin.BUILT_IN if path.split(".")[0] == PACKAGE else Origin.BORROWED,
                )
        elif node in looped:
            if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
                yield node.id, Origin.NONE
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                for name, value in _paired(target, node.value):
                    yield name, known.get(root_of(value), Origin.OWN)


def _paired(target: ast.expr, value: ast.expr) -> Iterator[tuple[str, ast.expr]]:
    if isinstance(target, ast.Name):
        yield target.id, value
    elif isinstance(target, ast.Tuple | ast.List):
        values = value.elts if isinstance(value, ast.Tuple) else [value] * len(target.elts)
        for pair in zip(target.elts, values, strict=False):
            yield from _paired(*pair)
