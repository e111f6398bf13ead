"""Lend out copies of the compiled engine. Each serves one caller at a time, and is used again."""

import atexit
import sys
import warnings
from array import array
from collections.abc import Callable, Iterable
from functools import cache
from importlib import import_module
from threading import Lock
from types import ModuleType
from typing import TypeVar

from ..errors import PresidentError
from . import layout, sources

Result = TypeVar("Result")

_PAGE, _ALIGNMENT = 1 << 16, 64
_MOST_IDLE = 4

_idle: list["Instance"] = []
_loading = Lock()


class Instance:
    """One copy of the engine. Its room for long lists of moves costs nothing until it is used."""

    def __init__(self, host: ModuleType) -> None:
        records = layout.built()["records"]
        sizes = [layout.record(name).size + _ALIGNMENT for name in records]
        self._runtime = host.start(sum(sizes) // _PAGE + 1)
        self._addresses = {
            name: -(-(self._runtime.free + sum(sizes[:n])) // _ALIGNMENT) * _ALIGNMENT
            for n, name in enumerate(records)
        }
        self._held: dict[str, bytes] = {}

    def call(self, name: str) -> int:
        addresses = [self._addresses[record] for record in layout.built()["functions"][name]]
        return int(self._runtime.call(name, *addresses))

    def hold(self, record: str, data: bytes) -> None:
        """Put these bytes at the start of a record, unless they are the ones last put there."""
        if self._held.get(record) is not data:
            self._runtime.write(self._addresses[record], data)
            self._held[record] = data

    def write(self, record: str, **values: int | bytes | Iterable[int]) -> None:
        for name, value in values.items():
            offset, size, code = layout.record(record).fields[name]
            if not isinstance(value, bytes):
                value = array(code, [value] if isinstance(value, int) else value).tobytes()
            assert len(value) <= size, name
            self._runtime.write(self._addresses[record] + offset, value)

    def read(self, record: str, name: str, count: int = 1) -> "array[int]":
        offset, _, code = layout.record(record).fields[name]
        numbers = array(code)
        address = self._addresses[record] + offset
        numbers.frombytes(self._runtime.read(address, count * numbers.itemsize))
        return numbers

    def read_whole(self, record: str, name: str) -> bytes:
        offset, size, _ = layout.record(record).fields[name]
        return bytes(self._runtime.read(self._addresses[record] + offset, size))


def on_instance(work: Callable[[Instance], Result]) -> Result:
    """Run `work` on a copy of the module. One that failed or was interrupted is not used again."""
    if lacking := why_unavailable():
        raise PresidentError(lacking)
    host = _host()
    try:
        instance = _idle.pop()
    except IndexError:
        instance = Instance(host)
    try:
        result = work(instance)
    except host.TRAPS as trap:
        raise PresidentError(
            "The compiled engine met a fault of its own, and has started afresh. "
            f'engine="python" does without it. The fault was: {str(trap).strip()}'
        ) from trap
    if len(_idle) < _MOST_IDLE:
        _idle.append(instance)
    return result


def is_available() -> bool:
    """The first call loads the module."""
    return why_unavailable() is None


def why_unavailable() -> str | None:
    with _loading:
        return _load()


@cache
def _load() -> str | None:
    if edited := sources.edited(layout.built()["sources"]):
        stale = f"The compiled engine is older than {edited[0]}. Rebuild it with `make engine`."
        warnings.warn(f"{stale} Until then, the Python engine answers.", stacklevel=2)
        return stale
    try:
        _host().load()
        atexit.register(_let_go)
    # Each platform and browser that cannot run it fails in its own way.
    except Exception as error:
        return f"The compiled engine cannot run here: {error}"
    return None


def _let_go() -> None:
    """wasmtime cannot free its objects once Python has begun to take its modules apart."""
    _idle.clear()
    _host().load.cache_clear()


def _host() -> ModuleType:
    return import_module(".browser" if sys.platform == "emscripten" else ".desktop", __package__)
