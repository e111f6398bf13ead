"""Compiled stand-ins for the few functions that numba cannot take as Python has them."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba.core import cgutils, types
from numba.cpython.unsafe.numbers import leading_zeros, trailing_zeros
from numba.extending import intrinsic, overload

from president_widget.bots.safe_play.choice import overwrite
from president_widget.core import chance, machine, state
from president_widget.core.plays import play
from president_widget.core.plays.play import Play

from .linking import ForLinking

# No check for zero at each division, and no counting of references, so no allocation either.
OPTIONS: dict[str, Any] = {
    "error_model": "numpy",
    "_nrt": False,
    "no_cfunc_wrapper": True,
    "pipeline_class": ForLinking,
}
REPLACED: set[Callable[..., Any]] = set()
_GAMMA = np.uint64(chance.GAMMA)


def _compiled_form_of(function: Callable[..., Any]) -> Callable[[Any], None]:
    def register(form: Any) -> None:
        REPLACED.add(function)
        options: Any = {**OPTIONS, "forceinline": True}
        overload(function, jit_options=options, strict=False)(lambda *arguments: form)

    return register


@intrinsic
def _population(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, given: builder.ctpop(given[0])


def _copy_record(context: Any, target: Any, source: Any) -> Any:
    """Make one record the same as another."""

    def code(context: Any, builder: Any, signature: Any, given: Any) -> None:
        size = context.get_constant(types.intp, target.size)
        cgutils.raw_memcpy(builder, given[0], given[1], size, 1)

    return types.void(target, source), code


copy_record: Any = intrinsic(_copy_record)


@_compiled_form_of(machine.lowest_bit)
def _lowest_bit(bits: int) -> int:
    return int(trailing_zeros(np.int64(bits)))  # type: ignore[call-arg]


@_compiled_form_of(machine.highest_bit)
def _highest_bit(bits: int) -> int:
    return 63 - int(leading_zeros(np.int64(bits)))  # type: ignore[call-arg]


@_compiled_form_of(machine.count_bits)
def _count_bits(bits: int) -> int:
    return int(_population(np.int64(bits)))  # type: ignore[call-arg]


@_compiled_form_of(machine.low_product)
def _low_product(left: int, right: int) -> np.int64:
    """Unsigned, because the optimiser takes it for granted that signed numbers never overflow."""
    return np.int64(np.uint64(left) * np.uint64(right))


@_compiled_form_of(chance.draw)
def _draw(key: int, counter: int) -> np.int64:
    """The same 64 bits, with the machine's own wrapping in place of masks."""
    bits = np.uint64(key) + np.uint64(counter + 1) * _GAMMA
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return np.int64(bits ^ (bits >> np.uint64(31)))


@_compiled_form_of(state.tell)
def _tell(state: Any, what: int, seat: int, other: int, number: int) -> None:
    pass


@_compiled_form_of(play.keep)
def _keep(moves: Any, play: Play) -> None:
    for field in range(len(play)):
        moves.plays[np.uint64(moves.count), field] = play[field]
    moves.count += 1


@_compiled_form_of(overwrite)
def _overwrite(moves: Any, index: int, play: Play) -> None:
    for field in range(len(play)):
        moves.plays[np.uint64(index), field] = play[field]


@_compiled_form_of(play.kept)
def _kept(moves: Any, index: int) -> Play:
    r = moves.plays[np.uint64(index)]
    return Play(r[0], r[1], r[2], r[3], r[4], r[5], r[6], r[7], r[8], r[9], r[10], r[11], r[12])
