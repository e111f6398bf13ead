"""The record of a tournament: its terms, and a line for each deal, retirement and restart.

Lines are only ever added. They are kept on disk, so that memory does not grow with the deals.
"""

import pickle
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from tempfile import TemporaryFile
from typing import Any, NamedTuple
from weakref import finalize

from .. import checks
from ..core.plays.play import MAX_MOVES
from ..errors import RulesError
from ..rules.hooks import own_classes
from ..rules.move_limits import most_choices
from ..rules.rules import Rules
from .deals import Lineup, key_of
from .entries.entrants import Listing
from .players import Failure, Terms

# Of each kind and entry, so many faults keep their words.
KEPT_FAULTS = 10
MAX_DEALS = 10**9
MAX_SEED = 2**256 - 1


class Head(NamedTuple):
    terms: Terms
    seed: int
    deals: int  # For each entry, as asked for.
    entries: tuple[Listing, ...]  # An entry is known by its index here, which it keeps.
    files: tuple[Mapping[str, int], ...]  # The checksums of each entry's files, by name.
    founders: int  # The entries after so many joined when the run was resumed.
    left_out: tuple[Listing, ...]

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(entry.name for entry in self.entries)

    @property
    def key(self) -> bytes:
        return key_of(self.seed, self.names[: self.founders])


class Round(NamedTuple):
    moves: str  # With commas between.
    places: Sequence[int]
    points: Sequence[int]
    fallbacks: Sequence[int]  # The indices of the moves that the referee made.
    faults: Sequence[tuple[int, int, Failure]]  # Each after its move's index and its seat.


class PlayedDeal(NamedTuple):
    number: int  # Its cards follow from this.
    table: Lineup
    rounds: Sequence[Round]  # By rotation.


class Retirement(NamedTuple):
    entry: int
    why: str
    fault: Failure | None = None  # If it did not load.


class Restart(NamedTuple):
    """An entry was mended. Its retirement is over, and no earlier deal at its tables counts."""

    entry: int


Line = PlayedDeal | Retirement | Restart


def terms_of(rules: Rules, seconds: object, memory: object) -> Terms:
    if own_classes(rules):
        raise RulesError(
            "A tournament sends its rules to the entries as data, so it cannot use a HouseRule "
            "class. Write the rule as a When."
        )
    if most_choices(rules) > MAX_MOVES:
        raise RulesError(
            f"A tournament sends each entry all its legal moves, at most {MAX_MOVES:,}, and under "
            "these rules a hand could have more ways to choose cards. Deal smaller hands."
        )
    megabytes = checks.whole("memory, in MB,", memory, 50, 10**7)
    return Terms(rules, checks.seconds("seconds", seconds, 0.001, 3_600), megabytes)


class Scorebook:
    """Its temporary file is deleted along with it."""

    def __init__(self, head: Head) -> None:
        self.head = head
        self._file = TemporaryFile()  # noqa: SIM115
        finalize(self, self._file.close)
        self.end = self.dealt = 0  # The file's length, and the number of the next deal.
        self.retired: dict[int, Retirement] = {}
        self._starts: dict[int, int] = {}  # By restarted entry, the first deal that counts.
        # The last deal looked up and its offset, so that a loop over the games reads each once.
        self._bookmark = 0, 0

    def add(self, lines: Iterable[Line]) -> None:
        """All of them or, on an interrupt, none."""
        self._file.seek(self.end)
        dealt, retired, starts = self.dealt, dict(self.retired), dict(self._starts)
        for line in lines:
            if isinstance(line, PlayedDeal):
                dealt += 1
            elif isinstance(line, Retirement):
                retired[line.entry] = line
            else:
                retired.pop(line.entry, None)
                starts[line.entry] = dealt
            self._file.write(pickle.dumps(line))
        end, self._bookmark = self._file.tell(), (0, 0)
        self.end, self.dealt, self.retired, self._starts = end, dealt, retired, starts

    def __iter__(self) -> Iterator[Line]:
        return self.since(0)

    def since(self, end: int) -> Iterator[Line]:
        """The lines that were added since `end` had that value."""
        return (line for _, line in self._lines_from(end))

    def deals(self) -> Iterator[PlayedDeal]:
        """Those that count."""
        return (deal for _, deal in self._deals_from(0))

    def deal(self, index: int) -> PlayedDeal:
        """Among those that count."""
        first, start = self._bookmark if self._bookmark[0] <= index else (0, 0)
        for offset, deal in islice(self._deals_from(start), index - first, None):
            self._bookmark = index, offset
            return deal
        raise IndexError(index)

    def _deals_from(self, start: int) -> Iterator[tuple[int, PlayedDeal]]:
        for offset, line in self._lines_from(start):
            if isinstance(line, PlayedDeal) and all(
                line.number >= self._starts.get(entry, 0) for entry in line.table
            ):
                yield offset, line

    def _lines_from(self, offset: int) -> Iterator[tuple[int, Line]]:
        while offset < self.end:
            self._file.seek(offset)
            line = pickle.load(self._file)
            start, offset = offset, self._file.tell()
            yield start, line

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorebook, (self.head,), list(self)

    def __setstate__(self, lines: list[Line]) -> None:
        self.add(lines)
