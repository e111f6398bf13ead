import tomllib
from itertools import chain
from pathlib import Path

from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


def test_no_install_upgrades_what_colab_has():
    lines = (ROOT / ".ci" / "colab.txt").read_text("utf-8").splitlines()
    colab = dict(line.split("==") for line in lines if not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    extras = [project["optional-dependencies"][name] for name in ("experiments", "room", "rl")]
    ours = [Requirement(text) for text in chain(project["dependencies"], *extras)]
    shared = [each for each in ours if each.name in colab]
    assert {"ipywidgets", "traitlets"} <= {each.name for each in shared}
    assert [str(each) for each in shared if colab[each.name] not in each.specifier] == []
