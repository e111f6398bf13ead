"""The compiled engine's cache, in fresh processes."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import president_widget
from president_widget import bots
from president_widget.experiments import compiled

NOTICE = "Compiling the fast engine"
IMPORTS = """
from president_widget import bots
from president_widget.experiments import compiled
from president_widget.experiments.compiled import jit, kernel
"""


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


def test_it_says_when_it_compiles_and_notices_edits_to_other_files(copy):
    ask = "print(compiled.is_ready([bots.random] * 3))\n"
    first = run(ask + "compiled.prepare([bots.random] * 3)\n" * 2 + ask, copy)
    assert first.stdout.split() == ["False", "True"]
    assert first.stderr.count(NOTICE) == 1
    assert run(ask, copy).stdout.split() == ["True"]
    with (copy / "president_widget/experiments/compiled/round.py").open("a") as source:
        source.write("# edited\n")
    assert run(ask, copy).stdout.split() == ["False"]


def test_an_edit_to_a_bot_changes_the_fingerprint(copy):
    assert run("print(kernel.SOURCES)", copy).stdout.strip() == compiled.kernel.SOURCES
    with (copy / "president_widget/bots/hard_bot/weights.py").open("a") as source:
        source.write("# edited\n")
    assert run("print(kernel.SOURCES)", copy).stdout.strip() != compiled.kernel.SOURCES


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache with XDG_CACHE_HOME")
@pytest.mark.parametrize("has_home", [True, False])
def test_an_install_that_cannot_be_written_still_compiles(copy, has_home):
    # A file in a folder's place stops even root.
    (copy / "president_widget/experiments/compiled/__pycache__").touch()
    if not has_home:
        (copy / "home").touch()
    assert (
        run("print(kernel.nobody().address > 0)", copy, XDG_CACHE_HOME=str(copy / "home")).stdout
        == "True\n"
    )
    assert any(copy.glob("home/**/*.nbi")) == has_home
