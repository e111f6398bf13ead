"""Open every file of a class, in folders and archives, and say why any cannot be read."""

import re
from collections.abc import Iterator
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from ... import checks
from ...errors import PresidentError, RecordError
from ...files import as_path, explaining, read_json
from ...tournaments.handins.archives import Scratch, is_archive
from ...tournaments.handins.files import files_in
from ..progress import Progress, progress_from_data

# A platform's zip, a learner's own inside it, and one more.
MAX_NESTED_ARCHIVES = 3

# What a course platform puts before the name of a learner's file or folder.
_MOODLE = re.compile(r"(?P<name>[^_]+)_(?P<id>\d+)_assignsubmission_")
_CANVAS = re.compile(r"(?P<name>[^_\s]+)_(?:LATE_)?(?P<id>\d+)_[1-9]\d{3,}_", re.IGNORECASE)
_TEXT_ENDINGS = (".json", ".txt")


class Account(NamedTuple):
    """Who a course platform says handed a file in."""

    name: str
    id: str

    def __str__(self) -> str:
        return f"{self.name} #{self.id}"


class ClassFile(NamedTuple):
    # From the class's folder, through any archives.
    path: PurePosixPath
    progress: Progress | None
    # Why there is no progress.
    fault: str = ""


def class_files(source: str | PathLike[str]) -> Iterator[ClassFile]:
    """`source` is a folder, an archive or a single file."""
    root = as_path(source)
    with Scratch() as scratch, checks.located(f"Cannot open {source}", RecordError):
        with explaining():
            root.stat()
        if is_archive(root):
            yield from _in_folder(scratch.unpack(root), PurePosixPath(), scratch, 1)
        elif root.is_dir():
            yield from _in_folder(root, PurePosixPath(), scratch, 0)
        else:
            yield from _in_file(root, PurePosixPath(checks.composed(root.name)), scratch, 0)


def account_of(path: PurePosixPath) -> Account | None:
    """The outermost name counts, since a learner chooses those within it."""
    for part in path.parts:
        if found := _MOODLE.match(part) or _CANVAS.match(part):
            return Account(found["name"], found["id"])
    return None


def _in_folder(
    folder: Path, shown: PurePosixPath, scratch: Scratch, depth: int
) -> Iterator[ClassFile]:
    for file in files_in(folder):
        name = checks.composed(file.relative_to(folder).as_posix())
        yield from _in_file(file, shown / name, scratch, depth)


def _in_file(file: Path, shown: PurePosixPath, scratch: Scratch, depth: int) -> Iterator[ClassFile]:
    try:
        if not is_archive(file):
            yield ClassFile(shown, _progress_in(file))
        elif depth < MAX_NESTED_ARCHIVES:
            yield from _in_folder(scratch.unpack(file), shown, scratch, depth + 1)
        else:
            raise RecordError(f"It lies within {MAX_NESTED_ARCHIVES} other archives.")
    except PresidentError as fault:
        yield ClassFile(shown, None, str(fault))


def _progress_in(file: Path) -> Progress:
    """A file is read whatever its ending, since learners rename theirs."""
    try:
        data = read_json(file)
    except RecordError:
        if file.suffix.lower() in _TEXT_ENDINGS:
            raise
        # How to mend its JSON would be no help with a picture.
        data = None
    return progress_from_data(data)
