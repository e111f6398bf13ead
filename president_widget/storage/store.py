"""Where the table keeps things between kernels: JSON values by key, changed in transactions."""

import json
import warnings
from abc import ABC, abstractmethod
from collections.abc import Callable, MutableMapping
from typing import Any, TypeVar

from ..errors import RecordError

FORMAT = 1

Result = TypeVar("Result")


class Shelf:
    """The stored values, during one transaction."""

    def __init__(self, texts: MutableMapping[str, str]) -> None:
        self._texts = texts

    def get(self, key: str, default: Result) -> Result:
        """A value, which must be of the same type as its `default`."""
        text = self._texts.get(key)
        value: Any = default if text is None else json.loads(text)
        if type(value) is not type(default):
            raise ValueError(f'its entry "{key}" is damaged')
        return value

    def put(self, key: str, value: object) -> None:
        self._texts.setdefault("format", str(FORMAT))
        self._texts[key] = json.dumps(value)

    def drop(self, key: str) -> None:
        self._texts.pop(key, None)


class Store(ABC):
    """A store that fails gives one warning and is left alone. Play goes on, from memory."""

    failures: tuple[type[Exception], ...] = (OSError, ValueError, RecursionError)
    _stand_in: dict[str, str] | None = None

    def use(self, work: Callable[[Shelf], Result]) -> Result:
        """Run `work` as one transaction."""
        if self._stand_in is None:
            try:
                return self.transact(lambda texts: work(_opened(texts)))
            except self.failures as failure:
                self._stand_in = self._readable()
                warnings.warn(
                    f"Statistics, options and matches are not being saved, because {self} "
                    f"cannot be used: {failure}. It was left as it is.",
                    stacklevel=2,
                )
        try:
            return work(Shelf(self._stand_in))
        except self.failures:
            self._stand_in = {}
            return work(Shelf(self._stand_in))

    @abstractmethod
    def transact(self, work: Callable[[MutableMapping[str, str]], Result]) -> Result:
        """Run `work` on the stored texts, and keep all of its changes or none."""

    def _readable(self) -> dict[str, str]:
        try:
            return self.transact(lambda texts: dict(texts) if _opened(texts) else {})
        except self.failures:
            return {}


class MemoryStore(Store):
    """A store in a dictionary, for a host that saves `texts` in its own way, or not at all."""

    def __init__(self, texts: dict[str, str] | None = None) -> None:
        self.texts = texts or {}

    def transact(self, work: Callable[[MutableMapping[str, str]], Result]) -> Result:
        texts = dict(self.texts)
        result = work(texts)
        self.texts = texts
        return result

    def __str__(self) -> str:
        return "the saved data"


def _opened(texts: MutableMapping[str, str]) -> Shelf:
    shelf = Shelf(texts)
    if (version := shelf.get("format", FORMAT)) > FORMAT:
        raise RecordError(f"it has format {version}, from a newer version of president_widget")
    return shelf
