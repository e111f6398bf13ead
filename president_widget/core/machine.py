"""Arithmetic on bits, which Python and compiled code each do in their own way.

`tools/engine/machine.py` has their compiled forms.
"""


def lowest_bit(bits: int) -> int:
    return (bits & -bits).bit_length() - 1


def highest_bit(bits: int) -> int:
    return bits.bit_length() - 1


def count_bits(bits: int) -> int:
    return bits.bit_count()


def low_product(left: int, right: int) -> int:
    """A product that may overflow, of which the caller keeps only some of the low 64 bits."""
    return left * right
