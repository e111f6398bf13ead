"""Running a job in batches: on workers, with progress, and keeping what an interrupt finds done."""

import pickle
import sys
import warnings
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from itertools import islice
from math import comb
from threading import Event
from time import perf_counter
from typing import Any, Protocol, Self, TypeVar

from .. import checks
from ..bots.compiled_bots import unless_called_off
from ..compiled.instances import why_unavailable
from ..errors import PresidentError
from ..words import name_of
from .engines import is_built_in, why_interpreted
from .extras import has, how_to_install, need, progress_bar
from .simulation.measures import Measures
from .simulation.plans import Matches, Plan

BATCH_SECONDS = 0.2
# Each batch has sums for each pair of variants. Without this extra time, it would do little else.
_SECONDS_PER_PAIR = 0.003
SLOW_SECONDS = 15
# Keeps a batch's arrays small, however fast it is played.
MAX_BATCH_ROUNDS = 50_000
MAX_JOBS = 4_096


class _Adds(Protocol):
    def __add__(self, other: Self, /) -> Self: ...


Part = TypeVar("Part", bound=_Adds)
Value = TypeVar("Value")
# Plays `count` numbered items, from the number `first`.
Job = Callable[[int, int], Part]


def run(
    job: Job[Part],
    plans: Sequence[Plan],
    total: int,
    unit: str,
    jobs: int | None,
    progress: bool,
    measures: Measures | None = None,
) -> Part:
    """Add up the job's parts for items 0 to `total`, or as far as an interrupt lets it come.

    Parts are added in order, so an interrupted run equals a shorter one.
    """
    workers = workers_for(jobs)
    largest = MAX_BATCH_ROUNDS // max(plan.rounds for plan in plans)
    batches = _Batches(
        total, workers, largest, BATCH_SECONDS + _SECONDS_PER_PAIR * comb(len(plans), 2)
    )
    may_advise = progress
    kept, done, began = None, 0, perf_counter()
    try:
        with (
            progress_bar(total, unit, progress) as advance,
            closing(_parts(job, batches, workers, plans, measures or {})) as parts,
        ):
            for part, count, seconds in parts:
                kept = part if kept is None else kept + part
                done += count
                batches.learn(count, seconds)
                advance(count)
                spent = perf_counter() - began
                left = spent / done * (total - done)
                if may_advise and spent > 1 and left > SLOW_SECONDS:
                    may_advise = False
                    if advice := _advice(plans, workers, bool(measures)):
                        print(f"\rAbout {_duration(left)} to go. {advice}", file=sys.stderr)
    except KeyboardInterrupt:
        if kept is None:
            raise
    assert kept is not None
    return kept


class _Batches(Iterator[tuple[int, int]]):
    """Ranges of items, sized to take a moment each. Their sizes change no figure."""

    def __init__(self, total: int, workers: int, largest: int, seconds: float) -> None:
        self.total, self.workers, self.largest, self.seconds = total, workers, largest, seconds
        self.first, self.size = 0, 1

    def __next__(self) -> tuple[int, int]:
        first, left = self.first, self.total - self.first
        if not left:
            raise StopIteration
        count = max(1, min(self.size, self.largest, left // self.workers))
        self.first += count
        return first, count

    def learn(self, count: int, seconds: float) -> None:
        self.size = int(count * self.seconds / max(seconds, self.seconds / 16))


def _timed(job: Job[Part], first: int, count: int) -> tuple[Part, int, float]:
    began = perf_counter()
    return job(first, count), count, perf_counter() - began


def _parts(
    job: Job[Part], batches: _Batches, workers: int, plans: Sequence[Plan], measures: Measures
) -> Generator[tuple[Part, int, float], None, None]:
    if workers == 1:
        return (_timed(job, *batch) for batch in batches)
    # Whole compiled matches run outside Python's lock, and threads take no time to start.
    threads = all(isinstance(plan, Matches) and plan.runs_in_module for plan in plans)
    prefer = "threads" if threads and not measures else None
    if not getattr(_backend(prefer), "uses_threads", False):
        job = _for_workers(job, plans, measures)
        return in_order(_timed, ((job, *batch) for batch in batches), workers, prefer)
    return _on_threads(job, batches, workers, prefer)


def _on_threads(
    job: Job[Part], batches: _Batches, workers: int, prefer: str | None
) -> Generator[tuple[Part, int, float], None, None]:
    off = Event()
    try:
        calls = ((off, _timed, job, *batch) for batch in batches)
        yield from in_order(unless_called_off, calls, workers, prefer)
    finally:
        off.set()


def in_order(
    function: Callable[..., Value],
    calls: Iterable[tuple[Any, ...]],
    workers: int,
    prefer: str | None = None,
) -> Generator[Value, None, None]:
    """What a function gives for each tuple of arguments, on whichever back end joblib has.

    `prefer` is joblib's hint, and counts only if the user's `parallel_config` gives none.
    """
    if workers == 1:
        yield from (function(*arguments) for arguments in calls)
        return
    from joblib import Parallel, delayed

    backend = _backend(prefer)
    tasks = (delayed(function)(*arguments) for arguments in calls)
    options: dict[str, Any] = {"n_jobs": workers, "batch_size": 1, "backend": backend}
    if backend.supports_return_generator:
        with warnings.catch_warnings():
            # joblib warns of the tasks that an interrupt leaves behind, which is the intent.
            warnings.filterwarnings("ignore", ".*adjusting the input task iterator", UserWarning)
            yield from Parallel(return_as="generator", **options)(tasks)
    else:
        with Parallel(**options) as parallel:
            while wave := list(islice(tasks, 4 * workers)):
                yield from parallel(wave)


def _backend(prefer: str | None) -> Any:
    from joblib.parallel import get_active_backend

    return get_active_backend(prefer=_configured("prefer") or prefer)[0]


def _configured(name: str) -> Any:
    """What the user's `parallel_config` says, or None."""
    from joblib import parallel_config

    with parallel_config() as config:
        return config[name] if isinstance(config[name], str | int) else None


def _for_workers(job: Job[Part], plans: Sequence[Plan], measures: Measures) -> Job[Part]:
    """The job in a form that any back end can send, with the lambdas and a cell's classes in it."""
    from joblib import wrap_non_picklable_objects as wrapped

    own: list[tuple[str, object]] = [
        *((f"bot {name_of(bot)}", bot) for plan in plans for bot in plan.bots),
        *((f"rule {name_of(rule)}", rule) for plan in plans for rule in plan.rules.extra),
        *((f"measure {name!r}", function) for name, function in measures.items()),
    ]
    for label, part in own:
        try:
            pickle.dumps(wrapped(part))
        except Exception as error:
            raise PresidentError(
                f"The {label} cannot be sent to a worker: {error}. "
                "Make what it holds or uses picklable, or run with jobs=1."
            ) from error
    sendable: Job[Part] = wrapped(job, keep_wrapper=False)
    return sendable


def workers_for(jobs: int | None) -> int:
    if jobs is not None and not checks.whole("jobs", jobs, -MAX_JOBS, MAX_JOBS):
        checks.refuse("jobs", "a number of workers, or -1 for one per core", jobs)
    # None leaves the number to joblib.parallel_config, which needs joblib to be imported.
    if jobs == 1 or (jobs is None and not sys.modules.get("joblib")):
        return 1
    need("joblib", "More than one worker")
    from joblib import effective_n_jobs

    # Left to itself, joblib forgets the configured number once threads are preferred.
    return int(effective_n_jobs(jobs or _configured("n_jobs")))


def _advice(plans: Sequence[Plan], workers: int, is_measured: bool) -> str | None:
    """How a slow run could be made fast."""
    slow = [plan for plan in plans if plan.engine == "python"]
    if any(not why_interpreted(plan.rules, plan.bots) for plan in slow):
        return why_unavailable() or 'engine="auto" would be many times faster.'
    if workers == 1 and (is_measured or not all(is_built_in(p.rules, p.bots) for p in plans)):
        tip = (
            "Python runs your own rules, bots and measures on one core; jobs=-1 would use them all."
        )
        return tip if has("joblib") else f"{tip} For that, {how_to_install()}"
    return None


def _duration(seconds: float) -> str:
    for unit, length in (("hours", 3_600), ("minutes", 60)):
        if seconds >= 2 * length:
            return f"{seconds / length:,.0f} {unit}"
    return f"{seconds:.0f} seconds"
