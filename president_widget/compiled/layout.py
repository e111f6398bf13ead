"""Find each field of the compiled engine's records, from the `layout.json` of its build."""

import json
from array import array
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from .sources import LAYOUT


class RecordField(NamedTuple):
    offset: int
    size: int
    # As the `array` module names its numbers. A record inside another counts as 64-bit numbers.
    code: str

    @property
    def length(self) -> int:
        return self.size // array(self.code).itemsize


class Record(NamedTuple):
    size: int
    fields: dict[str, RecordField]

    def packed(self, values: Mapping[str, int | Iterable[int]], base: bytes = b"") -> bytes:
        """A record with these values. Its other fields are those of `base`, or else zero."""
        record = bytearray(base or self.size)
        for name, value in values.items():
            offset, size, code = self.fields[name]
            data = array(code, [value] if isinstance(value, int) else value).tobytes()
            assert len(data) <= size, name
            record[offset : offset + len(data)] = data
        return bytes(record)


@cache
def built() -> dict[str, Any]:
    data: dict[str, Any] = json.loads(LAYOUT.read_bytes())
    return data


@cache
def record(name: str) -> Record:
    size, fields = built()["records"][name]
    return Record(size, {field: RecordField(*place) for field, place in fields.items()})


def signed(bits: int) -> int:
    """64 bits as the module holds them."""
    return bits - (bits >> 63 << 64)
