"""Every notebook runs from top to bottom in a real kernel."""

import shutil
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

from tests.browser.lab import SEED_THE_KERNEL

NOTEBOOKS = sorted((Path(__file__).parent.parent / "notebooks").glob("*.ipynb"))

each_notebook = pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)


@pytest.mark.slow
@pytest.mark.slow
@each_notebook
def test_it_runs(path, tmp_path, monkeypatch):
    # The kernel then picks its own back end, as it does for a user.
    monkeypatch.delenv("MPLBACKEND")
    for lesson in path.parent.glob("*.toml"):
        shutil.copy(lesson, tmp_path)
    notebook = nbformat.read(path, as_version=4)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(SEED_THE_KERNEL))
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    assert any(cell.get("outputs") for cell in notebook.cells)


@each_notebook
def test_it_is_committed_without_outputs(path):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    assert "widgets" not in notebook.metadata
    assert not any(cell.get("outputs") or cell.get("execution_count") for cell in notebook.cells)
