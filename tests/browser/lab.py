"""A real JupyterLab on loopback, and its notebooks as a browser shows them."""

import json
import os
import secrets
import subprocess
import sys
import time
from ast import literal_eval
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import nbformat
from playwright.sync_api import expect, sync_playwright

from tests.browser.launching import launch
from tests.browser.table_page import TablePage

PATIENCE_MS = 90_000

_FLAGS = [
    "--no-browser",
    "--allow-root",
    "--ip=127.0.0.1",
    "--port=0",
    "--LabApp.expose_app_in_browser=True",
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]
_NEWS = "config/lab/user-settings/@jupyterlab/apputils-extension/notification.jupyterlab-settings"
# As `seeded_chance` does in a test's own process.
SEED_THE_KERNEL = """
import random, president_widget.game.game
president_widget.game.game.SystemRandom = lambda seeds=random.Random(1): seeds
"""
_STARTUP = "ipython/profile_default/startup/seed.py"
_KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}


def write_notebook(path, cells):
    cells = [nbformat.v4.new_code_cell(source) for source in cells]
    nbformat.write(
        nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": _KERNELSPEC}), path
    )


def private_environment(folder):
    """Variables that keep a server's settings, and its kernels', in `folder`."""
    for name, text in {_NEWS: '{"fetchNews": "false"}', _STARTUP: SEED_THE_KERNEL}.items():
        (folder / name).parent.mkdir(parents=True)
        (folder / name).write_text(text, encoding="utf-8")
    return os.environ | {
        "JUPYTER_TOKEN": secrets.token_hex(),
        "JUPYTER_CONFIG_DIR": str(folder / "config"),
        "JUPYTER_DATA_DIR": str(folder / "data"),
        "JUPYTER_RUNTIME_DIR": str(folder / "runtime"),
        "IPYTHONDIR": str(folder / "ipython"),
        # Relative, so that each notebook's folder has statistics of its own.
        "PRESIDENT_WIDGET_HOME": "saved",
    }


@contextmanager
def running(folder):
    """A JupyterLab that keeps its notebooks and all its settings in `folder`."""
    root = folder / "notebooks"
    root.mkdir()
    environment = private_environment(folder)
    command, log = [sys.executable, "-m", "jupyterlab", *_FLAGS], folder / "server.log"
    with log.open("wb") as output:
        server = subprocess.Popen(command, cwd=root, env=environment, stdout=output, stderr=output)
    try:
        # The server writes this page after the file that names its port.
        while not list(folder.glob("runtime/jpserver-*-open.html")):
            assert server.poll() is None, log.read_text("utf-8")
            time.sleep(0.1)
        [info] = folder.glob("runtime/jpserver-*.json")
        yield Lab(root, json.loads(info.read_bytes())["url"], environment["JUPYTER_TOKEN"])
    finally:
        server.terminate()
        server.wait()


class Lab:
    def __init__(self, root, url, token):
        self.root, self.url, self.token = root, url, token

    def open(self, page, *cells, copy_of=None):
        """Open a new notebook of these code cells, or a copy of a file, in a folder of its own."""
        path = Path(mkdtemp(dir=self.root), "notebook.ipynb")
        if copy_of:
            path.write_bytes(copy_of.read_bytes())
        else:
            write_notebook(path, cells)
        folder = path.parent.name
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{self.url}lab/workspaces/{folder}/tree/{folder}/{path.name}?token={self.token}")
        return Notebook(page, path)


class Impatient(TablePage):
    """A player who skips ahead through the bots' moves, by a click or else by `skip_key`."""

    skip_key = None

    def settle(self):
        self.wait_out_double_tap()
        if self.root.get_attribute("data-playing") is not None:
            if self.skip_key:
                self.keys(self.skip_key)
            else:
                self.root.locator(".felt").click(position={"x": 30, "y": 30})
        super().settle()


class Notebook:
    def __init__(self, page, path):
        self.page, self.path = page, path
        self.wait_for_kernel()

    def table(self, index=0):
        table = Impatient(self.page, index)
        table.root.wait_for()
        table.settle()
        return table

    def evaluate(self, body, argument=None):
        """Run JavaScript that can use `panel`, `notebook`, `kernel` and `argument`."""
        return self.page.evaluate(
            f"""async argument => {{
                const panel = [...jupyterapp.shell.widgets("main")].find(w => w.sessionContext);
                const notebook = panel.content, kernel = panel.sessionContext.session?.kernel;
                {body}
            }}""",
            argument,
        )

    def command(self, name, **arguments):
        self.evaluate("await jupyterapp.commands.execute(...argument)", [name, arguments])

    def wait_for_kernel(self):
        self.page.wait_for_function(
            """() => [...window.jupyterapp?.shell.widgets("main") ?? []].some(panel =>
                panel.sessionContext?.session?.kernel?.connectionStatus === "connected")"""
        )
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0, timeout=PATIENCE_MS)
        self.value("None")

    def run(self, index):
        """Run a cell to its end. It must not raise."""
        self.evaluate("notebook.activeCellIndex = argument", index)
        self.command("notebook:run-cell")
        assert [output for output in self.outputs(index) if output["output_type"] == "error"] == []

    def start(self, index):
        """Run a cell without waiting for it."""
        self.evaluate("notebook.activeCellIndex = argument", index)
        self.evaluate('jupyterapp.commands.execute("notebook:run-cell")')

    def outputs(self, index):
        return self.evaluate("return notebook.model.cells.get(argument).outputs.toJSON()", index)

    def value(self, expression, after=""):
        """The value of a Python expression in the kernel, as far as it is a literal."""
        reply = self.evaluate(
            "return (await kernel.requestExecute(argument).done).content",
            {"code": after, "silent": True, "user_expressions": {"it": f"ascii({expression})"}},
        )
        answer = reply.get("user_expressions", {}).get("it", reply)
        assert answer["status"] == "ok", answer
        return literal_eval(literal_eval(answer["data"]["text/plain"]))

    def arrangement(self):
        """All that a key taken by JupyterLab would change."""
        return self.evaluate(
            """return {
                cells: notebook.widgets.map(({model}) =>
                    [model.id, model.type, model.sharedModel.source, model.executionCount]),
                selected: notebook.widgets.map(cell => notebook.isSelectedOrActive(cell)),
                mode: notebook.mode,
            }"""
        )

    def reload(self):
        self.command("docmanager:save")
        self.page.reload()
        self.wait_for_kernel()

    def restart_kernel(self):
        self.evaluate("await panel.sessionContext.restartKernel()")
        self.wait_for_kernel()

    def close(self):
        self.evaluate("await panel.sessionContext.shutdown()")


@contextmanager
def opened(*cells, **page_options):
    """For scripts: a notebook of these cells, with a server and a browser of its own."""
    with (
        TemporaryDirectory() as folder,
        running(Path(folder)) as lab,
        sync_playwright() as playwright,
    ):
        yield lab.open(launch(playwright).new_page(**page_options), *cells)


def run_first_cell(page):
    """In Notebook 7, which drops a run that comes before its kernel has started.

    It calls itself idle until then, but shows the kernel's logo only afterwards.
    """
    page.locator(".jp-NotebookKernelLogo img[src]").wait_for(state="attached")
    page.locator(".jp-CodeCell .cm-content").first.click()
    page.locator(".jp-NotebookPanel-toolbar [data-command^='notebook:run-cell']").click()
