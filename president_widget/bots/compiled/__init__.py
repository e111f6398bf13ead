"""The compiled engine: the core and the bots up to Expert, compiled by numba. It has no rules.

Importing any of its modules needs numba. Master and the experiments use it through `runner`.
"""

from importlib import import_module


def can_compile() -> bool:
    try:
        return not import_module("numba").config.DISABLE_JIT
    except ImportError:
        return False
