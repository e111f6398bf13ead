"""What a table keeps between sessions: JSON values by key, read and written in transactions."""

import json
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Container, Hashable, MutableMapping
from contextlib import suppress
from threading import RLock
from typing import Any, NamedTuple, Protocol, TypeVar
from weakref import WeakSet

from ..errors import RecordError

FORMAT = 2

Result = TypeVar("Result")
Row = TypeVar("Row", bound=NamedTuple)
Texts = MutableMapping[str, str]


class Entries:
    """The stored values, during one transaction."""

    def __init__(self, texts: Texts) -> None:
        self._texts = texts
        # Each entry that was read or written, with None for one that is absent.
        self.touched: dict[str, str | None] = {}
        if (version := self.get("format", 1)) > FORMAT:
            raise RecordError(f"it has format {version}, from a newer version of president_widget")

    def __contains__(self, key: str) -> bool:
        return key in self._texts

    def get(self, key: str, default: Result) -> Result:
        """A value, which must be of the same type as its `default`."""
        text = self.touched[key] = self._texts.get(key)
        with suppress(ValueError, RecursionError):
            value: Any = default if text is None else json.loads(text)
            if type(value) is type(default):
                return value
        raise RecordError(f'its entry "{key}" is damaged')

    def get_intact(self, key: str) -> dict[str, Any] | None:
        """An object, or None if it is missing or damaged: that costs it alone, not the store."""
        with suppress(RecordError):
            return self.get(key, dict[str, Any]()) or None
        return None

    def get_rows(self, key: str, kind: type[Row]) -> list[Row]:
        """The intact rows of a list. Damage costs those that it touches, not the store."""
        with suppress(RecordError):
            return [row for data in self.get(key, list[Any]()) if (row := as_row(kind, data))]
        return []

    def names(self, kind: str, besides: Container[str] = ()) -> list[str]:
        """Of the entries whose key is `kind`, a space and a name.

        A list of such entries can miss some: it may be damaged, and of two browser tabs that
        add to it at once, only one keeps its row.
        """
        keys = (key.partition(" ") for key in self._texts)
        return [name for first, _, name in keys if first == kind and name and name not in besides]

    def put(self, key: str, value: object, needs_format: int = 1) -> None:
        """The store's format rises only when a value needs it, so older releases can share it."""
        if needs_format > self.get("format", 0):
            self._texts["format"] = self.touched["format"] = str(needs_format)
        self._texts[key] = self.touched[key] = json.dumps(value)

    def drop(self, key: str) -> None:
        self._texts.pop(key, None)
        self.touched[key] = None


def as_row(kind: type[Row], data: object) -> Row | None:
    """From a list with the fields of `kind` and their exact types."""
    types = list(kind.__annotations__.values())
    return kind._make(data) if type(data) is list and list(map(type, data)) == types else None


class Capacity(NamedTuple):
    """How many finished matches a store keeps, and how long their records may be in all."""

    matches: int
    characters: int


class Watcher(Protocol):
    def store_recovered(self) -> None:
        """Called when a retry in the background has saved all that was waiting."""


class Store(ABC):
    """A store never raises. What it cannot save waits in memory, and is tried again.

    The functions given to `read` and `write` may therefore run later, and more than once.
    They must depend on nothing that changes, apart from the entries.
    """

    failures: tuple[type[Exception], ...] = (OSError, ValueError)
    capacity = Capacity(matches=1_000, characters=20_000_000)

    def __init__(self) -> None:
        # Why nothing is being saved, in words for a player.
        self.problem: str | None = None
        self.watchers: WeakSet[Watcher] = WeakSet()
        self._waiting: dict[Hashable, Callable[[Entries], object]] = {}
        self._last_seen: dict[str, str | None] = {}
        self._has_warned = False
        self._lock = RLock()

    def read(self, work: Callable[[Entries], Result]) -> Result:
        """Run `work` on what is stored, including the changes that are still waiting."""
        with self._lock:
            if self.flush():
                try:
                    return self._run(work, writes=False)
                except self.failures as failure:
                    # It waits too, so that nothing is written to a store that cannot be read.
                    self._waiting[object()] = work
                    self._report(failure)
            try:
                return self._run_in_memory(work, self._copy())
            except self.failures:
                return self._run_in_memory(work, {})

    def write(self, work: Callable[[Entries], object], replaces: Hashable = None) -> None:
        """Save a change now, or as soon as possible.

        Of the waiting changes that share a value of `replaces`, only the latest is kept.
        """
        with self._lock:
            self._waiting.pop(replaces, None)
            self._waiting[replaces or object()] = work
            self.flush()

    def flush(self) -> bool:
        """Try to save all that is waiting, in one transaction, and say whether that worked."""
        with self._lock:
            try:
                if self._waiting:
                    self._run(self._apply_waiting, writes=True)
                    self._waiting = {}
            except self.failures as failure:
                self._report(failure)
                return False
            self.problem = None
            return True

    @abstractmethod
    def transact(self, work: Callable[[Texts], Result], *, writes: bool) -> Result:
        """Run `work` on the stored texts, and keep all of its changes or none."""

    def on_failure(self, failure: Exception) -> None:
        """Warn once, for the sake of scripts. A table shows `problem` for as long as it lasts."""
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(f"{self.problem} It was left as it is.", stacklevel=2)

    def _report(self, failure: Exception) -> None:
        self.problem = f"Your play is not being saved, because {self} cannot be used: {failure}."
        self.on_failure(failure)

    def _run(self, work: Callable[[Entries], Result], *, writes: bool) -> Result:
        def on_texts(texts: Texts) -> tuple[Entries, Result]:
            entries = Entries(texts)
            return entries, work(entries)

        entries, result = self.transact(on_texts, writes=writes)
        self._last_seen |= entries.touched
        return result

    def _run_in_memory(self, work: Callable[[Entries], Result], texts: Texts) -> Result:
        entries = Entries(texts)
        self._apply_waiting(entries)
        return work(entries)

    def _apply_waiting(self, entries: Entries) -> None:
        for work in self._waiting.values():
            work(entries)

    def _copy(self) -> dict[str, str]:
        """All that is stored or, if that cannot be read, what was last seen of it."""
        try:
            return self.transact(dict, writes=False)
        except self.failures:
            return {key: text for key, text in self._last_seen.items() if text is not None}


class MemoryStore(Store):
    """A store in a dictionary, for a host that saves `texts` in its own way, or not at all."""

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        super().__init__()
        self.texts = texts or {}

    def transact(self, work: Callable[[Texts], Result], *, writes: bool) -> Result:
        texts = dict(self.texts)
        result = work(texts)
        self.texts = texts
        return result

    def __str__(self) -> str:
        return "the saved data"
