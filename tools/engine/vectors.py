"""Many numbers at once, for Expert's network. LLVM picks each machine's own instructions."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba.core import cgutils, types
from numba.extending import intrinsic, models, register_model

from president_widget.bots.expert_bot.network import MAX_ACTIVATION, SECOND

# So many units of the first layer fit a processor's registers.
SPAN = 64
_SHORT, _INT, _LONG = map(ir.IntType, (16, 32, 64))
_EIGHT = ir.VectorType(_SHORT, 8)


class _Vector(types.Type):
    def __init__(self, lane: Any, count: int) -> None:
        self.code = ir.VectorType(lane, count)
        super().__init__(str(self.code))


register_model(_Vector)(lambda manager, kind: models.PrimitiveModel(manager, kind, kind.code))
_UNITS, _SUMS = _Vector(_SHORT, SPAN), _Vector(_INT, SECOND)


def _giving(result: Any) -> Callable[[Callable[..., Any]], Any]:
    """Make a function for compiled code of one that writes its instructions.

    An array is handed over as its address.
    """

    def decorate(write: Callable[..., Any]) -> Any:
        def code(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            pairs = zip(signature.args[0], cgutils.unpack_tuple(builder, given[0]), strict=True)
            values = [
                context.make_array(kind)(context, builder, value).data
                if isinstance(kind, types.Array)
                else value
                for kind, value in pairs
            ]
            return write(builder, *values) or context.get_dummy_value()

        return intrinsic(lambda context, *kinds: (result(types.StarArgTuple(kinds)), code))

    return decorate


@_giving(_UNITS)
def no_units(builder: Any) -> Any:
    return _UNITS.code(None)


@_giving(_UNITS)
def load_units(builder: Any, array: Any, at: Any) -> Any:
    return builder.load(_place(builder, array, at, _UNITS.code), align=2)


@_giving(types.void)
def store(builder: Any, array: Any, at: Any, vector: Any) -> None:
    builder.store(vector, _place(builder, array, at, vector.type), align=2)


@_giving(_UNITS)
def add_times(builder: Any, units: Any, row: Any, factor: Any) -> Any:
    """In 16 bits, which may wrap round on the way."""
    factors = _spread(builder, builder.trunc(factor, _SHORT), SPAN)
    return builder.add(units, builder.mul(row, factors))


@_giving(_UNITS)
def activated(builder: Any, units: Any) -> Any:
    for beyond, limit in (("<", _UNITS.code(None)), (">", _UNITS.code([MAX_ACTIVATION] * SPAN))):
        units = builder.select(builder.icmp_signed(beyond, units, limit), limit, units)
    return units


@_giving(types.int64)
def active_pairs(builder: Any, units: Any) -> Any:
    """A bit for each two activated units, unless both are zero."""
    pairs = builder.bitcast(units, ir.VectorType(_INT, SPAN // 2))
    bits = _LONG(0)
    for at in range(0, SPAN // 2, 4):
        four = _lanes(builder, pairs, range(at, at + 4))
        found = builder.bitcast(builder.icmp_signed(">", four, four.type(None)), ir.IntType(4))
        bits = builder.or_(bits, builder.shl(builder.zext(found, _LONG), _LONG(at)))
    return bits


@_giving(_SUMS)
def no_sums(builder: Any) -> Any:
    return _SUMS.code(None)


@_giving(_SUMS)
def add_products(builder: Any, sums: Any, units: Any, at: Any, weights: Any) -> Any:
    """Add the two units `at` a place to each sum, times its two `weights`."""
    pair = builder.load(_place(builder, units, at, _INT), align=2)
    pairs = builder.bitcast(_spread(builder, pair, 4), _EIGHT)
    places = [_place(builder, weights, _LONG(n), _EIGHT) for n in range(0, 2 * SECOND, 8)]
    parts = [dot(builder, builder.load(place, align=2), pairs) for place in places]
    while len(parts) > 1:
        both = _indexes(range(2 * parts[0].type.count))
        parts = [builder.shuffle_vector(*parts[n : n + 2], both) for n in range(0, len(parts), 2)]
    return builder.add(sums, parts[0])


def dot(builder: Any, left: Any, right: Any) -> Any:
    """Multiply eight numbers by eight, and add each two neighbours. See `shortcuts` too."""
    products = builder.mul(*(builder.sext(each, ir.VectorType(_INT, 8)) for each in (left, right)))
    return builder.add(*(_lanes(builder, products, range(first, 8, 2)) for first in (0, 1)))


def _place(builder: Any, array: Any, at: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(array, [at]), kind.as_pointer())


def _spread(builder: Any, number: Any, count: int) -> Any:
    first = builder.insert_element(ir.VectorType(number.type, count)(None), number, _INT(0))
    return _lanes(builder, first, [0] * count)


def _lanes(builder: Any, vector: Any, indexes: Any) -> Any:
    return builder.shuffle_vector(vector, vector, _indexes(indexes))


def _indexes(indexes: Any) -> Any:
    return ir.VectorType(_INT, len(indexes))(list(indexes))
