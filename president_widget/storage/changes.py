"""A change to a store, as data, so that it can wait in a file while the store is locked."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, Concatenate, ParamSpec

from .entries import Entries

Arguments = ParamSpec("Arguments")

# Only these can run, whatever a file names. The names are part of the store's format.
_WORK: dict[str, Callable[..., None]] = {}
# By module, its name in that format, where the two differ.
_STORED_AS = {"unfinished": "waiting"}


@dataclass(frozen=True)
class Change:
    # The module in this folder, and the function: "history.keep".
    name: str
    args: tuple[Any, ...]
    kwargs: dict[str, Any]

    def __call__(self, entries: Entries) -> None:
        if self.name not in _WORK:
            import_module(f"{__package__}.{self.name.partition('.')[0]}")
        _WORK[self.name](entries, *self.args, **self.kwargs)


def change(work: Callable[Concatenate[Entries, Arguments], None]) -> Callable[Arguments, Change]:
    """Mark a function as a change. Called without its `entries`, it then gives one to write.

    Its arguments must survive JSON, which turns a tuple into a list. After a keyboard interrupt
    it may run a second time in a row, which must change nothing.
    """
    module = work.__module__.rpartition(".")[2]
    name = f"{_STORED_AS.get(module, module)}.{work.__name__}"
    _WORK[name] = work

    def described(*args: Arguments.args, **kwargs: Arguments.kwargs) -> Change:
        return Change(name, args, kwargs)

    return described


@change
def put(entries: Entries, key: str, value: object) -> None:
    entries.put(key, value)


@change
def update(entries: Entries, key: str, fields: dict[str, object]) -> None:
    entries.put(key, (entries.get_intact(key) or {}) | fields)
