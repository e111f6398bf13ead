"""What makes numba's code faster as WebAssembly. Scripts that compile for a processor do without.

The engine uses no negative index and no negative divisor, so the code for those is left out.
That replaces two functions of numba's: if they are renamed, the module is slower but still right.
"""

import re
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.cpython import numbers, slicing

from . import vectors

_SOLE_ACCESS = r"ptr (%arg\.(tables|moves)[,)])", r"ptr noalias \1"


def take_shortcuts() -> None:
    slicing.fix_index = _index_as_it_is
    numbers.int_divmod_signed = _divmod
    vectors.dot = _dot


def with_promises(code: str) -> str:
    """Tell LLVM two things about numba's code that it cannot see for itself.

    An address lies after the one that it is reckoned from, so a load can add a field's offset.
    And a function reaches its `tables` and its `moves` by those names alone.
    """
    code = re.sub(r"= getelementptr (inbounds )?", "= getelementptr inbounds nuw ", code)
    return re.sub(r"(?m)^define .*", lambda line: re.sub(*_SOLE_ACCESS, line[0]), code)


def _index_as_it_is(builder: Any, index: Any, size: Any) -> Any:
    return index


def _dot(builder: Any, left: Any, right: Any) -> Any:
    """One instruction, which LLVM does not find by itself."""
    kind = ir.FunctionType(ir.VectorType(ir.IntType(32), 4), [left.type, right.type])
    return builder.call(builder.module.declare_intrinsic("llvm.wasm.dot", fnty=kind), [left, right])


def _divmod(context: Any, builder: Any, kind: Any, number: Any, divisor: Any) -> tuple[Any, Any]:
    """Rounding down with no branch: below zero, `n // d` is `~(~n // d)`."""
    with cgutils.if_unlikely(builder, cgutils.is_neg_int(builder, divisor)):
        trap = ir.FunctionType(ir.VoidType(), [])
        builder.call(builder.module.declare_intrinsic("llvm.trap", fnty=trap), [])
    sign = builder.ashr(number, number.type(number.type.width - 1))
    quotient = builder.xor(builder.udiv(builder.xor(number, sign), divisor), sign)
    return quotient, builder.sub(number, builder.mul(quotient, divisor))
