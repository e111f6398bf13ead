"""Run a tournament: check that each entry loads, then play the deals in stages.

A stage is played as one batch for each rotation. Its size does not depend on the workers or the
clock, and retirements count from its end, so that a seed always gives the same result.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, count, islice
from math import gcd
from os import PathLike

from ..experiments.extras import progress_bar
from . import batches
from .checkpoints import Checkpoints
from .deals import Lineup, Schedule
from .entries.entrants import Entry
from .scorebook import Line, PlayedDeal, Restart, Retirement, Scorebook
from .workers import Spread, count_workers, worker_pool

# In deals for each entry. Short stages lose little to an interrupt, but start many processes.
_FIRST_STAGES, _STAGE = (10, 100), 100


def run(
    entries: Sequence[Entry],
    book: Scorebook,
    jobs: int | None,
    progress: bool,
    path: str | PathLike[str] | None = None,
) -> float:
    """Play what the scorebook lacks, and give the longest time that an answer took.

    Each finished stage goes to the file at `path`. An interrupt ends it early, if any has.
    """
    referee = _Referee(entries, book, jobs, path)
    try:
        referee.play(progress)
    except KeyboardInterrupt:
        referee.add([])
        if not book.dealt:
            raise
    return referee.slowest


class _Referee:
    def __init__(
        self,
        entries: Sequence[Entry],
        book: Scorebook,
        jobs: int | None,
        path: str | PathLike[str] | None,
    ) -> None:
        self.entries, self.book, self.head = entries, book, book.head
        self.seats, self.slowest = self.head.terms.rules.players, 0.0
        self.workers = count_workers(jobs, self._schedule().lacking(self.head.deals) * self.seats)
        self._checkpoints = None if path is None else Checkpoints(book, path)

    def play(self, progress: bool) -> None:
        with worker_pool(self.workers) as spread:
            self._check_loading(spread)
            schedule = self._schedule()
            rounds = schedule.lacking(self.head.deals) * self.seats
            stages = self._stages(schedule)
            # Enough stages at a time for every worker to get as many batches.
            width = min(self.workers // gcd(self.workers, self.seats), -(-self.workers // 2))
            wave: list[Sequence[Lineup]] = []
            with progress_bar(rounds, "rounds", progress) as bar:
                while wave := [
                    *wave,
                    *islice(stages, (width if self.book.dealt else 1) - len(wave)),
                ]:
                    wave = self._play_wave(wave, spread, bar)

    def add(self, lines: Iterable[Line]) -> None:
        self.book.add(lines)
        if self._checkpoints:
            self._checkpoints.keep()

    def _schedule(self) -> Schedule:
        schedule = Schedule(self.head.key, len(self.entries), self.seats, self.book.dealt)
        for deal in self.book.deals():
            schedule.note(deal.table)
        return schedule

    def _retired(self) -> dict[int, str]:
        return {entry: line.why for entry, line in self.book.retired.items()}

    def _check_loading(self, spread: Spread) -> None:
        """One that did not load before is tried again: what it lacked may have been installed."""
        retired = self.book.retired
        called = [
            index
            for index, entry in enumerate(self.entries)
            if not entry.built_in and (index not in retired or retired[index].fault)
        ]
        size = max(1, -(-len(called) // self.workers))
        groups = [called[start : start + size] for start in range(0, len(called), size)]
        calls = [([self.entries[index] for index in group], self.head.terms) for group in groups]
        failures = list(zip(called, chain(*spread(batches.try_loading, calls)), strict=True))
        self.add(
            Retirement(index, "It did not load.", failure) if failure else Restart(index)
            for index, failure in failures
            if failure != (retired[index].fault if index in retired else None)
        )

    def _stages(self, schedule: Schedule) -> Iterator[Sequence[Lineup]]:
        for deals in chain(_FIRST_STAGES, count(_FIRST_STAGES[-1] + _STAGE, _STAGE)):
            if stage := schedule.up_to(min(deals, self.head.deals)):
                yield stage
            if deals >= self.head.deals:
                return

    def _play_wave(
        self, wave: list[Sequence[Lineup]], spread: Spread, bar: Callable[[int], object]
    ) -> list[Sequence[Lineup]]:
        """Gives the stages that must be played again, since an entry retired before them."""
        head, first, retired, calls, again = self.head, self.book.dealt, self._retired(), [], []
        for stage in wave:
            batch = batches.Batch(head.terms, self.entries, head.key, first, stage, 0, retired)
            calls += [(batch._replace(rotation=rotation),) for rotation in range(self.seats)]
            first += len(stage)
        with closing(spread(batches.play, calls)) as outcomes:
            for stage in wave:
                is_valid, rotations = self._retired() == retired, []
                for played in islice(outcomes, self.seats):
                    rotations.append(played)
                    self.slowest = max(self.slowest, played.slowest)
                    bar(len(stage) if is_valid else 0)
                if is_valid:
                    self.add(self._lines(stage, rotations))
                else:
                    again.append(stage)
            next(outcomes, None)
        return again

    def _lines(self, stage: Sequence[Lineup], rotations: list[batches.PlayedBatch]) -> list[Line]:
        rounds = zip(*(played.rounds for played in rotations), strict=True)
        retired = {i: why for played in reversed(rotations) for i, why in played.retired.items()}
        return [
            *map(PlayedDeal, count(self.book.dealt), stage, rounds),
            *(Retirement(i, retired[i]) for i in sorted(retired.keys() - self.book.retired)),
        ]
