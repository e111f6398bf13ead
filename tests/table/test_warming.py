"""The compiler in the background, in fresh processes on a fresh copy of the package.

The copy borrows from the suite's cache all pieces but Hard's, to save a minute. With COLD_CACHE=1
it borrows none.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest

import president_widget
from president_widget.bots.compiled import pieces

KERNEL = """
import json, sys, time
from president_widget import Game, Rules, Table, bots
from president_widget.table import warming
from tests.table.page import Page

table = Table(Game(Rules(players=6, decks=2), seed=13))
page = Page.of(table)

def click():
    table._handle_custom_msg({"id": "1", "type": "rules"}, [])

def wait():
    while warming.is_warming():
        time.sleep(0.05)
"""


@pytest.fixture
def install(tmp_path):
    package = Path(president_widget.__file__).parent
    shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "tests/table").mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("page.py"), tmp_path / "tests/table")
    (tmp_path / "tests/__init__.py").touch()
    return tmp_path


def kernel(install, script, **variables):
    inherited = {k: v for k, v in os.environ.items() if k != "NUMBA_CACHE_DIR"}
    return subprocess.Popen(
        [sys.executable, "-c", KERNEL + script],
        cwd=install,
        env=inherited | {"PRESIDENT_WIDGET_WARM": ""} | variables,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
    )


def output_of(process):
    printed, warned = process.communicate()
    assert (process.returncode, warned) == (0, "")
    return printed


def cache_of(install):
    return install / "president_widget/bots/compiled/__pycache__"


def test_a_table_comes_to_review_on_the_compiled_engine(install):
    if not os.environ.get("COLD_CACHE"):
        borrowed = [name for name in pieces.names_of_all() if name != "hard"]
        pieces.obtain(borrowed)
        left_out = shutil.ignore_patterns("kernel.hard.*", "*.pyc", "*.lock")
        shutil.copytree(pieces.cache_folder(), cache_of(install), ignore=left_out)
    script = """
click()
was_light = "numba" not in sys.modules
page.play("2 2")
page.finish_round()
early = page.do("review", index=0)["choice"]
wait()
late = page.do("review", index=0)["choice"]
page.do("seek", at=late["at"])
note = page.do("analyse")["note"]
from president_widget.bots.compiled import pieces
print(json.dumps([was_light, early, late, note, pieces.are_at_hand(pieces.names_of_all())]))
"""
    was_light, early, late, note, has_all = json.loads(output_of(kernel(install, script)))
    assert was_light and has_all
    assert "The Python engine answered" in early["text"]
    assert late["text"].endswith("The compiled engine answered.") and "compiled engine" in note
    assert [card[0] for card in late["played"]] == ["2", "2"] and late["cost"] > 0.7


def test_many_tables_start_one_compiler_and_it_ends_with_a_killed_kernel(install):
    script = """
import contextlib, io
with contextlib.redirect_stdout(io.StringIO()):
    for _ in range(3):
        Table()._ipython_display_()
print(warming.is_warming(), flush=True)
input()
"""
    with kernel(install, script) as process:
        try:
            assert process.stdout.readline() == "True\n"
            until(lambda: (cache_of(install) / "loop.lock").exists())
            [compiler] = psutil.Process(process.pid).children(recursive=True)
        finally:
            process.kill()
    until(lambda: has_ended(compiler))
    assert not any(cache_of(install).glob("*.nbc"))


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_building_a_table_starts_nothing_and_nor_does_a_click_when_switched_off(install):
    script = """
print(warming.is_warming())
import os
os.environ["PRESIDENT_WIDGET_WARM"] = "0"
click()
print(warming.is_warming())
"""
    assert output_of(kernel(install, script)) == "False\nFalse\n"


@pytest.mark.skipif(sys.platform != "linux", reason="moves the user's cache with XDG_CACHE_HOME")
@pytest.mark.parametrize("obstacle", ["no cache", "no compiler"])
def test_where_compiling_is_of_no_use_it_gives_up(install, obstacle):
    variables = {"NUMBA_DISABLE_JIT": "1"}
    if obstacle == "no cache":
        # A file in a folder's place stops even root.
        cache_of(install).touch()
        variables = {"XDG_CACHE_HOME": str(cache_of(install))}
    script = """
click()
wait()
page = Page(Game.from_hands(["3 2", "4", "5", "6"], turn=0))
print(page.do("analyse")["note"])
"""
    note = output_of(kernel(install, script, **variables))
    assert note.strip().endswith("The Python engine answered.")
    assert not any(install.rglob("*.nbi")) and not any(install.rglob("*.lock"))
