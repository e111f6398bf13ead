"""Pickle a function for an entry's process, with a checksum that shows if it has changed."""

import inspect
import sys
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.machinery import PathFinder
from io import BytesIO
from pathlib import Path
from reprlib import repr as brief
from types import CodeType, ModuleType
from typing import Any
from zlib import crc32

from ...errors import PresidentError
from ...experiments.extras import need
from ...game.view import Bot
from ..handins.choosing import MAIN
from ..handins.files import checksum

# What Python adds to a class by itself.
_SLOTS = {"__dict__", "__weakref__", "__firstlineno__", "__slotnames__", "_abc_impl"}


def packed(bot: Bot, name: str) -> tuple[dict[str, Any], dict[str, int]]:
    """A function with all that it uses and its lines for tracebacks, and the checksums of that."""
    need("cloudpickle", "A function as an entry")
    import cloudpickle

    module = inspect.getmodule(bot)
    try:
        with _sending(module):
            pickled, files = cloudpickle.dumps(bot), {MAIN: _content(bot)}
    except Exception as error:
        raise PresidentError(
            f"The entry {brief(name)} cannot be sent to a process of its own: {error}. "
            "Make what it holds or uses picklable, or put it in a .py file."
        ) from error
    if module and _is_findable(module) and (file := getattr(module, "__file__", None)):
        files[Path(file).name] = checksum(Path(file))
    source = {
        "pickle": b64encode(pickled).decode(),
        "path": [str(Path(folder).resolve()) for folder in sys.path],
        "lines": _lines_of(bot),
        "folder": str(Path.cwd()),
    }
    return source, files


def _is_findable(module: ModuleType) -> bool:
    top = module.__name__.partition(".")[0]
    is_known = top == "president_widget" or top in sys.stdlib_module_names
    return top != "__main__" and (is_known or bool(PathFinder.find_spec(top)))


@contextmanager
def _sending(module: ModuleType | None) -> Iterator[None]:
    """What another process could not import is pickled whole."""
    import cloudpickle

    registered = cloudpickle.list_registry_pickle_by_value()
    if not module or _is_findable(module) or module.__name__.partition(".")[0] in registered:
        yield
        return
    cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        cloudpickle.unregister_pickle_by_value(module)


def _content(bot: Bot) -> int:
    """A checksum that holds when the cell that defines the bot is run again, or in a new kernel."""
    import cloudpickle

    class Placeless(cloudpickle.Pickler):  # type: ignore[misc]
        def reducer_override(self, thing: object) -> object:
            if isinstance(thing, CodeType):
                return str, (_instructions(thing),)
            if isinstance(thing, type) and thing.__module__ == "__main__":
                return list, (), None, iter([v for k, v in vars(thing).items() if k not in _SLOTS])
            return super().reducer_override(thing)

    Placeless(stream := BytesIO()).dump(bot)
    return crc32(stream.getvalue())


def _instructions(value: object) -> str:
    if isinstance(value, CodeType):
        return repr((value.co_code, value.co_names, [*map(_instructions, value.co_consts)]))
    return repr(sorted(map(repr, value)) if isinstance(value, frozenset) else value)


def _lines_of(bot: Any) -> dict[str, list[str]]:
    """Its own alone: the rest of a notebook's cell may hold the seed."""
    try:
        lines, first = inspect.getsourcelines(bot.__code__)
    except (AttributeError, OSError, TypeError):
        return {}
    is_lambda = bot.__code__.co_name == "<lambda>"
    return {} if is_lambda else {bot.__code__.co_filename: ["\n"] * (first - 1) + lines}
