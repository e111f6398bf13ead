"""The store: JSON values by key, read and written in transactions. Failed writes wait."""

import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from threading import RLock
from typing import NamedTuple, Protocol, TypeVar
from weakref import WeakSet

from .changes import Change, put
from .entries import FORMAT, Entries, Texts, new_id
from .upgrade import FIRST_READABLE, upgrade

Result = TypeVar("Result")
Work = Callable[[Entries], object]


class Capacity(NamedTuple):
    # How many finished matches a store keeps, and how long their records may be in all.
    matches: int
    characters: int
    # How many unfinished ones that a person dealt, and as many again that a cell opened.
    unfinished: int


class Watcher(Protocol):
    def refresh(self) -> None:
        """Called when a retry in the background has saved all that was waiting."""


class Store(ABC):
    """A store never raises. What it cannot save waits, and is tried again in its order."""

    failures: tuple[type[Exception], ...] = (OSError, ValueError)
    capacity = Capacity(matches=1_000, characters=20_000_000, unfinished=200)

    def __init__(self) -> None:
        # Why nothing is being saved, in words for a player.
        self.problem: str | None = None
        self.watchers: WeakSet[Watcher] = WeakSet()
        self._waiting: dict[str, Work] = {}
        self._last_seen: dict[str, str] = {}
        self._has_warned = False
        self._lock = RLock()

    def read(self, work: Callable[[Entries], Result]) -> Result:
        """Run `work` on what is stored, with the changes that are still waiting."""
        with self._lock:
            waiting = [] if self.flush() else list(self.waiting().values())
            try:
                entries, result = self.transact(lambda t: _run(work, t, waiting), writes=False)
            except self.failures as failure:
                self.on_failure(failure, unread=work)
                try:
                    return _run(work, self._last_seen, waiting)[1]
                except self.failures:
                    return _run(work, {}, waiting)[1]
            self._remember(entries.seen)
            if entries.changed and not waiting:
                # It was upgraded for this reading, and need not be for the next.
                self.write(put("format", FORMAT))
            return result

    def write(self, change: Change, replaces: str | None = None) -> None:
        """Save a change now, or as soon as possible.

        Of the waiting changes that share a word as `replaces`, only the latest is kept.
        """
        with self._lock:
            name = replaces or new_id()
            others = {other: work for other, work in self._waiting.items() if other != name}
            self._waiting = {**others, name: change}
            self.flush()

    def flush(self) -> bool:
        """Try to save all that is waiting, and say whether that worked."""
        with self._lock:
            try:
                # A transaction each, so that an interrupt can make only the last run again.
                for name, work in self.waiting().items():
                    self._save(work)
                    self.stop_waiting(name)
            except self.failures as failure:
                self.on_failure(failure)
                return False
            self.problem = None
            return True

    @abstractmethod
    def transact(self, work: Callable[[Texts], Result], *, writes: bool) -> Result:
        """Run `work` on the stored texts, and keep all of its changes or none."""

    def waiting(self) -> dict[str, Work]:
        """Oldest first."""
        return dict(self._waiting)

    def stop_waiting(self, name: str) -> None:
        del self._waiting[name]

    def on_failure(self, failure: Exception, unread: Work | None = None) -> None:
        """Warn once, for the sake of scripts. A table shows `problem` for as long as it lasts."""
        if unread and not self._waiting:
            # It waits too, so that nothing is written to a store that cannot be read.
            self._waiting[new_id()] = unread
        self.problem = f"Your play is not being saved, because {self} cannot be used: {failure}."
        if not self._has_warned:
            self._has_warned = True
            warnings.warn(f"{self.problem} It was left as it is.", stacklevel=2)

    def _save(self, work: Work) -> None:
        def on_texts(texts: Texts) -> Entries:
            entries, _ = _run(work, texts, ())
            entries.commit(texts)
            return entries

        entries = self.transact(on_texts, writes=True)
        self._remember(entries.seen | entries.changed)

    def _remember(self, texts: Mapping[str, str | None]) -> None:
        for key, text in texts.items():
            if text is None:
                self._last_seen.pop(key, None)
            else:
                self._last_seen[key] = text


def _run(
    work: Callable[[Entries], Result], texts: Mapping[str, str], waiting: Iterable[Work]
) -> tuple[Entries, Result]:
    entries = Entries(texts)
    if entries.format < FIRST_READABLE:
        upgrade(entries)
    for change in waiting:
        change(entries)
    return entries, work(entries)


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
