"""Two workers against one: `python benchmarks/workers.py`, on a quiet machine. About 90 seconds.

For each engine, a short trial sizes a run of `simulate` with four Hard bots that takes one worker
about 18 seconds. The same run is then timed with jobs=1 and jobs=2, starting the workers included,
and the two must give the same figures.

A last run finds the workers already started, which shows what the start costs and what two busy
cores do. The start is mostly three processes that each import joblib and numpy: the two workers and
joblib's resource tracker. That takes twice as long where those packages have no bytecode, as after
`uv pip install` under PYTHONDONTWRITEBYTECODE. `python -m compileall` on the environment makes it.
"""

from time import perf_counter

from president_widget import Rules, simulate
from president_widget.experiments import Result

SECONDS = 18
TRIAL_MATCHES = {"compiled": 3_000, "python": 15}


def timed(engine: str, matches: int, jobs: int) -> tuple[Result, float]:
    began = perf_counter()
    result = simulate(
        Rules(), seats="hard", matches=matches, seed=1, engine=engine, jobs=jobs, progress=False
    )
    return result, perf_counter() - began


def main() -> None:
    for engine, trial in TRIAL_MATCHES.items():
        timed(engine, 1, jobs=1)
        matches = round(trial * SECONDS / timed(engine, trial, jobs=1)[1])
        (alone, one), (together, two), (_, again) = (timed(engine, matches, n) for n in (1, 2, 2))
        if not alone.to_pandas().equals(together.to_pandas()):
            raise SystemExit(f"The figures differ on the {engine} engine.")
        print(
            f"{engine:8} {matches:9,} matches: one worker {one:.1f} s, two {two:.1f} s, "
            f"ratio {one / two:.2f}, same figures; once started {again:.1f} s, {one / again:.2f}"
        )


if __name__ == "__main__":
    main()
