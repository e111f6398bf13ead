"""An entry pays only for its own time and memory, on each system and beside the user's work."""

import os
import runpy
import signal
import subprocess
import sys
from io import StringIO
from pathlib import Path
from time import sleep
from types import SimpleNamespace

import pytest
from joblib import Parallel, delayed

from president_widget import Rules, Tournament
from president_widget.hosts.cli import main
from president_widget.tournaments.entries import cleanup, meters, processes, system
from tests.tournaments.support import FIRST, RANDOM, play, rounds_of, wait_until, write

PAIR = Rules(players=2, hand_size=5)
QUICK = "--deals 1 --seconds 30 --jobs 1"


@pytest.mark.slow
def test_a_pause_of_the_referee_costs_an_entry_nothing(tmp_path):
    source = f"""
        import os, time
        def bot(view):
            if not os.path.exists({str(tmp_path / "asked")!r}):
                open({str(tmp_path / "asked")!r}, "w").close()
                while not os.path.exists({str(tmp_path / "paused")!r}):
                    time.sleep(0.01)
            return view.legal_moves[0]
    """
    command = ["tournament", write(tmp_path / "class", {"ada.py": source}), "--out", tmp_path]
    terms = ["--deals", "1", "--seconds", "1"]
    with subprocess.Popen([sys.executable, "-m", "president_widget", *command, *terms]) as run:
        wait_until((tmp_path / "asked").exists)
        run.send_signal(signal.SIGSTOP)
        (tmp_path / "paused").touch()
        sleep(2)
        run.send_signal(signal.SIGCONT)
    assert Tournament.load(tmp_path).faults == {"ada": []}


def test_a_turn_counts_neither_a_pause_nor_the_wait_for_a_core(monkeypatch):
    now = SimpleNamespace(time=0.0, queued=7.0)
    monkeypatch.setattr(meters, "perf_counter", lambda: now.time)
    monkeypatch.setattr(meters, "time_in_queue", lambda _: now.queued)
    turn = meters.Turn(clock := meters.Clock(), 0.5)
    for gap, queued in [(0.03, 0), (3_600, 0), (0.05, 0.04)]:
        now.time, now.queued = now.time + gap, now.queued + queued
        clock.tick()
        turn.excuse_waiting(1)
    assert turn.spent == pytest.approx(0.03 + meters.TICK + 0.01)


@pytest.mark.slow
@pytest.mark.parametrize(("own", "faults"), [(0, []), (100, ["It used more than 300 MB"])])
def test_forked_workers_pay_only_for_memory_of_their_own(tmp_path, own, faults):
    source = f"""
        import os, time
        table = b"x" * 100_000_000
        hear, tell = os.pipe()
        for _ in range(4):
            if not os.fork():
                own = b"y" * {own * 10**6}
                os.write(tell, b".")
                time.sleep(99)
            os.read(hear, 1)
        time.sleep(0.5)
        def bot(view): return view.legal_moves[0]
    """
    result = play(write(tmp_path, {"ada.py": source}), PAIR, deals=1, memory=300)
    assert [fault.message.split(".")[0] for fault in result.faults["ada"]] == faults


@pytest.mark.slow
def test_numpy_is_seeded_wherever_it_is_imported(tmp_path):
    draw = "raise ValueError(numpy.random.rand())"
    files = {
        "inside.py": f"def bot(view):\n    import numpy\n    {draw}",
        "loading.py": f"import numpy\n{draw}",
    }
    one, two = (play(write(tmp_path, files), PAIR, deals=1) for _ in range(2))
    assert all("ValueError: 0." in faults[0].message for faults in one.faults.values())
    assert rounds_of(one) == rounds_of(two)


@pytest.mark.slow
def test_the_users_own_pool_works_on():
    with Parallel(n_jobs=2, timeout=60) as parallel:
        pending = Parallel(n_jobs=2, timeout=60, return_as="generator")
        numbers = pending(delayed(abs)(-n) for n in range(20))
        play("lowest", jobs=3, deals=1)
        assert list(numbers) == list(range(20))
        assert parallel(delayed(abs)(-n) for n in range(3)) == [0, 1, 2]


@pytest.fixture
def like_windows(monkeypatch):
    monkeypatch.setattr(system, "CAN_FORK", False)
    monkeypatch.setattr(processes, "ForkServer", None)
    monkeypatch.setattr(system, "select", SimpleNamespace())
    monkeypatch.setattr(processes, "signal", SimpleNamespace())


@pytest.mark.slow
def test_a_system_without_fork_gives_the_same_result(tmp_path, request):
    folder = write(tmp_path, {"ada.py": RANDOM, "bo.py": "def bot(view): input()"})
    forked = play(folder, PAIR)
    request.getfixturevalue("like_windows")
    assert rounds_of(play(folder, PAIR)) == rounds_of(forked)


@pytest.mark.slow
def test_a_system_without_poll_or_signals_ends_a_stuck_entry(tmp_path, like_windows):
    stuck = f"""
        import os
        def bot(view):
            if not os.path.exists({str(tmp_path / "once")!r}):
                open({str(tmp_path / "once")!r}, "w").close()
                while True: pass
            return view.legal_moves[0]
    """
    # Its child holds the pipe open after it has ended.
    leaves = "import subprocess; subprocess.Popen(['sleep', '99'])"
    entries = [write(tmp_path, {"stuck.py": stuck}), {"leaves": [sys.executable, "-c", leaves]}]
    result = play(entries, PAIR, deals=1, seconds=0.5)
    assert result.faults["stuck"][0].kind == "timeout"
    assert "ended without an answer" in result.faults["leaves"][0].message


@pytest.mark.parametrize(
    ("platform", "can_fork", "keywords"),
    [
        ("linux", True, {"start_new_session": True}),
        ("darwin", False, {"start_new_session": True}),
        ("win32", False, {"creationflags": 0x08000200}),
    ],
)
def test_how_each_system_starts_a_process(monkeypatch, platform, can_fork, keywords):
    monkeypatch.setattr(sys, "platform", platform)
    names = runpy.run_path(system.__file__)
    assert (names["CAN_FORK"], names["apart"]()) == (can_fork, keywords)


def test_on_windows_the_janitor_ends_whole_trees(monkeypatch):
    commands = []
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(sys, "stdin", StringIO("7\n8\n-7\n"))
    monkeypatch.setattr(subprocess, "run", lambda command, **_: commands.append(command))
    monkeypatch.delattr(os, "killpg")
    runpy.run_path(cleanup.__file__, run_name="__main__")
    assert commands == [["taskkill", "/F", "/T", "/PID", "8"]]


@pytest.mark.slow
def test_a_low_limit_on_open_files_fails_no_entry(tmp_path):
    folder = write(tmp_path / "class", {f"{n}.py": FIRST for n in range(24)})
    command = f'ulimit -Sn 40; "$0" -m president_widget tournament "$1" --out "$2" {QUICK}'
    subprocess.run(["sh", "-c", command, sys.executable, folder, tmp_path], check=True)
    assert not any(Tournament.load(tmp_path).faults.values())


@pytest.mark.slow
def test_a_grade_book_that_excel_has_open_does_not_cost_the_run(tmp_path, monkeypatch, capsys):
    write(tmp_path, {"class/ada.py": FIRST, "results/ranking.csv": "old"})
    monkeypatch.chdir(tmp_path)
    replace = Path.replace

    def as_on_windows(draft, target):
        if target.name == "ranking.csv":
            raise PermissionError(13, "Access is denied")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", as_on_windows)
    assert main(["tournament", "class", "--replace", *QUICK.split()]) == 0
    assert all("ranking (2).csv" in text for text in capsys.readouterr())
    assert "ada" in Path("results/ranking (2).csv").read_text("utf-8-sig")
    assert Path("results/results.html").exists() and Tournament.load("results").deals == 1
