"""The compiled engine: the core and the bots up to Expert, as one WebAssembly module.

It has no rules of its own. `make engine` builds it from the package's Python, with `tools/engine`.
`instances` lends it out, on wasmtime or, in a browser, on the browser's own runtime.
"""
