"""The compiled engine's cache, in fresh processes. `lowest` is the piece that compiles fastest."""

import ast
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event, Thread

import numba
import pytest

import president_widget
from president_widget import Allow, Rules, When, bots, simulate
from president_widget.bots.compiled import jit, kernel
from president_widget.experiments import compiled

NOTICE = "Compiling the fast engine"
IMPORTS = """
from president_widget import bots, simulate
from president_widget.experiments import compiled
from president_widget.bots.compiled import kernel, pieces
"""
ASK = "print(pieces.are_at_hand(['lowest']))\n"
OBTAIN = "pieces.obtain(['lowest'])\n"


def run(script, folder=None, **variables):
    environment = {**os.environ, **variables}
    if folder:
        environment.pop("NUMBA_CACHE_DIR", None)
    command = [sys.executable, "-c", IMPORTS + script]
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def copy(tmp_path):
    """A folder with a copy of the package that has never been compiled."""
    package = Path(president_widget.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    return tmp_path


def test_a_second_process_compiles_nothing():
    compiled.prepare([bots.hard, bots.expert, bots.random])
    done = run("print(compiled.is_ready([bots.hard, bots.expert, bots.random]))")
    assert (done.stdout.strip(), done.stderr) == ("True", "")


def test_other_rules_compile_nothing():
    compiled.prepare([bots.hard])
    compiles = []
    with jit.on_compiling(lambda: compiles.append(True)):
        for rules in ("tien-len", "dalmuti", Rules(extra=[When(card="3S", then=Allow())])):
            simulate(rules, matches=2, engine="compiled", jobs=1, progress=False)
    assert not compiles


def test_it_says_when_it_compiles_and_notices_edits_to_other_files(copy):
    first = run(ASK + OBTAIN * 2 + ASK, copy)
    assert first.stdout.split() == ["False", "True"]
    assert first.stderr.count(NOTICE) == 1
    assert run(ASK, copy).stdout.split() == ["True"]
    with (copy / "president_widget/core/pile.py").open("a") as source:
        source.write("# edited\n")
    assert run(ASK, copy).stdout.split() == ["False"]


def test_two_processes_compile_a_piece_once(copy):
    script = (
        "from president_widget.bots.compiled import jit\n"
        "with jit.on_compiling(lambda: print('compiled')): pieces.compile_piece('lowest')"
    )
    with ThreadPoolExecutor() as threads:
        both = threads.map(lambda _: run(script, copy).stdout, range(2))
    assert sorted(both) == ["", "compiled\n"]


def test_an_edit_to_a_bot_changes_the_fingerprint(copy):
    with (copy / "president_widget/bots/hard_bot/weights.py").open("a") as source:
        source.write("# edited\n")
    assert run("print(kernel.SOURCES)", copy).stdout.strip() != kernel.SOURCES
    assert run("print(kernel.SOURCES)").stdout.strip() == kernel.SOURCES


def test_the_fingerprint_covers_what_compiled_code_imports_from_the_bots_and_little_else():
    sources, folder = jit.sources(), Path(bots.__file__).parent
    assert not [path for path in sources if path.is_relative_to(folder / "reasons")]
    for path in set(sources) - {folder / "hard_bot/bot.py"}:  # That one lends only WHIM.
        for node in ast.parse(path.read_text(encoding="utf-8")).body:
            if isinstance(node, ast.ImportFrom) and node.level:
                origin = path.parents[node.level - 1].joinpath(*(node.module or "").split("."))
                files = [origin.with_suffix(".py"), *(origin / f"{a.name}.py" for a in node.names)]
                imported = {file for file in files if file.is_file() and folder in file.parents}
                assert imported <= set(sources), path


@pytest.mark.parametrize("emptied", ["*.nbi", "*.nbc"])
def test_a_cache_with_an_emptied_file_is_made_again(copy, emptied):
    run(OBTAIN, copy)
    [file] = copy.rglob(emptied)
    file.write_bytes(b"")
    run(OBTAIN, copy)
    assert run(ASK, copy).stdout.split() == ["True"]


def test_a_cache_that_fails_in_the_writing_is_done_without(copy):
    refuse = (
        "from numba.core.caching import IndexDataCacheFile\n"
        "def refuse(*arguments): raise PermissionError(13, 'Permission denied')\n"
        "IndexDataCacheFile._open_for_write = refuse\n"
    )
    assert run(refuse + OBTAIN + ASK, copy).stdout.split() == ["True"]
    assert not any(copy.rglob("*.nbi"))


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache with XDG_CACHE_HOME")
@pytest.mark.parametrize("has_home", [True, False])
def test_an_install_that_cannot_be_written_still_compiles(copy, has_home):
    # A file in a folder's place stops even root.
    (copy / "president_widget/bots/compiled/__pycache__").touch()
    if not has_home:
        (copy / "home").touch()
    assert run(OBTAIN + ASK, copy, XDG_CACHE_HOME=str(copy / "home")).stdout == "True\n"
    assert any(copy.glob("home/**/*.nbi")) == has_home


def test_with_numba_turned_off_auto_still_answers():
    script = (
        "print(simulate(matches=2, progress=False).engine)\n"
        "try: simulate(matches=2, engine='compiled')\n"
        "except ValueError as error: print(error)"
    )
    engine, refusal = run(script, NUMBA_DISABLE_JIT="1").stdout.splitlines()
    assert engine == "python" and "NUMBA_DISABLE_JIT" in refusal


def test_asking_whether_it_is_ready_does_not_disturb_another_threads_compiling():
    is_listening, is_done, heard = Event(), Event(), []

    def listen():
        with jit.on_compiling(lambda: heard.append("the other thread")):
            is_listening.set()
            is_done.wait(60)

    listener = Thread(target=listen)
    listener.start()
    is_listening.wait(60)
    try:
        with jit.on_compiling(lambda: heard.append("this thread")):
            assert numba.njit(lambda number: number + 1)(1) == 2
    finally:
        is_done.set()
        listener.join()
    assert heard == ["this thread"]
