"""Turn the files, folders, functions and commands that were given into named entries."""

from __future__ import annotations

import os
import re
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias
from zlib import crc32

from ... import checks, words
from ...bots.master_bot.stand_in import why_as_expert
from ...bots.roster import BOTS, built_in_name
from ...checks import composed
from ...errors import PresidentError, RecordError
from ...files import as_path, is_folder
from ...game.view import Bot
from ...rules.rules import Rules
from ...words import name_of
from ..handins.archives import Scratch, is_archive
from ..handins.choosing import MAIN, ChosenFile, choose
from ..handins.files import checksum, listed
from ..handins.folders import hand_ins, name_of_item
from .functions import packed

EntryLike: TypeAlias = Bot | str | os.PathLike[str] | Sequence[str | os.PathLike[str]]

MAX_ENTRIES = 500
FILLER = "lowest"
# Set in the environment of every entry's process.
INSIDE = "PRESIDENT_WIDGET_ENTRY"
_ENTRY = (
    'a function, a .py file, a notebook, a zip file, a command such as ["node", "bot.js"], '
    f"or a built-in bot ({', '.join(BOTS)})"
)


class Listing(NamedTuple):
    """What the results say of an entry, or of an item that was not entered."""

    name: str
    item: str = ""  # What was handed in: the name of a file or a folder.
    file: str = ""  # What of that was entered.
    note: str = ""
    is_ranked: bool = True


class Entry(NamedTuple):
    """It has one of `built_in`, `python` and `command`."""

    listing: Listing
    built_in: str = ""
    python: Mapping[str, Any] | None = None  # What `python_entry` is to load.
    command: tuple[str, ...] = ()
    folder: str | None = None  # Where a command works.
    files: Mapping[str, int] = {}  # The checksums of all that it is made of.

    @property
    def name(self) -> str:
        return self.listing.name

    def called(self, name: str) -> Entry:
        return self._replace(listing=self.listing._replace(name=name))


class Entrants:
    """The `entries`, the items that were `left_out`, and the `doubts` that a lecturer must hear."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self.entries: list[Entry] = []
        self.left_out: list[Listing] = []
        self.doubts: list[str] = []

    def enter(self, things: object) -> None:
        if isinstance(things, Mapping):
            names = checks.names(list(things), len(things))
            self.entries += map(self._entry_of, things.values(), names)
            return
        if not isinstance(things, Sequence) or isinstance(things, str | bytes):
            things = [things]
        assert isinstance(things, Sequence)
        for thing in things:
            is_path = isinstance(thing, str | os.PathLike)
            if is_path and (is_folder(thing) or (len(things) == 1 and _is_packed(thing))):
                self._enter_class(as_path(thing))
            elif isinstance(thing, Mapping):
                self.enter(thing)
            else:
                self.enter_one(thing)

    def enter_one(self, thing: object) -> None:
        self.entries.append(self._entry_of(thing))

    def complete(self, yardsticks: object, rules: Rules, earlier: Sequence[Listing]) -> None:
        """Add the yardsticks, and enough unranked built-in bots for one table.

        The entries of an `earlier` run keep their numbers and their names.
        """
        entries = self.entries
        for bot in yardsticks if isinstance(yardsticks, list | tuple) else [yardsticks]:
            built_in = built_in_name(bot)
            if not built_in:
                checks.refuse("A yardstick", f"a built-in bot ({', '.join(BOTS)})", bot)
            is_taken = any(entry.name == built_in for entry in entries)
            entries.append(_ours(f"{built_in} (built-in)" if is_taken else built_in, built_in))
        if any(e.built_in == "master" for e in entries) and (reason := why_as_expert(rules.extra)):
            self.doubts.append(reason)
            entries = [_as_expert(e) if e.built_in == "master" else e for e in entries]
        self.entries = entries = [*_taken_from_earlier(earlier, entries), *entries]
        if not 1 <= len(entries) <= MAX_ENTRIES:
            raise PresidentError(
                f"A tournament has 1 to {MAX_ENTRIES} entries, not {len(entries):,}."
            )
        entries += [_filler(f"{FILLER} (filler)")] * (rules.players - len(entries))
        self._tell_apart()

    def _enter_class(self, path: Path) -> None:
        folder = path
        if not path.is_dir():
            with checks.located(f"Cannot open {path.name}", RecordError):
                folder = self._scratch.unpack(path)
            while len(inside := listed(folder)) == 1 and inside[0].is_dir():
                [folder] = inside
        found = hand_ins(folder, self._scratch)
        for item, choice, reason, _ in found:
            name = _tidy(name_of_item(item))
            if choice:
                self.entries.append(_chosen(name, item, choice))
            else:
                listing = Listing(name, composed(item.name), "", composed(reason), is_ranked=False)
                self.left_out.append(listing)
            if choice and choice.is_doubtful:
                self.doubts.append(
                    f"{name} has several bots, and {choice.file} is entered. Name one bot.py."
                )
        missed = [each for each in found if not each.choice and not each.is_helper]
        if not any(each.choice for each in found):
            first = "".join(f" {each.path.name}: {each.reason}" for each in missed[:1])
            raise PresidentError(f"There is no .py file in {path} or its subfolders.{first}")
        if missed:
            names = [each.path.name for each in missed]
            some = [*names[:10], f"{len(names) - 10:,} more"] if len(names) > 11 else names
            self.doubts.append(f"Not entered: {words.listed(some)}. The results will say why.")

    def _entry_of(self, thing: object, name: str | None = None) -> Entry:
        if built_in := built_in_name(thing):
            return _ours(name or built_in, built_in)
        if callable(thing):
            name = name or _tidy(name_of(thing))
            source, files = packed(thing, name)
            return Entry(Listing(name), python=source, files=files)
        if not isinstance(thing, str | os.PathLike):
            return _command(thing, name)
        path = as_path(thing)
        if not os.path.exists(path):  # noqa: PTH110
            raise PresidentError(
                f"There is no folder or Python file {thing}. An entry is {_ENTRY}."
            )
        with checks.located(f"Cannot enter {thing}"):
            choice = choose(path, self._scratch)
        if choice.equals > 1:
            raise PresidentError(
                f"{thing} holds {choice.equals:,} entries. Give one file, or name it bot.py."
            )
        return _chosen(name or _tidy(name_of_item(path)), path, choice)

    def _tell_apart(self) -> None:
        """The second of a name gets a number."""
        given, named = {entry.name for entry in self.entries}, dict[str, Entry]()
        for entry in self.entries:
            name, number = entry.name, 1
            while name in named or (number > 1 and name in given):
                number += 1
                name = f"{entry.name[: checks.MAX_NAME - 4]} {number}"
            if name != entry.name and (file := entry.listing.file):
                self.doubts.append(f"Two entries are called {entry.name}. {name} is {file}.")
            named[name] = entry.called(name)
        self.entries = list(named.values())


def _taken_from_earlier(earlier: Sequence[Listing], entries: list[Entry]) -> list[Entry]:
    """Take an earlier run's entries out of `entries`. Namesakes go by what they handed in."""
    found = {old.name: _filler(old.name) for old in earlier if not old.is_ranked}
    for by_item, numbered in ((True, ""), (True, r" \d+"), (False, ""), (False, r" \d+")):
        for old in (old for old in earlier if old.name not in found):
            for entry in entries:
                name = entry.name[: checks.MAX_NAME - 4] if numbered else entry.name
                is_named = old.name.startswith(name) and re.fullmatch(
                    numbered, old.name[len(name) :]
                )
                if is_named and (not by_item or entry.listing.item == old.item):
                    entries.remove(entry)
                    found[old.name] = entry.called(old.name)
                    break
    if gone := [old.name for old in earlier if old.name not in found]:
        raise PresidentError(
            "To resume, give all the entries and yardsticks again. "
            f"Only one of the two runs has {words.listed(gone[:5])}."
        )
    return [found[old.name] for old in earlier]


def _filler(name: str) -> Entry:
    return Entry(Listing(name, is_ranked=False), FILLER)


def _ours(name: str, bot: str) -> Entry:
    return Entry(Listing(name), bot, files={MAIN: crc32(bot.encode())})


def _as_expert(master: Entry) -> Entry:
    said = " as expert"
    return _ours(master.name[: checks.MAX_NAME - len(said)] + said, "expert")


def _chosen(name: str, item: Path, choice: ChosenFile) -> Entry:
    listing = Listing(name, composed(item.name), composed(choice.file), composed(choice.note))
    files = {composed(file): value for file, value in choice.files.items()}
    return Entry(listing, python=choice.source, files=files)


def _command(thing: object, name: str | None) -> Entry:
    if not isinstance(thing, list | tuple) or not thing:
        checks.refuse("An entry", _ENTRY, thing)
    if not all(isinstance(word, str | os.PathLike) for word in thing):
        checks.refuse("A command", "a list of texts", thing)
    program, *rest = line = list(map(os.fspath, thing))
    files = {composed(word): checksum(Path(word)) for word in line if os.path.isfile(word)}  # noqa: PTH113
    return Entry(
        Listing(name or _tidy(Path(line[-1]).stem)),
        command=(shutil.which(program) or program, *rest),
        folder=str(Path.cwd()),
        files={MAIN: crc32(ascii(line).encode())} | files,
    )


def _is_packed(path: str | os.PathLike[str]) -> bool:
    return os.path.exists(as_path(path)) and is_archive(as_path(path))  # noqa: PTH110


def _tidy(name: str) -> str:
    """A file's name as an entry's."""
    return " ".join(composed(str(name)).split())[: checks.MAX_NAME].strip() or "unnamed"
