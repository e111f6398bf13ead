"""A room's folder, which its owner alone can read, and which one room has at a time."""

from __future__ import annotations

import re
import sqlite3
from contextlib import suppress
from pathlib import Path
from time import time

from ....errors import PresidentError, RecordError
from ....files import explaining, write_whole
from ....storage.sqlite import user_database
from ..state.people import new_token

HEAD = "room.json"
# How long a room that was given no folder waits to be opened again.
KEPT_HOURS = 12

_LOCK = ".lock"
_OWN_FOLDER = re.compile(r"[0-9a-f]{16}-[\w-]{8}")
_DRAFT = r"\.[0-9a-f]+\.tmp"
_OWN_FILE = re.compile(rf"room\.json|table-\d+-match-\d+\.json|\.lock|{_DRAFT}")
# What a first save can leave if it is killed, and what file managers leave.
_FIRST_MATCH = re.compile(r"table-\d+-match-1\.json")
_HARMLESS = re.compile(rf"{_FIRST_MATCH.pattern}(\.old)?|\..*|Thumbs\.db|desktop\.ini")


class Folder:
    def __init__(self, path: Path, *, is_temporary: bool) -> None:
        self.path, self.is_temporary = path, is_temporary
        self._lock: sqlite3.Connection | None = None

    @classmethod
    def new(cls, fingerprint: str) -> Folder:
        return cls(_home() / f"{fingerprint}-{new_token()[:8]}", is_temporary=True)

    def holds_room(self) -> bool:
        """Whether a folder that the host named has a room. If not, it may hold nothing else."""
        path = self.path
        if (path / HEAD).exists():
            return True
        if path.exists() and not (
            path.is_dir() and all(_HARMLESS.fullmatch(file.name) for file in path.iterdir())
        ):
            raise PresidentError(f"save must be a new or empty folder, or a room's, unlike {path}.")
        return False

    def claim(self) -> bool:
        """False if another room has the folder. The system ends a claim when its process dies."""
        if self._lock and (self.path / _LOCK).exists():
            return True
        self.release()
        # SQLite's is the one lock on a file that Python has on every system.
        try:
            self._lock = sqlite3.connect(self.path / _LOCK, timeout=0, check_same_thread=False)
            self._lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self.release()
            # Any other trouble with the folder shows when the room is saved.
            return error.sqlite_errorcode != sqlite3.SQLITE_BUSY
        return True

    def release(self) -> None:
        if self._lock:
            self._lock.close()
            self._lock = None

    def set_scraps_aside(self) -> None:
        """Keep the matches of a first save that never got to its head."""
        with suppress(OSError):
            for file in list(self.path.iterdir()):
                if _FIRST_MATCH.fullmatch(file.name):
                    file.replace(file.with_name(f"{file.name}.old"))

    def rename_for(self, fingerprint: str) -> None:
        """From now on, another call finds this room."""
        if not self.path.name.startswith(fingerprint):
            # Windows renames no folder in which a file is open.
            self.release()
            with suppress(OSError):
                self.path = self.path.rename(Folder.new(fingerprint).path)

    def write(self, files: dict[str, bytes], stale: list[str]) -> None:
        with explaining(f"Cannot save in {self.path}: "):
            self.path.mkdir(0o700, parents=True, exist_ok=True)
            self.path.chmod(0o700)
            if not self.claim():
                raise RecordError(f"Cannot save in {self.path}: another room has it.")
            for name, data in files.items():
                write_whole(self.path / name, data)
                (self.path / name).chmod(0o600)
            for name in stale:
                (self.path / name).unlink(missing_ok=True)

    def age(self) -> float:
        """The seconds since the room was last saved."""
        for path in (self.path / HEAD, self.path):
            with suppress(OSError):
                return time() - path.stat().st_mtime
        return 0

    def forget(self) -> None:
        """Delete the room's own files, and the folder if that leaves it empty."""
        self.release()
        with suppress(OSError):
            for file in list(self.path.iterdir()):
                if _OWN_FILE.fullmatch(file.name):
                    file.unlink()
            self.path.rmdir()


def left_open(*fingerprints: str) -> list[Folder]:
    """The folders of rooms like this one, the latest first. Any that is too old is deleted."""
    found = []
    for path in _home().glob("*-*"):
        if not _OWN_FOLDER.fullmatch(path.name):
            continue
        folder = Folder(path, is_temporary=True)
        if folder.age() > KEPT_HOURS * 3600 and folder.claim():
            folder.forget()
        elif path.name.startswith(fingerprints) and (path / HEAD).exists():
            found.append(folder)
    return sorted(found, key=Folder.age)


def _home() -> Path:
    return user_database().path.parent / "rooms"
