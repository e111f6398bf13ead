"""A browser's storage as a table's store. All the pages of a site share it."""

from typing import Any

from ...storage import upgrade
from ...storage.changes import put
from ...storage.stats import LABELS, labelled
from ...storage.store import Capacity, MemoryStore


def _is_site_wide(key: str) -> bool:
    """The rest belongs to one page, so that none takes another's options or unfinished matches."""
    return key.partition(" ")[0] in (
        "format",
        "progress",
        "learner",
        "lesson",
        "solved",
        "bookmark",
        "attempts",
        "attempt",
        "played",
        "result",
        "statistics",
        "history",
        "finished",
        "ratings",
        "rated",
        "mistakes",
        "mistake",
        *LABELS,
    )


class BrowserStore(MemoryStore):
    """The page sends what is stored with each message, and gets the changes with the answer."""

    # A site has about 5 MB of local storage, and all of ours goes with each message.
    capacity = Capacity(matches=100, characters=500_000, unfinished=20)

    def __init__(self, page: str) -> None:
        super().__init__()
        self._prefix = f"{page}/"
        self._loaded: dict[str, str] = {}

    def load(self, stored: dict[str, str] | None) -> None:
        """Take on what other tabs have saved meanwhile. None means that storage is denied."""
        if stored is not None:
            self.texts = {
                key.removeprefix(self._prefix): text
                for key, text in stored.items()
                if _is_site_wide(key) or key.startswith(self._prefix)
            }
        self._loaded = dict(self.texts)
        if upgrade.has_old_matches(self.texts):
            self.write(upgrade.old_matches())

    def changes(self) -> dict[str, Any]:
        """The texts to put since `load`. None removes one."""
        if self.texts != self._loaded:
            # Only for the start screen that a page draws while Python loads.
            self.write(put("statistics", labelled(self)))
        old, new = self._loaded, self.texts
        changed = [key for key in {**old, **new} if old.get(key) != new.get(key)]
        return {"put": {self._key(key): new.get(key) for key in changed}}

    def _key(self, key: str) -> str:
        return key if _is_site_wide(key) else self._prefix + key
