"""Expert's networks: their weights files, and the arithmetic on the standard library.

The rows of the first layer that the facts name are summed, then pass through a second layer to
two outputs: the move's score, and the points to expect after it, which only training uses.
All of it is in integers, so every machine and both engines get the same score. The first
layer's sums have 16 bits, which is over four times what play comes to.
"""

import struct
from array import array
from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from operator import add, mul

from . import features
from .family import rows

FIRST, SECOND, OUTPUTS = 192, 32, 2
# The first layer and all activations count in 256ths, the later weights in 1,024ths.
UNIT, SHIFT = 256, 10
# In training, a move was e times as likely as one that scored so much less.
LOGIT = UNIT << SHIFT
# With these bounds, a sum of the second layer fits 32 bits.
MAX_ACTIVATION, MAX_WEIGHT = 2047, 4096

# One network knows the games with sets alone, and one the whole family. The third is the family's,
# trained further on Big Two, which made it weaker in other games.
SETS, FAMILY, BIG_TWO = range(3)
FILES = ("sets.bin", "family.bin", "big_two.bin")
ROWS = (features.ROWS, rows.ROWS, rows.ROWS)


def header(which: int) -> bytes:
    """A name, the format's number and the layers' sizes.

    The weights follow as little-endian int16, row by row: first[rows, FIRST],
    second[SECOND, FIRST], its bias[SECOND] and third[OUTPUTS, SECOND].
    """
    return struct.pack("<8s5H", b"PWEXPERT", 1, ROWS[which], FIRST, SECOND, OUTPUTS)


@cache
def weight_bytes(which: int) -> bytes:
    data = (files(__package__) / FILES[which]).read_bytes()
    assert data.startswith(header(which)), f"{FILES[which]} was trained for another network."
    weights = data.removeprefix(header(which))
    if which == BIG_TWO:
        # Its file holds what it adds to the family's weights, which packs into a third of the room.
        sums = map(add, array("h", weights), array("h", weight_bytes(FAMILY)))
        return array("h", sums).tobytes()
    return weights


class _Lanes:
    """Vectors as one big integer, 32 bits to a number, so that one `+` adds two whole vectors."""

    def __init__(self, size: int, lane: str) -> None:
        """`lane` is `struct`'s code for what is read of each 32 bits."""
        self._layout, self._reading = struct.Struct(f"<{size}i"), struct.Struct("<" + lane * size)
        self._signs = sum(1 << 32 * lane + 31 for lane in range(size))

    def pack(self, numbers: Sequence[int]) -> int:
        return (int.from_bytes(self._layout.pack(*numbers), "little") ^ self._signs) - self._signs

    def unpack(self, vector: int) -> tuple[int, ...]:
        unsigned = vector + self._signs ^ self._signs
        return self._reading.unpack(unsigned.to_bytes(self._layout.size, "little"))


class Network:
    def __init__(self, data: bytes) -> None:
        numbers = struct.unpack(f"<{len(data) // 2}h", data)
        second_at = len(numbers) - SECOND * (FIRST + 1 + OUTPUTS)
        bias_at = second_at + SECOND * FIRST
        self._wide, self._narrow = _Lanes(FIRST, "hxx"), _Lanes(SECOND, "i")
        self._rows = [
            self._wide.pack(numbers[at : at + FIRST]) for at in range(0, second_at, FIRST)
        ]
        self._rows += [-row for row in reversed(self._rows)]  # At the index `~fact`.
        self._columns = [
            self._narrow.pack(numbers[second_at + unit : bias_at : FIRST]) for unit in range(FIRST)
        ]
        self._bias = numbers[bias_at : bias_at + SECOND]
        self._third = numbers[bias_at + SECOND : bias_at + 2 * SECOND]

    def summed(self, facts: Sequence[int]) -> int:
        """The first layer's share for a list of facts. Shares add up with `+`."""
        return sum(map(self._rows.__getitem__, facts[1 : facts[0] + 1]))

    def score(self, summed: int) -> int:
        units = zip(self._wide.unpack(summed), self._columns, strict=True)
        sums = sum([min(unit, MAX_ACTIVATION) * column for unit, column in units if unit > 0])
        second = zip(self._narrow.unpack(sums), self._bias, strict=True)
        return sum(map(mul, [max(0, (unit >> SHIFT) + bias) for unit, bias in second], self._third))


@cache
def network(which: int) -> Network:
    return Network(weight_bytes(which))
