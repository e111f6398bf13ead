"""Unpacking zip and tar files, within limits, into a folder that lasts as long as the run."""

import re
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PureWindowsPath
from shutil import copyfileobj
from tempfile import TemporaryDirectory, mkdtemp
from typing import IO, Self
from zipfile import ZipFile, ZipInfo

from ...errors import RecordError
from .files import MAX_FILES, is_own, too_many

# Of one archive, and of all together.
MAX_MEGABYTES, MAX_TOTAL_MEGABYTES = 200, 4_000
_ARCHIVE = re.compile(r"\.(zip|tgz|tar(\.(gz|bz2|xz))?)$", re.IGNORECASE)
_ENCRYPTED, _UTF8 = 0x1, 0x800


def is_archive(path: Path) -> bool:
    return bool(_ARCHIVE.search(path.name)) and path.is_file()


class Scratch:
    """The temporary folders of one tournament, which go at the end of its `with` block."""

    def __init__(self) -> None:
        self._root = TemporaryDirectory(prefix="president-", ignore_cleanup_errors=True)
        self._unpacked = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._root.cleanup()

    def folder(self) -> Path:
        return Path(mkdtemp(dir=self._root.name)).resolve()

    def unpack(self, archive: Path) -> Path:
        folder, total = self.folder(), 0
        members = _in_zip if archive.suffix.lower() == ".zip" else _in_tar
        try:
            for count, (name, size, stream) in enumerate(members(archive), 1):
                if count > MAX_FILES:
                    raise too_many()
                self._make_room(total := total + size, size)
                if stream and (target := place_in(folder, name)):
                    with target.open("wb") as file:
                        copyfileobj(stream, file)
        except RecordError:
            raise
        except Exception as error:  # Each kind of compression has errors of its own.
            cause = getattr(error, "strerror", None) or str(error).partition("\n")[0].rstrip(":.")
            raise RecordError(f"It cannot be unpacked: {cause}.") from error
        return folder

    def _make_room(self, total: int, size: int) -> None:
        if total > MAX_MEGABYTES * 10**6:
            raise RecordError(f"It unpacks to more than the limit of {MAX_MEGABYTES:,} MB.")
        if self._unpacked + size > MAX_TOTAL_MEGABYTES * 10**6:
            raise RecordError(
                f"Together the archives unpack to more than {MAX_TOTAL_MEGABYTES:,} MB. "
                "Unpack this one yourself."
            )
        self._unpacked += size


def place_in(folder: Path, name: str) -> Path | None:
    """Where to write a file that a hand-in names. None for litter, and for a way out."""
    path = PureWindowsPath(name)  # It knows both kinds of slash.
    parts = path.parts[bool(path.anchor) :]
    if not parts or not all(map(is_own, parts)):
        return None
    # On Windows, a colon would name another drive.
    target = folder.joinpath(*(part.replace(":", "_") for part in parts))
    target.parent.mkdir(parents=True, exist_ok=True)
    return target


def _in_zip(archive: Path) -> Iterator[tuple[str, int, IO[bytes] | None]]:
    with ZipFile(archive) as packed:
        for member in packed.infolist():
            name = _name_of(member)
            if not name.endswith(("/", "\\")) and all(map(is_own, PureWindowsPath(name).parts)):
                if member.flag_bits & _ENCRYPTED:
                    raise RecordError("It needs a password.")
                with packed.open(member) as stream:
                    yield name, member.file_size, stream


def _name_of(member: ZipInfo) -> str:
    """macOS writes names in UTF-8 without saying so."""
    if not member.flag_bits & _UTF8:
        with suppress(UnicodeError):
            return member.filename.encode("cp437").decode()
    return member.filename


def _in_tar(archive: Path) -> Iterator[tuple[str, int, IO[bytes] | None]]:
    """Litter counts toward the limits here, since a tar file cannot be read past it."""
    with tarfile.open(archive) as packed:
        for member in packed:
            yield member.name, member.size, packed.extractfile(member) if member.isfile() else None
