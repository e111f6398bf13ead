"""Choose which file of a hand-in is the bot. A hand-in is a file, a folder or an archive."""

import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from os.path import exists
from pathlib import Path
from typing import Any, NamedTuple

from ... import words
from ...errors import RecordError
from ...files import explaining
from .archives import Scratch, is_archive, place_in
from .files import checksum, files_in
from .origins import Origin
from .scripts import Script, is_notebook, is_python, script_of

# The key of the entered file among the `files`, whatever it is called.
MAIN = ""
_MAX_NESTING = 3
_ASIDE = re.compile(r"(tests?|try|trials?|old|backup|examples?|demo|setup)(\b|_|\d)", re.IGNORECASE)
_HANDED_OUT = re.compile("starter|template|baseline", re.IGNORECASE)
_ACCEPTED = "Hand in a .py file or a notebook, alone or in a folder or a zip file."


class ChosenFile(NamedTuple):
    script: Script
    file: str  # Its path, from the hand-in's own name on.
    source: dict[str, Any]  # What the entry's process is to load.
    files: dict[str, int]  # The checksums of all that it may use.
    rivals: Sequence[str] = ()  # The other files that may be a bot.
    is_doubtful: bool = False  # Whether one of those may well be the one that was meant.
    equals: int = 1  # How many files there was no telling apart at all.

    @property
    def note(self) -> str:
        notes = []
        if self.script.origin is Origin.BUILT_IN:
            notes.append("Its bot is a built-in one.")
        if self.script.cells is not None and not is_notebook(self.script.path):
            notes.append("Its trial code reuses the name bot, so only what its own bot needs ran.")
        if self.rivals:
            notes.append(f"It was preferred to {words.listed(self.rivals[:3])}.")
        return " ".join(notes)


def choose(item: Path, scratch: Scratch, nesting: int = 0) -> ChosenFile:
    """Raises a `RecordError` with the reason if there is nothing to enter."""
    with explaining("It cannot be read: "):
        if item.is_dir():
            return _in_folder(item, item.name, scratch, nesting)
        if is_archive(item):
            if nesting == _MAX_NESTING:
                raise RecordError("It is inside too many other archives.")
            return _in_folder(scratch.unpack(item), item.name, scratch, nesting + 1)
        if not (item.is_file() and (script := script_of(item))):
            raise RecordError(_why_not(item))
        used = _used_by(script)
        # A classmate's torch.py, which has a bot, must not stand in for the library.
        helpers = [file for file, other in used.items() if other and not other.origin]
        source = _source(script, item.parent, helpers, scratch)
        return ChosenFile(script, item.name, source, _checksums(item.parent, item, list(used)))


def _why_not(file: Path) -> str:
    if file.suffix.lower() in (".rar", ".7z", ".gz"):
        return f"A {file.suffix.lower()} file cannot be unpacked here. Unpack it, or ask for a zip."
    return f"It is not Python, saved as UTF-8, that defines bot(view). {_ACCEPTED}"


def _in_folder(root: Path, name: str, scratch: Scratch, nesting: int) -> ChosenFile:
    def shown(file: Path) -> str:
        return file.relative_to(root).as_posix()

    files, scripts, refusals = files_in(root), list[Script](), list[str]()
    for file in files:
        try:
            scripts += filter(None, [script_of(file)])
        except RecordError as refusal:
            refusals.append(f"{shown(file)}: {refusal}")
    if not any(script.origin > Origin.BUILT_IN for script in scripts):
        for archive in filter(is_archive, files):
            try:
                inner = choose(archive, scratch, nesting)
            except RecordError as refusal:
                refusals.append(f"{shown(archive)}: {refusal}")
                continue
            if inner.script.origin or not scripts:
                return inner._replace(file=Path(name, shown(archive.parent), inner.file).as_posix())
    if not scripts:
        refusals += [f"{shown(file)}: {_why_not(file)}" for file in files]
        raise RecordError(" ".join(refusals[:1]) or "It is empty.")
    return _best(scripts, files, root, name, scratch)


def _best(
    scripts: Sequence[Script], files: Sequence[Path], root: Path, name: str, scratch: Scratch
) -> ChosenFile:
    authors = [script for script in scripts if script.origin is Origin.OWN]
    fitness = {script.path: _fitness(script, root, authors) for script in scripts}
    best = max(scripts, key=lambda script: fitness[script.path])
    own = fitness[best.path]
    rivals = {
        path.relative_to(root).as_posix(): other
        for path, other in fitness.items()
        if other.is_attempt
        and other.origin is not Origin.BORROWED
        and (path.name != best.path.name or checksum(path) != checksum(best.path))
    }
    equals = 1 + [*rivals.values()].count(own)
    is_close = not own.is_named and any(r.is_main == own.is_main for r in rivals.values())
    helpers = [script for script in scripts if _is_imported(script.path, [best])]
    mentions = best.mentions.union(*(helper.mentions for helper in helpers))
    return ChosenFile(
        best,
        f"{name}/{best.path.relative_to(root).as_posix()}",
        _source(best._replace(mentions=mentions), root, list(fitness), scratch),
        _checksums(root, best.path, files),
        list(rivals),
        is_close or equals > 1,
        equals,
    )


class _Fitness(NamedTuple):
    """How likely a file is the bot that the student meant. Each field outweighs the next."""

    is_attempt: bool  # Even a failed one must not lose to an example that works.
    is_main: bool
    has_bot: bool
    is_named: bool
    origin: Origin
    is_own_work: bool
    is_python: bool
    is_no_helper: bool
    height: int


def _fitness(script: Script, root: Path, authors: Sequence[Script]) -> _Fitness:
    parts, is_named = script.path.relative_to(root).parts, script.path.stem.lower() == "bot"
    has_bot, is_helper = script.origin > Origin.BUILT_IN, _is_imported(script.path, authors)
    # One that imports the student's code and sets up a built-in bot only compares them.
    is_trial = script.origin is Origin.BUILT_IN and bool(script.imports)
    return _Fitness(
        has_bot or ((is_named or script.looks_like_bot) and not is_helper),
        not is_trial and not any(map(_ASIDE.match, parts)),
        has_bot,
        is_named,
        script.origin,
        not _HANDED_OUT.match(parts[-1]),
        is_python(script.path),
        not is_helper,
        -len(parts),
    )


def _is_imported(file: Path, scripts: Sequence[Script]) -> bool:
    paths = (dotted for script in scripts if script.path != file for dotted in script.imports)
    return any(file.stem in dotted.split(".") for dotted in paths)


def _used_by(script: Script) -> dict[Path, Script | None]:
    """Among others' files, a file has what it imports or names, and what that does in turn."""
    folder, used, unread = script.path.parent, dict[Path, Script | None](), [script]
    while unread:
        reader = unread.pop()
        names = [*reader.modules, *(f"{name}.py" for name in reader.modules), *reader.mentions]
        for name in names:
            with suppress(RecordError):
                for file in files_in(folder / name) - used.keys():
                    used[file] = script_of(file) if is_python(file) else None
                    unread += filter(None, [used[file]])
    return used


def _checksums(root: Path, main: Path, files: Sequence[Path]) -> dict[str, int]:
    others = {file.relative_to(root).as_posix(): checksum(file) for file in files if file != main}
    return {MAIN: checksum(main)} | dict(sorted(others.items()))


def _source(script: Script, root: Path, helpers: list[Path], scratch: Scratch) -> dict[str, Any]:
    """A student may have run it from its own folder, or from any above that."""
    folders = [folder for folder in script.path.parents if folder.is_relative_to(root)]
    packages = [*_packages(folders, script.level)]
    if script.written:
        folders.insert(0, own := scratch.folder())
        for name, text in script.written.items():
            if target := place_in(own, name):
                target.write_text(text, "utf-8", "replace")
                helpers = [*helpers, target]
    inside = ((file, f) for file in helpers for f in folders if file.is_relative_to(f))
    modules = {file.relative_to(f).parts[0].removesuffix(".py") for file, f in inside}
    with_data = (f for f in folders if any(exists(f / name) for name in script.mentions))  # noqa: PTH110
    return {
        "file": str(script.path),
        "cells": script.cells,
        "packages": [str(folder) for folder in reversed(packages)],
        "modules": sorted(modules - sys.stdlib_module_names),
        "path": list(map(str, folders)),
        "folder": str(next(with_data, folders[0])),
    }


def _packages(folders: Sequence[Path], level: int) -> Iterator[Path]:
    for depth, folder in enumerate(folders):
        if depth >= level and not (folder / "__init__.py").is_file():
            return
        yield folder
