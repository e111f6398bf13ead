"""All that was played. It is kept on disk, so that memory does not grow with the deals."""

import pickle
from collections.abc import Iterable, Iterator, Sequence
from numbers import Real
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from weakref import finalize

from ... import checks
from ...errors import RulesError
from ...games.rules import Rules
from ...games.when import When
from .deals import Table, key_of
from .players import Slip, Terms

# Of each kind and entry, so many faults keep their words.
KEPT_FAULTS = 10
MAX_DEALS = 10**9
MAX_SEED = 2**256 - 1


class Head(NamedTuple):
    terms: Terms
    seed: int
    deals: int  # For each entry, as asked for.
    names: tuple[str, ...]
    ranked: int  # The entries after so many only fill the table.
    checksums: tuple[int, ...]  # Of the entries' files when the tournament began.

    @property
    def key(self) -> bytes:
        return key_of(self.seed, self.names)

    @property
    def tables(self) -> int:
        return self.tables_for(self.deals)

    def tables_for(self, deals: int) -> int:
        """How many deals in all give each entry so many, or one more."""
        return -(-deals * len(self.names) // self.terms.rules.players)


class Round(NamedTuple):
    moves: str  # With commas between.
    places: Sequence[int]
    points: Sequence[int]
    fallbacks: Sequence[int]  # The indices of the moves that the referee made.
    faults: Sequence[tuple[int, int, Slip]]  # Each after its move's index and its seat.


class Deal(NamedTuple):
    table: Table
    rounds: Sequence[Round]  # By rotation.


class Retirement(NamedTuple):
    entry: int
    why: str
    fault: Slip | None = None  # If it did not load.


Line = Deal | Retirement


def terms_of(rules: Rules, seconds: Any, memory: object) -> Terms:
    if not all(isinstance(rule, When) for rule in rules.extra):
        raise RulesError(
            "A tournament sends its rules to the entries as data, so it cannot use a HouseRule "
            "class. Write the rule as a When."
        )
    is_number = isinstance(seconds, Real) and not isinstance(seconds, bool)
    if not is_number or not 0.001 <= seconds <= 3_600:
        checks.refuse("seconds", "a number from 0.001 to 3,600", seconds)
    return Terms(rules, float(seconds), checks.whole("memory, in MB,", memory, 50, 10**7))


class Journal:
    """Its file has no name, and goes when the journal does."""

    def __init__(self, head: Head) -> None:
        self.head = head
        self._file = TemporaryFile()  # noqa: SIM115
        finalize(self, self._file.close)
        self._end = self._lines = 0
        # The last deal looked up and its offset, so that a loop over the games reads each once.
        self._bookmark = 0, 0

    def add(self, lines: Iterable[Line]) -> None:
        """All of them or, on an interrupt, none."""
        self._file.seek(self._end)
        added = sum(1 for line in lines if self._file.write(pickle.dumps(line)))
        self._end, self._lines = self._file.tell(), self._lines + added

    def __len__(self) -> int:
        return self._lines

    def __iter__(self) -> Iterator[Line]:
        return (line for _, line in self._lines_from(0))

    def deals(self) -> Iterator[Deal]:
        return (line for line in self if isinstance(line, Deal))

    def deal(self, number: int) -> Deal:
        index, start = self._bookmark if self._bookmark[0] <= number else (0, 0)
        for offset, line in self._lines_from(start):
            if isinstance(line, Deal):
                if index == number:
                    self._bookmark = number, offset
                    return line
                index += 1
        raise IndexError(number)

    def _lines_from(self, offset: int) -> Iterator[tuple[int, Line]]:
        while offset < self._end:
            self._file.seek(offset)
            line = pickle.load(self._file)
            start, offset = offset, self._file.tell()
            yield start, line

    def __reduce__(self) -> tuple[Any, ...]:
        return Journal, (self.head,), list(self)

    def __setstate__(self, lines: list[Line]) -> None:
        self.add(lines)
