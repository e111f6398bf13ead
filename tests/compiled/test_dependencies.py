"""Which files the module counts as built from."""

import pytest

from president_widget.compiled import layout, sources
from tools.engine.dependencies import files_behind

FILES = {
    "start.py": """
import os
from pack import whole
from pack.passing import LIMIT as MOST, helper
from pack.typed import Hint

def run(value: Hint) -> Hint:
    return helper(value) + whole.ROWS + MOST + len(os.sep)
""",
    "pack/__init__.py": "",
    "pack/whole.py": "from .deep.sizes import SIZE\nROWS = 2 * SIZE",
    "pack/deep/sizes.py": "from ..base import BASE\nSIZE = BASE",
    "pack/base.py": "BASE = 1",
    "pack/passing.py": """
from .limits import LIMIT
from .shapes import Shape
from .words import describe

def helper(value):
    return Shape(describe=value).describe

def for_python_alone():
    return describe()
""",
    "pack/limits.py": "LIMIT = 3",
    "pack/shapes.py": "from .room import room\nclass Shape:\n    describe: int = room()",
    "pack/room.py": "def room(): return 0",
    "pack/typed.py": "Hint = int",
    "pack/words.py": "def describe(): ...",
}


def test_it_follows_names_through_modules_constants_and_classes_and_no_further(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    unused = FILES.keys() - files_behind([tmp_path / "start.py"], tmp_path)
    assert unused == {"pack/__init__.py", "pack/typed.py", "pack/words.py"}


@pytest.mark.slow
def test_the_module_knows_all_its_sources_and_none_of_the_wording():
    found = files_behind((sources.ROOT / "tools" / "engine").rglob("*.py"), sources.ROOT)
    assert found == list(layout.built()["sources"]), "Run `make engine`, and commit it."
    assert "president_widget/bots/expert_bot/family/rows.py" in found
    assert not [name for name in found if "/rules/" in name or name.endswith("/cards.py")]
