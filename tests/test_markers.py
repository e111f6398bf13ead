"""A test that the machine cannot run is named in the summary, and fails in CI."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

NEEDY = """
import pytest
@pytest.mark.browser
def test_page(): pass
@pytest.mark.node
def test_script(): pass
"""
READERS = """
import pathlib, subprocess, pytest
TOOL = pathlib.Path("js/node_modules/tool.js")
@pytest.mark.node
def test_declared(): TOOL.read_text()
def test_reads(): TOOL.read_text()
def test_runs(): subprocess.run(["node", TOOL])
"""


def run_tests(root, source, **environment):
    (root / "suite").mkdir()
    shutil.copy(Path(__file__).with_name("conftest.py"), root / "suite")
    (root / "suite" / "test_needy.py").write_text(source)
    bare = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1", "PYTHONPATH": str(Path(__file__).parents[1])}
    return subprocess.run(
        [sys.executable, "-m", "pytest", "-ra", "suite"],
        cwd=root,
        env=os.environ | bare | environment,
        capture_output=True,
        text=True,
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    ("ci", "lines"),
    [
        (
            "",
            ["test_needy.py:3: left out: needs chromium", "test_needy.py:5: left out: needs Node"],
        ),
        ("true", ["CI must run every test, and this needs chromium", "2 errors"]),
    ],
)
def test_without_chromium_and_node(tmp_path, ci, lines):
    result = run_tests(tmp_path, NEEDY, PATH="", CI=ci)
    assert all(line in result.stdout for line in lines), result.stdout
    assert result.returncode == bool(ci)


@pytest.mark.node
def test_only_a_test_with_the_marker_may_use_node_modules(tmp_path):
    (tmp_path / "js" / "node_modules").mkdir(parents=True)
    (tmp_path / "js" / "node_modules" / "tool.js").touch()
    report = run_tests(tmp_path, READERS, CI="true").stdout
    assert "2 failed, 1 passed" in report and "::test_declared" not in report, report
    assert "so it needs @pytest.mark.node" in report
