"""The module as it is shipped: fresh, safe to share, and clear about its faults."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import wasmtime

from president_widget import PresidentError, Rules, bots, simulate
from president_widget.bots import compiled_bots
from president_widget.compiled import desktop, instances, layout, sources


def figures(name="classic", seats="hard", engine="compiled"):
    rules = Rules.preset(name).replace(rounds=2)
    result = simulate(rules, seats, matches=4, seed=1, engine=engine, progress=False)
    return result.decisions, [points.value for points in result.points]


def printed_by(code, root=sources.ROOT):
    environment = os.environ | {"PYTHONPATH": str(root)}
    command = [sys.executable, "-c", f"import sys\nfrom president_widget import *\n{code}"]
    ran = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True)
    return ran.stdout + ran.stderr


def test_the_module_was_built_from_these_sources():
    assert sources.edited(layout.built()["sources"]) == [], "Run `make engine`, and commit it."


def test_it_imports_nothing_and_gives_the_same_bits_on_every_processor():
    config = wasmtime.Config()
    config.wasm_relaxed_simd = False
    wasmtime.Module.validate(wasmtime.Engine(config), sources.MODULE.read_bytes())
    assert desktop.load()[1].imports == []


@pytest.fixture
def installed(tmp_path):
    shutil.copytree(sources.ROOT / "president_widget", tmp_path / "president_widget")
    return tmp_path


@pytest.mark.slow
def test_an_edited_rule_is_never_played_by_the_old_module(installed):
    path = installed / "president_widget" / "core" / "places.py"
    path.write_bytes(path.read_bytes() + b"EDITED = 1\n")
    said = printed_by("print(simulate(matches=1).engine); simulate(engine='compiled')", installed)
    assert said.startswith("python\n")
    assert said.count("older than president_widget/core/places.py. Rebuild it") == 2


def test_a_new_function_of_the_module_is_an_edit_too(installed, monkeypatch):
    shutil.copytree(sources.ROOT / "tools", installed / "tools")
    (installed / "tools" / "engine" / "exports" / "new.py").write_text("")
    monkeypatch.setattr(sources, "ROOT", installed)
    assert sources.edited(layout.built()["sources"]) == ["tools/engine/exports/new.py"]


@pytest.mark.slow
def test_windows_line_ends_are_no_edit(installed):
    for path in installed.rglob("*.py"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert printed_by("print(simulate(matches=1).engine)", installed) == "compiled\n"


@pytest.mark.slow
@pytest.mark.parametrize("error", ["RuntimeError", "OSError", "ImportError"])
def test_where_wasmtime_has_no_build_the_interpreter_gives_the_same(installed, error):
    (installed / "wasmtime.py").write_text(f"raise {error}('unsupported platform')")
    call = "simulate(Rules(rounds=2), 'hard', matches=4, seed=1, progress=False"
    code = f"r = {call}); print(r.engine, r.decisions); {call}, engine='compiled')"
    said = printed_by(code, installed)
    assert said.startswith(f"python {figures()[0]}\n")
    assert "The compiled engine cannot run here: unsupported platform" in said


@pytest.mark.slow
def test_a_table_opens_without_loading_it():
    assert printed_by("Table(); print('wasmtime' in sys.modules)") == "False\n"


def test_a_trap_is_a_clear_error_and_the_next_call_works(monkeypatch):
    expected, tables_record = figures(), compiled_bots.tables_record

    def far_too_many_cards(rules):
        return layout.record("tables").packed({"deck_size": 1 << 27}, tables_record(rules))

    with monkeypatch.context() as patch, pytest.raises(PresidentError, match="started afresh"):
        patch.setattr(compiled_bots, "tables_record", far_too_many_cards)
        figures()
    assert figures() == expected


@pytest.mark.slow
def test_threads_with_other_rules_and_networks_do_not_disturb_each_other():
    jobs = [(name, bot) for name in ("classic", "uec", "dalmuti") for bot in ("hard", "expert")] * 4
    alone = [figures(*job) for job in jobs]
    with ThreadPoolExecutor(8) as threads:
        assert list(threads.map(lambda job: figures(*job), jobs)) == alone


def test_a_bot_may_use_it_while_it_is_in_use():
    def inside(engine):
        engine.write("job", key=7)
        return figures(), engine.read("job", "key")[0]

    assert instances.on_instance(inside) == (figures(seats=bots.hard, engine="python"), 7)


@pytest.mark.slow
def test_twenty_tables_share_one_copy_that_takes_little_memory():
    code = """
import psutil
from president_widget.compiled import instances
from president_widget.experiments import analyse
def used(): return psutil.Process().memory_info().rss / 2**20
tables = [Table(name, seed=n) for n in range(10) for name in ("classic", "daifugo")]
before = used()
for table in tables:
    analyse(table.game, "expert", samples=2, progress=False)
print(len(instances._idle), used() - before)
"""
    copies, megabytes = printed_by(code).split()
    assert copies == "1" and float(megabytes) < 50
