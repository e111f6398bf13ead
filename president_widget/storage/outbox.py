"""Changes that wait in files beside a locked store, for whichever kernel finds it free."""

import json
from pathlib import Path
from time import time_ns

from ..errors import RecordError
from ..files import write_whole
from .changes import Change
from .entries import FORMAT, Entries

# The format is in the name, so that the files of a newer release are left for that to read.
_ENDING = f".format-{FORMAT}.json"
_READABLE = f".format-[3-{FORMAT}].json"


class Outbox:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def names(self) -> list[str]:
        """Oldest first."""
        return sorted(path.name for path in self._folder.glob("[0-9]" * 20 + "-*" + _READABLE))

    def add(self, name: str, change: Change) -> None:
        """It takes the place of an earlier change with the same name."""
        earlier = self.names()
        order = max([time_ns(), *(int(last[:20]) + 1 for last in earlier[-1:])])
        self._folder.mkdir(exist_ok=True)
        text = json.dumps([change.name, change.args, change.kwargs])
        write_whole(self._folder / f"{order:020}-{name}{_ENDING}", text.encode())
        for replaced in earlier:
            if replaced.endswith(f"-{name}{_ENDING}"):
                self.remove(replaced)

    def apply(self, name: str, entries: Entries) -> None:
        """It reads the file only now, since another kernel may have saved it meanwhile."""
        path, before = self._folder / name, dict(entries.changed)
        try:
            Change(*json.loads(path.read_bytes()))(entries)
        except FileNotFoundError:
            pass
        except RecordError:
            # The store's fault, not this file's.
            raise
        except (ValueError, LookupError, TypeError, AttributeError, ImportError, RecursionError):
            # A damaged file costs only itself, and stays to be looked at.
            entries.changed = before
            path.replace(path.with_suffix(".damaged"))

    def remove(self, name: str) -> None:
        (self._folder / name).unlink(missing_ok=True)
