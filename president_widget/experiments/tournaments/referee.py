"""Running a tournament: the roll call, and then stage after stage of deals.

A stage is played as one heat for each rotation. Its size does not depend on the workers or the
clock, and retirements count from its end, so that a seed always gives the same result.
"""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import chain, count, islice
from math import gcd
from secrets import randbits
from typing import Any
from warnings import warn

from ... import checks, words
from ...errors import PresidentError
from ...games.rules import as_rules
from ..extras import has
from ..progress import progress_bar
from ..running import in_order, workers_for
from . import heats
from .deals import Table, tables
from .entries.field import INSIDE, Entry, field_of
from .journal import MAX_DEALS, MAX_SEED, Deal, Head, Journal, Line, Retirement, terms_of

DEALS, SECONDS, MEMORY = 500, 0.5, 1_000
# In deals for each entry. Short stages lose little to an interrupt, but start many processes.
_FIRST_STAGES, _STAGE = (10, 100), 100
# Each worker has a process for every entry, so more than this would need asking for.
_MOST_WORKERS = 4
_FEW_ROUNDS = 200


def prepare(
    entries: object, yardsticks: object, earlier: Journal | None, **given: Any
) -> tuple[list[Entry], Journal]:
    """The field, and a journal to go on with. What is `given` as None comes from `earlier`."""
    if INSIDE in os.environ:
        raise PresidentError(
            "An entry cannot start a check or a tournament. Take that line out of the file, or "
            'put it under if __name__ == "__main__":'
        )
    old: dict[str, Any] = {"rules": None, "deals": DEALS, "seconds": SECONDS, "memory": MEMORY}
    old["seed"] = randbits(128)
    if earlier is not None:
        old = earlier.head.terms._asdict() | earlier.head._asdict()
    chosen = old | {name: value for name, value in given.items() if value is not None}
    terms = terms_of(as_rules(chosen["rules"]), chosen["seconds"], chosen["memory"])
    field = field_of(entries, yardsticks, terms.rules.players)
    head = Head(
        terms,
        checks.whole("seed", chosen["seed"], 0, MAX_SEED),
        checks.whole("deals", chosen["deals"], 1, MAX_DEALS),
        tuple(entry.name for entry in field),
        sum(entry.is_ranked for entry in field),
        tuple(entry.checksum for entry in field),
    )
    journal = Journal(head)
    if earlier is not None:
        _check_alike(head, earlier.head)
        journal.add(earlier)
        by_name = {entry.name: entry for entry in field}
        field = [by_name[name] for name in earlier.head.names]
        journal.head = head._replace(names=earlier.head.names, checksums=earlier.head.checksums)
    return field, journal


def _check_alike(head: Head, old: Head) -> None:
    if odd := sorted(set(head.names) ^ set(old.names)):
        raise PresidentError(
            "To resume, give the same entries and yardsticks. "
            f"Only one of the two runs has {words.listed(odd[:5])}."
        )
    if (head.terms, head.seed) != (old.terms, old.seed):
        raise PresidentError("To resume, leave out rules, seconds, memory and seed: they stay.")
    before, now = (dict(zip(each.names, each.checksums, strict=True)) for each in (old, head))
    if changed := [name for name in now if now[name] != before[name]]:
        message = f"Changed since the run began, so old and new count as one: {', '.join(changed)}."
        warn(message, stacklevel=4)


def run(field: Sequence[Entry], journal: Journal, jobs: int | None, progress: bool) -> float:
    """Play what the journal lacks, and give the longest time that an answer took.

    An interrupt ends it early, if any deal is finished.
    """
    referee = _Referee(field, journal, jobs)
    try:
        referee.play(progress)
    except KeyboardInterrupt:
        if not referee.done:
            raise
    finally:
        if referee.workers > 1:
            _dismiss_workers()
    return referee.slowest


class _Referee:
    def __init__(self, field: Sequence[Entry], journal: Journal, jobs: int | None) -> None:
        self.field, self.journal, self.head = field, journal, journal.head
        self.seats = self.head.terms.rules.players
        self.done, self.retired, self.slowest = 0, dict[int, str](), 0.0
        for line in journal:
            self._note(line)
        self.workers = _workers(jobs, (self.head.tables - self.done) * self.seats)

    def play(self, progress: bool) -> None:
        if self.done >= self.head.tables:
            return
        with progress_bar((self.head.tables - self.done) * self.seats, "rounds", progress) as bar:
            self._call_roll()
            stages = self._stages()
            # Enough stages at a time for every worker to get as many heats.
            width = min(self.workers // gcd(self.workers, self.seats), -(-self.workers // 2))
            wave: list[Sequence[Table]] = []
            while wave := [*wave, *islice(stages, (width if self.done else 1) - len(wave))]:
                wave = self._play_wave(wave, bar)

    def _call_roll(self) -> None:
        absent = [i for i, e in enumerate(self.field) if not e.built_in and i not in self.retired]
        size = max(1, -(-len(absent) // self.workers))
        groups = [absent[start : start + size] for start in range(0, len(absent), size)]
        calls = [([self.field[index] for index in group], self.head.terms) for group in groups]
        slips = chain(*in_order(heats.try_loading, calls, self.workers))
        failed = zip(absent, slips, strict=True)
        self._add([Retirement(index, "It did not load.", slip) for index, slip in failed if slip])

    def _stages(self) -> Iterator[Sequence[Table]]:
        head, start = self.head, self.done
        schedule = islice(tables(head.key, len(self.field), self.seats), start, None)
        for deals in chain(_FIRST_STAGES, count(_FIRST_STAGES[-1] + _STAGE, _STAGE)):
            end = head.tables_for(min(deals, head.deals))
            if end > start:
                yield list(islice(schedule, end - start))
                start = end
            if start >= head.tables:
                return

    def _play_wave(
        self, wave: list[Sequence[Table]], bar: Callable[[int], object]
    ) -> list[Sequence[Table]]:
        """Gives the stages that must be played again, since an entry retired before them."""
        head, first, retired, calls, again = self.head, self.done, dict(self.retired), [], []
        for stage in wave:
            heat = heats.Heat(head.terms, self.field, head.key, first, stage, 0, retired)
            calls += [(heat._replace(rotation=rotation),) for rotation in range(self.seats)]
            first += len(stage)
        with closing(in_order(heats.play, calls, self.workers)) as outcomes:
            for stage in wave:
                is_valid, rotations = self.retired == retired, []
                for played in islice(outcomes, self.seats):
                    rotations.append(played)
                    self.slowest = max(self.slowest, played.slowest)
                    bar(len(stage) if is_valid else 0)
                if is_valid:
                    self._add(self._lines(stage, rotations))
                else:
                    again.append(stage)
            next(outcomes, None)
        return again

    def _lines(self, stage: Sequence[Table], rotations: list[heats.Played]) -> Iterator[Line]:
        yield from map(Deal, stage, zip(*(played.rounds for played in rotations), strict=True))
        retired = {i: why for played in reversed(rotations) for i, why in played.retired.items()}
        yield from (Retirement(i, retired[i]) for i in sorted(retired.keys() - self.retired))

    def _add(self, lines: Iterable[Line]) -> None:
        lines = list(lines)
        self.journal.add(lines)
        for line in lines:
            self._note(line)

    def _note(self, line: Line) -> None:
        if isinstance(line, Deal):
            self.done += 1
        else:
            self.retired[line.entry] = line.why


def _workers(jobs: int | None, rounds: int) -> int:
    if jobs is not None or not has("joblib"):
        return workers_for(jobs)
    from joblib import cpu_count
    from joblib.parallel import get_active_backend

    backend, configured = get_active_backend()
    if configured is not None or type(backend).__name__ != "LokyBackend":
        return workers_for(None)
    return min(int(cpu_count()), _MOST_WORKERS) if rounds > _FEW_ROUNDS else 1


def _dismiss_workers() -> None:
    """joblib would keep its own idle for five minutes. A cluster's are not ours to end."""
    from joblib.parallel import get_active_backend

    if type(get_active_backend()[0]).__name__ == "LokyBackend":
        from joblib.externals.loky import get_reusable_executor

        get_reusable_executor(reuse=True).shutdown()
