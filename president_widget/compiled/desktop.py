"""Run the compiled engine on wasmtime, under CPython."""

from functools import cache

import wasmtime

from .sources import MODULE

TRAPS = (wasmtime.Trap,)


@cache
def load() -> tuple[wasmtime.Engine, wasmtime.Module]:
    config = wasmtime.Config()
    # Its threads would each keep memory, and do not survive a fork.
    config.parallel_compilation = False
    engine = wasmtime.Engine(config)
    return engine, wasmtime.Module(engine, MODULE.read_bytes())


class WasmtimeRuntime:
    """One copy of the module, with `pages` of memory for its records from the address `free` on."""

    def __init__(self, pages: int) -> None:
        engine, module = load()
        store = self._store = wasmtime.Store(engine)
        self._exports = wasmtime.Instance(store, module, []).exports(store)
        memory, base = self._exports["memory"], self._exports["__heap_base"]
        assert isinstance(memory, wasmtime.Memory) and isinstance(base, wasmtime.Global)
        memory.grow(store, pages)
        self.free = int(base.value(store))
        # The memory never grows again, so it stays where it is.
        self._memory = memoryview(memory.get_buffer_ptr(store)).cast("B")

    def call(self, name: str, *addresses: int) -> int:
        function = self._exports[name]
        assert isinstance(function, wasmtime.Func)
        return int(function(self._store, *addresses))

    def read(self, address: int, size: int) -> bytes:
        return self._memory[address : address + size].tobytes()

    def write(self, address: int, data: bytes) -> None:
        self._memory[address : address + len(data)] = data


start = WasmtimeRuntime
