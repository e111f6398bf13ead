"""Build JupyterLite with this package and its notebooks. `make lite` runs this."""

import argparse
import hashlib
import json
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from president_widget import PresidentError
from tools.website.build import copy_runtime

ROOT = Path(__file__).parents[2]
# The others need processes or sockets, which a browser does not have, or the extras.
NOTEBOOKS = ("play", "learn", "inspect", "teach", "probability")
# The kernel starts bare, and only /drive outlives the page.
PREAMBLE = """%pip install -q president_widget
import os; os.environ["PRESIDENT_WIDGET_HOME"] = "/drive/saved"

"""
# What the kernel and this package import, less what JupyterLite itself ships.
WHEELS = """anywidget asttokens comm decorator executing ipython-pygments-lexers ipywidgets jedi
    jupyterlab-widgets latex2mathml markdown-it-py matplotlib-inline mdit-py-plugins mdurl parso
    platformdirs prompt-toolkit psygnal pure-eval pygments six stack-data traitlets
    typing-extensions wcwidth"""
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


def build(folder: Path, pyodide: Path | None = None) -> None:
    with TemporaryDirectory() as name:
        work = Path(name)
        python("hatchling", "build", "-t", "wheel", "-d", work / "pypi", cwd=ROOT)
        copy_notebooks(work / "files")
        if pyodide:
            carry_runtime(pyodide, work)
        python("jupyterlite_core", "build", "--output-dir", folder.absolute(), cwd=work)


def copy_notebooks(folder: Path) -> None:
    folder.mkdir()
    shutil.copy(ROOT / "notebooks" / "probability.toml", folder)
    for name in NOTEBOOKS:
        notebook = json.loads((ROOT / "notebooks" / f"{name}.ipynb").read_bytes())
        first = next(cell for cell in notebook["cells"] if cell["cell_type"] == "code")
        first["source"] = PREAMBLE + "".join(first["source"])
        notebook["metadata"]["kernelspec"]["name"] = "python"
        (folder / f"{name}.ipynb").write_text(json.dumps(notebook), encoding="utf-8")


def carry_runtime(source: Path, work: Path) -> None:
    """Put Python and every package in the site, so that it asks nothing of another host."""
    runtime = work / "static" / "pyodide"
    copy_runtime(source, runtime)
    lock = json.loads((runtime / "pyodide-lock.json").read_bytes())
    version, micropip = lock["info"]["python"], lock["packages"]["micropip"]
    ipython = lock["packages"]["ipython"]
    download(work / "pypi", version, f"ipython=={ipython['version']}", *WHEELS.split())
    # Pyodide loads its installer by the lock's checksum, which is that of its own copy.
    download(runtime, version, f"micropip=={micropip['version']}")
    micropip["sha256"] = hashlib.sha256((runtime / micropip["file_name"]).read_bytes()).hexdigest()
    lock["packages"] = {"micropip": micropip}
    (runtime / "pyodide-lock.json").write_text(json.dumps(lock), encoding="utf-8")
    config = {
        "jupyter-config-data": {"litePluginSettings": {KERNEL: {"disablePyPIFallback": True}}}
    }
    (work / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")


def download(folder: Path, version: str, *packages: str) -> None:
    pure = ["--only-binary", ":all:", "--platform", "any", "--python-version", version]
    python("pip", "download", "--quiet", "--no-deps", *pure, "--dest", folder, *packages)


def python(module: str, *arguments: str | Path, cwd: Path | None = None) -> None:
    subprocess.run([sys.executable, "-m", module, *arguments], cwd=cwd, check=True)


def main(arguments: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, default=Path("lite"))
    parser.add_argument("--pyodide", type=Path, help="a Pyodide folder to copy into the site")
    options = parser.parse_args(arguments)
    try:
        build(options.folder, options.pyodide)
    except (PresidentError, OSError, subprocess.CalledProcessError) as error:
        parser.error(str(error))
    print(f"Built JupyterLite. To see it: python -m http.server --directory {options.folder}")


if __name__ == "__main__":
    main()
