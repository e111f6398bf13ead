"""The files of a hand-in, without what systems and editors leave among them."""

from contextlib import suppress
from pathlib import Path
from zlib import crc32

from ...errors import RecordError
from ...files import explaining

MAX_FILES = 5_000
_MAX_DEPTH = 10
_LITTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini", ".ds_store", ".ipynb_checkpoints"}
_INSTALLED = {"site-packages", "node_modules", "venv"}


def is_litter(name: str) -> bool:
    return name.lower() in _LITTER or name.startswith("._")


def is_own(name: str) -> bool:
    """Whether a file or folder inside a hand-in can be the student's work."""
    return not (is_litter(name) or name.startswith(".") or name.lower() in _INSTALLED)


def listed(folder: Path) -> list[Path]:
    with explaining(f"Cannot read {folder.name}: "):
        paths = [path for path in folder.iterdir() if not is_litter(path.name)]
    return sorted(paths, key=lambda path: (path.name.casefold(), path.name))


def files_in(path: Path) -> list[Path]:
    """The nearest first. A file holds itself."""
    files, level, seen = [], [path], 0
    for _ in range(_MAX_DEPTH):
        files += [each for each in level if each.is_file()]
        folders = [each for each in level if each.is_dir() and not (each / "pyvenv.cfg").exists()]
        level = [each for folder in folders for each in listed(folder) if is_own(each.name)]
        if (seen := seen + len(level)) > MAX_FILES:
            raise too_many()
    return files


def too_many() -> RecordError:
    return RecordError(f"It holds more than the limit of {MAX_FILES:,} files.")


def checksum(file: Path) -> int:
    value = 0
    with suppress(OSError), file.open("rb") as stream:
        while block := stream.read(1 << 20):
            value = crc32(block, value)
    return value
