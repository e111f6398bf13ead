"""Import a package's public names on first use, so that a program loads only what it needs."""

import ast
import sys
from collections.abc import Callable
from importlib import import_module
from inspect import getsource


def lazy_names(package: str) -> tuple[list[str], Callable[[str], object], Callable[[], object]]:
    """A package's `__all__`, `__getattr__` and `__dir__`, from its `if TYPE_CHECKING:` imports.

    So each name is listed once, in the form that editors and type checkers read.
    """
    module = sys.modules[package]
    block = next(node for node in ast.parse(getsource(module)).body if isinstance(node, ast.If))
    homes = {
        name.name: statement.module
        for statement in block.body
        if isinstance(statement, ast.ImportFrom)
        for name in statement.names
    }

    def load(name: str) -> object:
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        home = import_module(f".{homes[name] or name}", package)
        setattr(module, name, getattr(home, name) if homes[name] else home)
        return getattr(module, name)

    return sorted(homes), load, lambda: [*homes, *vars(module).keys() & {"__version__"}]
