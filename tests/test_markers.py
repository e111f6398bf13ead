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
    shutil.copy(Path(__file__).with_name("conftest.py"), tmp_path)
    (tmp_path / "test_needy.py").write_text(NEEDY)
    bare = {"PATH": "", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-ra"],
        cwd=tmp_path,
        env=os.environ | bare | {"CI": ci, "PYTHONPATH": str(Path(__file__).parents[1])},
        capture_output=True,
        text=True,
    )
    assert all(line in result.stdout for line in lines), result.stdout
    assert result.returncode == bool(ci)
