"""An entry's mistakes cost only that entry, and leave no process behind."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from president_widget import Rules, Table, Tournament
from president_widget.tournaments import batches
from tests.tournaments.support import FIRST, RANDOM, folder_of, is_gone, play, rounds_of, wait_until

MISTAKES = {
    "raises": ("def bot(view):\n    return {}['x']", "error", "line 2 of raises.py. KeyError"),
    "wraps": (
        "def bot(view):\n    try: 1 / 0\n    except Exception as e: raise KeyError(1) from e",
        "error",
        "KeyError: 1, caused by ZeroDivisionError",
    ),
    "recurses": ("def bot(view):\n    return bot(view)", "error", "RecursionError"),
    "syntax": ("def bot(view)\n    pass", "load", "cannot read line 1 of syntax.py"),
    "imports": ("import no_such_thing", "load", "no_such_thing on line 1"),
    "misnamed": ("def my_bot(view): pass", "load", "no function called bot, only my_bot"),
    "nothing": ("def bot(view): pass", "illegal", "returned None"),
    "empty": ("def bot(view): return ''", "illegal", "which is no move"),
    "all_moves": ("def bot(view): return view.legal_moves", "illegal", "a list of moves"),
    "cheats": ("def bot(view): return view.unseen[-1]", "illegal", "The legal moves were"),
    "quits": ("import sys\ndef bot(view): sys.exit()", "exit", "exit() on line 2"),
    "vanishes": ("import os\ndef bot(view): os._exit(3)", "exit", "exit code 3"),
    "asks": ("def bot(view): return input()", "error", "nobody is at the keyboard"),
    "interrupts": ("def bot(view): raise KeyboardInterrupt", "error", "KeyboardInterrupt"),
    "two_arguments": ("def bot(view, hand): pass", "error", "must take one argument"),
}
CHATTY = 'def bot(view):\n    print("x" * 100_000)\n    return view.legal_moves[0]'
SOMETIMES = """
    def bot(view):
        if view.rng.random() < 0.2:
            raise ValueError(view.rng.random())
        return view.legal_moves[0]
"""


@pytest.fixture(scope="module")
def result(tmp_path_factory):
    sources = {name: source for name, (source, _, _) in MISTAKES.items()}
    folder = folder_of(tmp_path_factory.mktemp("class"), **sources, good=FIRST, odd=SOMETIMES)
    return play([folder, {"absent": ["./no-such-program"]}], deals=6)


@pytest.mark.slow
@pytest.mark.parametrize("name", MISTAKES)
def test_a_mistake_is_named_and_an_entry_that_keeps_failing_is_retired(result, name):
    _, kind, words = MISTAKES[name]
    fault = result.faults[name][0]
    assert fault.kind == kind and words in fault.message
    assert name in result.retired
    two_rounds_and_a_move = 2 * 40 + 1
    assert sum(result.fault_counts[name].values()) <= 4 * two_rounds_and_a_move
    assert "python_entry.py" not in fault.traceback


@pytest.mark.slow
def test_the_page_has_the_cause_of_an_error(result, tmp_path):
    trace = result.faults["wraps"][0].traceback
    assert trace.index("line 2") < trace.index("direct cause") < trace.index("line 3")
    assert "direct cause" in result.export_html(tmp_path / "page.html").read_text("utf-8")


def test_the_others_play_on(result):
    assert set(result.ranking[:2]) == {"good", "odd"} and not result.faults["good"]
    assert "could not be started" in result.faults["absent"][0].message
    assert result.deals == 6 and not result.interrupted


def test_a_fault_has_its_traceback_its_view_and_its_position(result):
    assert "odd" not in result.retired
    fault = result.faults["odd"][0]
    assert 'File "odd.py", line 4, in bot\n    raise ValueError' in fault.traceback
    view, position = fault.view, fault.position
    assert view.rng.random() < 0.2 and str(view.rng.random()) in fault.message
    assert result.seating(fault.game)[position.turn] == "odd"
    assert Table(position, seats="human").game.hands[view.seat] == view.hand
    made = result.game(fault.game).history[len(position.history)].move
    assert made == ("pass" if "pass" in view.legal_moves else view.legal_moves[0])


@pytest.mark.slow
@pytest.mark.parametrize(("failure", "most"), [("1 / 0", 40), ("os._exit(1)", 2)])
def test_a_rare_bug_that_spoils_a_whole_round_retires_nobody(tmp_path, failure, most):
    source = f"""
        import os
        def bot(view):
            if view.previous is None:  # Only the first deal is a first round.
                {failure}
            return view.legal_moves[0]
    """
    result = play(folder_of(tmp_path, rare=source), deals=5)
    assert result.retired == {}
    assert 4 * 2 <= sum(result.fault_counts["rare"].values()) <= 4 * most


@pytest.mark.slow
def test_prints_reach_nobody(tmp_path, capfd):
    assert play(folder_of(tmp_path, chatty=CHATTY)).faults == {"chatty": []}
    assert capfd.readouterr() == ("", "")


def once(tmp_path, body):
    """A bot that misbehaves at the first question of the whole run."""
    return f"""
        import os, subprocess, sys
        def bot(view):
            if not os.path.exists({str(tmp_path / "once")!r}):
                with open({str(tmp_path / "once")!r}, "w") as file:
                    child = subprocess.Popen([sys.executable, "-c", "import time; time.sleep(99)"])
                    print(os.getpid(), child.pid, file=file)
                {body}
            return view.legal_moves[0]
    """


def wait_for_the_end_of(tmp_path):
    pids = list(map(int, (tmp_path / "once").read_text().split()))
    assert len(pids) == 2
    wait_until(lambda: all(map(is_gone, pids)))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "options", "kind"),
    [
        ("while True: print('again')", {"seconds": 0.5}, "timeout"),
        ("hoard = [b'x' * 10**6 for _ in range(300)]; time.sleep(99)", {"memory": 150}, "memory"),
    ],
)
def test_an_entry_past_a_limit_is_ended_and_started_again(tmp_path, body, options, kind):
    source = once(tmp_path, body).replace("import os,", "import time, os,")
    result = play(folder_of(tmp_path, greedy=source), deals=1, **options)
    assert result.faults["greedy"][0].kind == kind and not result.retired
    assert "<string>" not in result.faults["greedy"][0].traceback
    wait_for_the_end_of(tmp_path)


@pytest.mark.slow
def test_a_program_that_prints_without_end_does_not_hold_up_the_run():
    code = """input(); print('{"id": 0}', flush=True)\nwhile True: print('{"id"' * 999, end='')"""
    result = play(
        {"flood": [sys.executable, "-c", code]}, seconds=0.01, deals=3, rules=Rules(players=2)
    )
    assert result.faults["flood"][0].kind == "timeout" and "flood" in result.retired


@pytest.mark.slow
@pytest.mark.parametrize(("sign", "jobs"), [(signal.SIGINT, "2"), (signal.SIGKILL, "1")])
def test_no_process_outlives_a_run_that_is_ended(tmp_path, sign, jobs):
    folder = folder_of(tmp_path / "class", stuck=once(tmp_path, "child.wait()"))
    command = [sys.executable, "-m", "president_widget", "tournament", folder, "--seconds", "99"]
    with subprocess.Popen(
        [*command, "--jobs", jobs, "--out", tmp_path],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        try:
            wait_until(lambda: (tmp_path / "once").exists() and (tmp_path / "once").read_text())
            family = [child.pid for child in psutil.Process(run.pid).children(recursive=True)]
        finally:
            os.kill(run.pid, sign)
    wait_for_the_end_of(tmp_path)
    wait_until(lambda: all(map(is_gone, family)))


@pytest.mark.slow
def test_an_interrupt_keeps_the_finished_deals_and_the_run_resumes(tmp_path, monkeypatch):
    folder, play_batch = folder_of(tmp_path / "class", a=RANDOM, b=SOMETIMES), batches.play

    def interrupted(batch):
        if batch.first and batch.rotation == 2:
            raise KeyboardInterrupt
        return play_batch(batch)

    with monkeypatch.context() as patch:
        patch.setattr(batches, "play", interrupted)
        part = play(folder, deals=14)
    assert part.interrupted and part.deals == 10 and repr(part).startswith("Interrupted")
    part.save(tmp_path / "part.jsonl")
    whole = play(folder, deals=None, seed=None, seconds=None, resume=tmp_path / "part.jsonl")
    assert not whole.interrupted and rounds_of(whole) == rounds_of(play(folder, deals=14))
    assert rounds_of(Tournament.load(tmp_path / "part.jsonl")) == rounds_of(part)
    with pytest.raises(ValueError, match="Only one of the two runs has"):
        play(folder / "a.py", resume=part)
    with pytest.raises(ValueError, match="leave out rules"):
        play(folder, "scum", resume=part)
