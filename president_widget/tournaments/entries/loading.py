"""In an entry's process: loading its bot, and seeding the generators that it may use."""

import linecache
import os
import pickle
import random
import sys
from base64 import b64decode
from collections.abc import Mapping, Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import spec_from_file_location
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ...game.view import Bot
from .mistakes import no_bot

if TYPE_CHECKING:
    from importlib.abc import Loader
else:
    # That module is slow to import, and nothing of it is needed.
    Loader = object


def load(source: Mapping[str, Any]) -> Bot:
    os.chdir(source["folder"])
    # Last, so that a classmate's random.py does not stand in for the library's.
    sys.path += [folder for folder in source["path"] if folder not in sys.path]
    if "file" not in source:
        for file, lines in source["lines"].items():
            if not Path(file).is_file():
                linecache.cache[file] = 0, None, lines, file
        function: Bot = pickle.loads(b64decode(source["pickle"]))
        return function
    path = Path(source["file"])
    sys.argv, sys.dont_write_bytecode = [path.name], True
    importer = _Importer(source)
    sys.meta_path.insert(0, importer)
    names = vars(import_module(importer.name))
    bot: Bot | None = names.get("bot")
    if not callable(bot):
        raise no_bot(path, names)
    return bot


class _Hook(Loader):
    """It both finds and loads modules."""

    def create_module(self, spec: ModuleSpec) -> None:
        """Python makes the usual one."""


class _Importer(_Hook):
    """Imports the entered file within its packages, whatever they and it are called.

    Its helpers come before any installed package of the same name, as when the student runs it.
    """

    def __init__(self, source: Mapping[str, Any]) -> None:
        file, packages = Path(source["file"]), list(map(Path, source["packages"]))
        self._file, self._cells, self._places = file, source["cells"], dict[str, Path]()
        self._helpers, self._folders = source["modules"], source["path"]
        self.name = ""
        for path in packages if file.stem == "__init__" and packages else [*packages, file]:
            part = path.name if path.is_dir() else path.stem
            is_taken = not self.name and (part in sys.modules or part in sys.stdlib_module_names)
            part = part if part.isidentifier() and not is_taken else "entry"
            self.name = f"{self.name}.{part}".lstrip(".")
            self._places[self.name] = path

    def find_spec(self, name: str, *_: object, **__: object) -> ModuleSpec | None:
        if not (path := self._places.get(name)):
            return PathFinder.find_spec(name, self._folders) if name in self._helpers else None
        folders = [str(path)] if path.is_dir() else None
        file = path / "__init__.py" if folders else path
        return spec_from_file_location(name, file, loader=self, submodule_search_locations=folders)

    def exec_module(self, module: ModuleType) -> None:
        file = Path(module.__file__ or "")
        if file == self._file and self._cells is not None:
            for label, text in self._cells.items():
                linecache.cache[label] = 0, None, text.splitlines(keepends=True), label
                exec(compile(text, label, "exec"), vars(module))
        elif file.exists() or file == self._file:
            exec(compile(file.read_bytes(), file, "exec"), vars(module))


class Seeder(_Hook):
    """Most students take their chance from `random` or numpy, and not from `view.rng`.

    numpy is seeded as soon as it is imported too, which may be in the middle of a move.
    """

    def __init__(self) -> None:
        sys.meta_path.insert(0, self)
        self.seed(0)

    def seed(self, chance: int) -> None:
        self._chance = chance % 2**32
        random.seed(chance)
        if module := sys.modules.get("numpy.random"):
            module.seed(self._chance)

    def find_spec(self, name: str, path: Sequence[str] | None, *_: object) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name == "numpy.random" else None
        if spec and spec.loader:
            self._loader, spec.loader = spec.loader, self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        self._loader.exec_module(module)
        module.seed(self._chance)
