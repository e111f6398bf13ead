"""Save a tournament after each stage, so that a killed run loses only that stage."""

from os import PathLike, fsync
from warnings import warn

from ..errors import RecordError
from ..files import as_path
from . import saved
from .scorebook import Scorebook


class Checkpoints:
    """It writes the file whole at first, and from then on only adds to it."""

    def __init__(self, book: Scorebook, path: str | PathLike[str]) -> None:
        saved.save(book, path)
        self._book, self._path = book, as_path(path)
        # How far the scorebook is in the file, and that file's size. None after a failed write.
        self._kept: tuple[int, int] | None = book.end, self._path.stat().st_size

    def keep(self) -> None:
        """A file that cannot be written just now must not cost the run."""
        kept, self._kept = self._kept, None
        try:
            if kept and self._path.exists():
                is_ours = self._add(*kept)
            else:
                saved.save(self._book, self._path)
                is_ours = True
            if is_ours:
                self._kept = self._book.end, self._path.stat().st_size
                return
        except (OSError, RecordError) as error:
            if kept:
                cause = error.strerror if isinstance(error, OSError) else error
                warn(f"{self._path} is behind, and will be tried again: {cause}", stacklevel=2)
            return
        raise RecordError(f"Another run is writing {self._path}, so this one has stopped.")

    def _add(self, start: int, size: int) -> bool:
        with self._path.open("ab") as file:
            if file.tell() != size:
                return False
            file.writelines(saved.lines_of(self._book.since(start)))
            file.flush()
            fsync(file.fileno())
        return True
