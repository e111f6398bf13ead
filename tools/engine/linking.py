"""A numba pipeline for functions that only compiled code calls.

numba optimises each function with all that it calls, and makes machine code of it, only to do both
again in every caller. This pipeline leaves both to the outermost function. It overrides two private
methods of numba's: if they are renamed, compiling is slow again but still right.
"""

from types import SimpleNamespace
from typing import Any

from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Unfinished(JITCodeLibrary):
    _is_left_out = False

    def _optimize_final_module(self) -> None:
        pass

    def _finalize_final_module(self) -> None:
        self._finalized = self._is_left_out = True

    @property
    def codegen(self) -> Any:
        # With no machine code, there is no place for the address of the function's globals.
        return SimpleNamespace(set_env=lambda *_: None) if self._is_left_out else super().codegen


class ForLinking(Compiler):
    def define_pipelines(self) -> Any:
        codegen = self.state.targetctx.codegen()
        self.state.library = _Unfinished(codegen, "linked")  # type: ignore[no-untyped-call]
        return super().define_pipelines()  # type: ignore[no-untyped-call]
