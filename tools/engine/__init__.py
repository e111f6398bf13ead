"""Builds the compiled engine, `president_widget/compiled/engine.wasm`. `make engine` runs this.

numba turns the core, the bots and the loops of this folder into LLVM's code, LLVM turns that into
WebAssembly, and a linker makes one module of it. Start with `exports/`, and then `build.py`.
"""
