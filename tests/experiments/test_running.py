"""Long runs: workers, interrupts, progress, memory and the base install."""

import os
import signal
import subprocess
import sys
import threading
import tracemalloc
from itertools import count
from textwrap import dedent

import nbformat
import pytest
from joblib import parallel_config
from nbclient import NotebookClient

from president_widget import Game, Rules, analyse, bots, compare, simulate
from president_widget.experiments import extras, running


def figures(result):
    return result.to_pandas().to_csv()


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_workers_change_no_figure(engine):
    def experiments(jobs):
        options = {"seats": "random", "seed": 1, "engine": engine, "jobs": jobs}
        variants = {"a": Rules(rounds=2), "b": Rules(rounds=1, jokers=2)}
        results = (
            compare(variants, matches=25, **options),
            analyse(Game(seed=1), samples=5, **options),
        )
        return [figures(result) for result in results]

    assert experiments(2) == experiments(1)


@pytest.mark.slow
@pytest.mark.parametrize("backend", ["threading", "multiprocessing"])
def test_joblibs_configuration_takes_over(backend, monkeypatch):
    alone = simulate(Rules(rounds=1), seats="random", matches=40, seed=1, engine="python")
    used, parts = [], running._parts
    monkeypatch.setattr(running, "_parts", lambda *given: used.append(given[2]) or parts(*given))
    with parallel_config(backend=backend, n_jobs=2):
        together = simulate(Rules(rounds=1), seats="random", matches=40, seed=1, engine="python")
    assert used == [2] and figures(together) == figures(alone)


@pytest.mark.slow
@pytest.mark.parametrize("config", [{"prefer": "threads"}, {"require": "sharedmem"}])
def test_threads_can_be_asked_for_and_change_no_figure(config):
    threads, lock = set(), threading.Lock()

    def unpicklable(view):
        with lock:
            threads.add(threading.current_thread())
        return bots.easy(view)

    def experiments():
        game = Game(seed=1)
        game.step(bots.lowest)
        options = {"seats": [unpicklable, "expert", "hard", "random"], "seed": 1}
        results = (
            simulate(Rules(rounds=1), matches=8, **options),
            analyse(game, samples=2, **options),
        )
        return [figures(result) for result in results]

    with parallel_config(n_jobs=2, **config):
        together = experiments()
    assert threads and threading.main_thread() not in threads
    assert together == experiments()


def test_compiled_matches_take_threads_unless_processes_are_preferred():
    assert running._backend("threads").uses_threads
    with parallel_config(prefer="processes"):
        assert list(running.in_order(os.getpid, [()], 2, "threads")) != [os.getpid()]


DASK_CELLS = [
    '''
    from president_widget import HouseRule, Rules, Skip, simulate

    class TensSkip(HouseRule):
        """A 10 skips the next player."""

        def after(self, view, move):
            if move.rank == "10":
                yield Skip()

    def moody(view):
        return view.rng.choice(view.legal_moves[:2])

    def experiments():
        rules = Rules(rounds=2, extra=[TensSkip()])
        own = simulate(rules, seats=[moody, *["lowest"] * 3], matches=40, seed=1)
        built_in = simulate(Rules(), seats="random", matches=2_000, seed=1)
        return [(result.engine, result.to_pandas().to_csv()) for result in (own, built_in)]

    alone = experiments()
    ''',
    """
    from dask.distributed import Client, LocalCluster
    from joblib import parallel_config

    cluster = LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
    )
    with cluster, Client(cluster) as client, parallel_config(backend="dask"):
        together = experiments()
        tasks = client.run(lambda dask_worker: dask_worker.state.executed_count)
    print(together == alone, [engine for engine, _ in together], [n > 0 for n in tasks.values()])
    """,
]


@pytest.mark.slow
def test_a_dask_cluster_runs_a_notebooks_own_bot_and_rule(tmp_path):
    cells = [nbformat.v4.new_code_cell(dedent(cell)) for cell in DASK_CELLS]
    notebook = nbformat.v4.new_notebook(cells=cells)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": tmp_path}}).execute()
    printed = "".join(o.text for o in notebook.cells[-1].outputs if o.get("name") == "stdout")
    assert printed.strip() == "True ['python', 'compiled'] [True, True]"


def interrupting(after):
    calls = count()

    def lowest(view):
        if next(calls) == after:
            raise KeyboardInterrupt
        return bots.lowest(view)

    return lowest


def test_an_interrupted_run_equals_a_shorter_one():
    result = simulate(Rules(rounds=1), seats=interrupting(after=3_000), matches=10**9, seed=1)
    assert result.interrupted and 0 < result.matches < 45
    assert repr(result).startswith("Interrupted after")
    shorter = simulate(Rules(rounds=1), seats="lowest", matches=result.matches, seed=1)
    assert figures(result) == figures(shorter) and not shorter.interrupted


def test_an_interrupted_analysis_keeps_its_samples():
    analysis = analyse(Game(seed=1), seats=interrupting(after=2_000), samples=1_000)
    assert analysis.interrupted
    assert dict(analysis) == dict(analyse(Game(seed=1), seats="lowest", samples=analysis.samples))


def test_an_interrupt_before_any_result_is_passed_on():
    with pytest.raises(KeyboardInterrupt):
        simulate(seats=interrupting(after=5))


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_real_interrupt_stops_the_compiled_engine(jobs):
    script = f"""
        import signal
        from president_widget import simulate
        signal.signal(signal.SIGINT, signal.default_int_handler)
        result = simulate(seats="random", matches=10**12, seed=1, jobs={jobs})
        again = simulate(seats="random", matches=result.matches, seed=1, progress=False)
        print(result.interrupted, result.points == again.points)
    """
    command = [sys.executable, "-c", dedent(script)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        try:
            shown = b""
            while b"matches" not in shown and (more := process.stderr.read1()):
                shown += more
            process.send_signal(signal.SIGINT)
            printed, warned = process.communicate(timeout=120)
        finally:
            process.kill()
    assert printed.split() == [b"True", b"True"]
    assert b"Warning" not in warned and b"Traceback" not in warned


@pytest.mark.slow
def test_memory_does_not_grow_with_the_matches(monkeypatch):
    monkeypatch.setattr(running, "MAX_BATCH_ROUNDS", 2_000)

    def peak(matches):
        tracemalloc.start()
        simulate(Rules(rounds=1), seats="lowest", matches=matches, progress=False)
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    peak(1)
    assert peak(300_000) < 1.2 * peak(15_000)


def test_only_long_runs_show_progress(monkeypatch, capsys):
    simulate(matches=1)
    capsys.readouterr()
    monkeypatch.setattr(extras, "QUIET_SECONDS", 1_000)
    simulate(matches=5)
    monkeypatch.setattr(extras, "QUIET_SECONDS", 0)
    simulate(matches=5, progress=False)
    assert capsys.readouterr().err == ""
    simulate(matches=5)
    assert "0/5" in capsys.readouterr().err


def test_a_slow_run_says_once_how_to_be_fast(monkeypatch, capsys):
    monkeypatch.setattr(running, "perf_counter", count(step=10).__next__)
    simulate(Rules(rounds=1), seats="lowest", matches=6, engine="python")
    simulate(Rules(rounds=1), seats=interrupting(after=-1), matches=6)
    simulate(Rules(rounds=1), seats="lowest", matches=6)
    said = capsys.readouterr().err
    assert (said.count("to go"), said.count('engine="auto"'), said.count("jobs=-1")) == (2, 1, 1)


def run_python(script, *flags):
    command = [sys.executable, *flags, "-c", dedent(script)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    assert done.returncode == 0, done.stderr
    return done


def test_importing_loads_no_heavy_package():
    script = """
        import sys, president_widget.experiments
        print({"numpy", "wasmtime", "pandas", "joblib", "tqdm", "matplotlib"} & set(sys.modules))
    """
    assert run_python(script).stdout.strip() == "set()"


def test_the_standard_library_is_enough(pytestconfig, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(pytestconfig.rootpath))
    script = """
        from itertools import count
        from president_widget import Game, PresidentError, Rules, analyse, review, simulate
        from president_widget.experiments import running
        running.perf_counter = count(step=10).__next__
        result = simulate(Rules(), seats="random", matches=4, seed=1)
        print(result.engine, result.points[0].value)
        game = Game.from_hands(["4 2", "K", "A", "Q"], turn=0)
        game.play(analyse(game, samples=9).ranked[-1].move)
        print(review(game).mistakes[0].better.rank)
        for call in (result.plot, result.rows, result.to_pandas,
                     lambda: simulate(jobs=2), lambda: simulate(engine="compiled")):
            try:
                call()
            except PresidentError as error:
                print(error)
    """
    done = run_python(script, "-S")
    first, second, *errors = done.stdout.splitlines()
    assert first == f"python {simulate(Rules(), seats='random', matches=4, seed=1).points[0].value}"
    assert second == "2"
    assert len(errors) == 5 and all("[experiments]" in error for error in errors[:4])
    assert "cannot run here" in errors[4] and "cannot run here" in done.stderr
