"""Run the compiled engine on the browser's own WebAssembly runtime, under Pyodide."""

from functools import cache
from typing import Any

from pyodide.ffi import JsException, to_js

from js import Uint8Array, WebAssembly  # type: ignore[attr-defined]

from .sources import MODULE

TRAPS = (JsException,)


@cache
def load() -> Any:
    return WebAssembly.Module.new(to_js(MODULE.read_bytes()))


class BrowserRuntime:
    """One copy of the module, with `pages` of memory for its records from the address `free` on."""

    def __init__(self, pages: int) -> None:
        self._exports = exports = WebAssembly.Instance.new(load()).exports
        exports.memory.grow(pages)
        self.free = int(getattr(exports, "__heap_base").value)
        self._memory = Uint8Array.new(exports.memory.buffer)

    def call(self, name: str, *addresses: int) -> int:
        return int(getattr(self._exports, name)(*addresses))

    def read(self, address: int, size: int) -> bytes:
        return bytes(self._memory.subarray(address, address + size).to_bytes())

    def write(self, address: int, data: bytes) -> None:
        self._memory.subarray(address, address + len(data)).assign(data)


start = BrowserRuntime
