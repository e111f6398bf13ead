"""Keep the statements that a bot needs, and drop those that only try it out."""

import ast
from collections.abc import Iterator, Sequence
from symtable import SymbolTable, symtable

from .origins import DEFINITIONS, bot_bindings, imported, on_import, root_of, trials

_CALLED_LATER = (*DEFINITIONS, ast.Lambda)
# Of the standard library's functions, these change their first argument.
_CHANGERS = {"shuffle", "setattr", "heapify", "heappush"}


def needed(statements: Sequence[ast.stmt]) -> set[ast.stmt]:
    """Those that bind or change `bot`, those that bind or change what they use, and so on."""
    found = bot_bindings(statements)
    left_out = trials(found)
    if len(left_out) == len(found):
        # There is no bot. The fault will name the functions that there are.
        return {each for each in statements if isinstance(each, ast.FunctionDef)}
    program = _Program([each for each in statements if each not in left_out])
    kept: set[ast.stmt] = set()
    # Each name, and the statement before which it matters. Imports need sys.path and any star.
    wanted = [(name, len(statements)) for name in ("bot", "sys", "*")]
    while wanted:
        name, end = wanted.pop()
        for index, statement in enumerate(program.statements[:end]):
            if statement not in kept and name in program.effects[index]:
                kept.add(statement)
                is_deferred = any(isinstance(n, _CALLED_LATER) for n in ast.walk(statement))
                before = len(statements) if is_deferred else index
                wanted += [(used, before) for used in program.reads[statement]]
    return kept


class _Program:
    def __init__(self, statements: Sequence[ast.stmt]) -> None:
        self.statements = statements
        self.reads = {statement: _reads(statement) for statement in statements}
        self._defined = {each.name: each for each in statements if isinstance(each, DEFINITIONS)}
        imports = [each for each in statements if isinstance(each, ast.Import | ast.ImportFrom)]
        self._modules = {name for each in imports for name, _ in imported(each)} - {"sys"}
        self.effects = list(map(self._effects, statements))

    def _effects(self, statement: ast.stmt) -> set[str]:
        """The names that it binds, or whose values it changes, also through a function."""
        nodes = list(on_import(statement))
        names = {*_bound(nodes), *self._changed(nodes)}
        if not isinstance(statement, DEFINITIONS):
            for callee in self._callees(statement):
                inside = list(ast.walk(callee))
                names |= self._changed(inside) & self.reads[callee]
                names |= {name for n in inside if isinstance(n, ast.Global) for name in n.names}
        return names

    def _callees(self, statement: ast.stmt) -> set[ast.stmt]:
        """Without the bots: what a trial leaves in their caches is not worth the trial."""
        found: set[ast.stmt] = set()
        names = set(self.reads[statement])
        while names:
            callee = self._defined.get(names.pop())
            if callee and callee not in found and not is_bot_like(callee):
                found.add(callee)
                names |= self.reads[callee]
        return found

    def _changed(self, nodes: Sequence[ast.AST]) -> set[str]:
        names = set()
        for node in nodes:
            if isinstance(node, ast.Attribute | ast.Subscript) and type(node.ctx) is not ast.Load:
                names.add(root_of(node))
            elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
                if isinstance(call.func, ast.Attribute):
                    names |= {_receiver(call)} - self._modules
                if self._changes_arguments(call.func):
                    names |= set(map(root_of, call.args))
        return names

    def _changes_arguments(self, function: ast.expr) -> bool:
        own = self._defined.get(ast.unparse(function))
        if not isinstance(own, ast.FunctionDef):
            return ast.unparse(function).rpartition(".")[2] in _CHANGERS
        parameters = {argument.arg for argument in own.args.args}
        return any(
            (isinstance(node, ast.Expr) and _receiver(node.value) in parameters)
            or (type(getattr(node, "ctx", None)) is ast.Store and root_of(node) in parameters)
            for node in ast.walk(own)
        )


def is_bot_like(node: ast.AST) -> bool:
    if not isinstance(node, ast.FunctionDef):
        return False
    return node.name == "bot" or [argument.arg for argument in node.args.args] == ["view"]


def _receiver(node: ast.expr) -> str:
    """The `a` of `a.b()`, and of `a.setdefault(1, []).append(2)`."""
    while isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute):
        node = node.func.value
    return root_of(node)


def _bound(nodes: Sequence[ast.AST]) -> Iterator[str]:
    for node in nodes:
        if isinstance(node, DEFINITIONS):
            yield node.name
        elif isinstance(node, ast.Import | ast.ImportFrom):
            yield from (name for name, _ in imported(node))
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id


def _reads(statement: ast.stmt) -> set[str]:
    """The global names that it uses, apart from the variables of its own loops."""
    loops = [node.target for node in on_import(statement) if isinstance(node, ast.For)]
    own = {name for target in loops for name in _bound(list(ast.walk(target)))}
    return set(_globals(symtable(ast.unparse(statement), "", "exec"))) - own


def _globals(table: SymbolTable) -> Iterator[str]:
    yield from (s.get_name() for s in table.get_symbols() if s.is_global() and s.is_referenced())
    for inner in table.get_children():
        yield from _globals(inner)
