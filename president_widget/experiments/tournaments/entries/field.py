"""Who takes part: from what the caller gave to a list of named entries."""

from __future__ import annotations

import inspect
import os
import shutil
import sys
from base64 import b64encode
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.machinery import PathFinder
from pathlib import Path
from reprlib import repr as brief
from typing import Any, NamedTuple, TypeAlias
from unicodedata import normalize
from warnings import warn
from zlib import crc32

from .... import checks
from ....bots.roster import BOTS
from ....engine.records.files import as_path, is_folder, read_capped
from ....engine.view import Bot
from ....errors import PresidentError, RecordError
from ....words import name_of
from ...extras import need
from .folders import MAX_READ, submissions

EntryLike: TypeAlias = Bot | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

MAX_ENTRIES = 500
FILLER = "lowest"
# Set in the environment of every entry's process.
INSIDE = "PRESIDENT_WIDGET_ENTRY"
_ENTRY = (
    'a function, a .py file, a command such as ["node", "bot.js"], '
    f"or a built-in bot ({', '.join(BOTS)})"
)


class Entry(NamedTuple):
    """It has one of `built_in`, `python` and `command`."""

    name: str
    built_in: str = ""
    python: Mapping[str, Any] | None = None  # What `runner` is to load.
    command: tuple[str, ...] = ()
    folder: str | None = None  # Where its process works.
    is_ranked: bool = True

    @property
    def file(self) -> Path | None:
        return Path(self.python["file"]) if self.python and "file" in self.python else None

    @property
    def checksum(self) -> int:
        """Of its file, or 0."""
        with suppress(RecordError):
            return crc32(read_capped(self.file, MAX_READ)) if self.file else 0
        return 0


def field_of(entries: object, yardsticks: object, seats: int) -> list[Entry]:
    """The entries, the yardsticks, and enough unranked built-in bots for one table."""
    field = entries_in(entries)
    for bot in yardsticks if isinstance(yardsticks, list | tuple) else [yardsticks]:
        built_in = _built_in(bot)
        if not built_in:
            checks.refuse("A yardstick", f"a built-in bot ({', '.join(BOTS)})", bot)
        is_taken = any(entry.name == built_in for entry in field)
        field.append(Entry(f"{built_in} (built-in)" if is_taken else built_in, built_in))
    if not 1 <= len(field) <= MAX_ENTRIES:
        raise PresidentError(f"A tournament has 1 to {MAX_ENTRIES} entries, not {len(field):,}.")
    field += [Entry(f"{FILLER} (filler)", FILLER, is_ranked=False)] * (seats - len(field))
    return _told_apart(field)


def _entry_of(thing: object, name: str | None = None) -> Entry:
    if built_in := _built_in(thing):
        return Entry(name or built_in, built_in)
    if callable(thing):
        name = name or _tidy(name_of(thing))
        return Entry(name, python=_packed(thing, name), folder=str(Path.cwd()))
    if isinstance(thing, str | os.PathLike):
        path = as_path(thing)
        if is_folder(path):
            found = submissions(path)
            if len(found) > 1:
                raise PresidentError(
                    f"{thing} holds {len(found):,} entries, so it cannot have one name."
                )
            return _file(name or _tidy(path.name), found[0][1])
        if not os.path.isfile(path) or path.suffix.lower() != ".py":  # noqa: PTH113
            raise PresidentError(
                f"There is no folder or Python file {thing}. An entry is {_ENTRY}."
            )
        return _file(name or _tidy(path.stem), path)
    if not isinstance(thing, list | tuple) or not thing:
        checks.refuse("An entry", _ENTRY, thing)
    if not all(isinstance(word, str | os.PathLike) for word in thing):
        checks.refuse("A command", "a list of texts", thing)
    program, *rest = map(os.fspath, thing)
    name = name or _tidy(Path([program, *rest][-1]).stem)
    return Entry(name, command=(shutil.which(program) or program, *rest), folder=str(Path.cwd()))


def entries_in(entries: object) -> list[Entry]:
    if isinstance(entries, Mapping):
        names = checks.names(list(entries), len(entries))
        return list(map(_entry_of, entries.values(), names))
    if not isinstance(entries, Sequence) or isinstance(entries, str | bytes):
        return entries_in([entries])
    field = []
    for thing in entries:
        if isinstance(thing, str | os.PathLike) and is_folder(thing):
            field += [_file(_tidy(name), path) for name, path in submissions(as_path(thing))]
        elif isinstance(thing, Mapping):
            field += entries_in(thing)
        else:
            field.append(_entry_of(thing))
    return field


def _file(name: str, path: Path) -> Entry:
    return Entry(name, python={"file": str(path)}, folder=str(path.parent))


def _built_in(thing: object) -> str:
    if isinstance(thing, str):
        return thing.strip().lower() if thing.strip().lower() in BOTS else ""
    name = name_of(thing)
    return name if isinstance(name, str) and name in BOTS and BOTS[name] is thing else ""


def _tidy(name: str) -> str:
    """A file's name as an entry's. macOS stores accents apart from their letters."""
    text = " ".join(checks.sendable(normalize("NFC", str(name))).split())
    return text[: checks.MAX_NAME].strip() or "unnamed"


def _told_apart(field: list[Entry]) -> list[Entry]:
    """The second of a name gets a number."""
    given, named = {entry.name for entry in field}, dict[str, Entry]()
    for entry in field:
        name, number = entry.name, 1
        while name in named or (number > 1 and name in given):
            number += 1
            name = f"{entry.name[: checks.MAX_NAME - 4]} {number}"
        if name != entry.name and entry.file:
            warn(f"Two entries are called {entry.name}. {name} is {entry.file}.", stacklevel=2)
        named[name] = entry._replace(name=name)
    return list(named.values())


def _packed(bot: Bot, name: str) -> dict[str, Any]:
    """A function with all that it uses, and its lines for tracebacks."""
    need("cloudpickle", "A function as an entry")
    import cloudpickle

    module = inspect.getmodule(bot)
    top = module.__name__.partition(".")[0] if module else ""
    is_findable = not top or top == "president_widget" or top in sys.stdlib_module_names
    registered = cloudpickle.list_registry_pickle_by_value()
    by_value = not (is_findable or top in registered or PathFinder.find_spec(top))
    try:
        if by_value:
            cloudpickle.register_pickle_by_value(module)
        pickled = cloudpickle.dumps(bot)
    except Exception as error:
        raise PresidentError(
            f"The entry {brief(name)} cannot be sent to a process of its own: {error}. "
            "Make what it holds or uses picklable, or put it in a .py file."
        ) from error
    finally:
        if by_value:
            cloudpickle.unregister_pickle_by_value(module)
    path = [str(Path(folder).resolve()) for folder in sys.path]
    return {"pickle": b64encode(pickled).decode(), "path": path, "lines": _lines_of(bot)}


def _lines_of(bot: Any) -> dict[str, list[str]]:
    """Its own alone: the rest of a notebook's cell may hold the seed."""
    try:
        lines, first = inspect.getsourcelines(bot.__code__)
    except (AttributeError, OSError, TypeError):
        return {}
    is_lambda = bot.__code__.co_name == "<lambda>"
    return {} if is_lambda else {bot.__code__.co_filename: ["\n"] * (first - 1) + lines}
