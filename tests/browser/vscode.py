"""VS Code as code-server on loopback, with Microsoft's notebook extensions and no network."""

import json
import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.browser.lab import PATIENCE_MS, Impatient, private_environment, write_notebook

PROGRAM = "CODE_SERVER"
EXTENSIONS = {
    "VSCODE_JUPYTER": "ms-toolsai.jupyter",
    "VSCODE_JUPYTER_RENDERERS": "ms-toolsai.jupyter-renderers",
    "VSCODE_PYTHON": "ms-python.python",
}
KERNEL = "President tests"

_FLAGS = [
    "--bind-addr=127.0.0.1:0",
    "--disable-telemetry",
    "--disable-update-check",
    "--disable-workspace-trust",
    "--disable-proxy",
    "--ignore-last-opened",
]
_SETTINGS = {
    "telemetry.telemetryLevel": "off",
    "update.mode": "none",
    "extensions.autoCheckUpdates": False,
    "extensions.autoUpdate": False,
    "extensions.ignoreRecommendations": True,
    "workbench.enableExperiments": False,
    "jupyter.experiments.enabled": False,
    "python.experiments.enabled": False,
    "python.languageServer": "None",
    "chat.disableAIFeatures": True,
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "files.autoSave": "off",
    "jupyter.askForKernelRestart": False,
}


def _write_json(path, data):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data), encoding="utf-8")


@contextmanager
def running(folder):
    """A code-server that keeps its notebooks and all its settings in `folder`."""
    (folder / "notebooks").mkdir()
    (folder / "extensions").mkdir()
    for variable, name in EXTENSIONS.items():
        (folder / "extensions" / name).symlink_to(Path(os.environ[variable]).resolve())
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    _write_json(
        folder / "data/kernels/tests/kernel.json",
        {"argv": argv, "display_name": KERNEL, "language": "python"},
    )
    # The extension asks two public sites about a widget whatever its settings say. A proxy that
    # never listens keeps that, and all else, on this machine.
    with socket.socket() as nowhere:
        nowhere.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{nowhere.getsockname()[1]}"
        _write_json(folder / "user/User/settings.json", _SETTINGS | {"http.proxy": proxy})
        environment = private_environment(folder) | {
            # conda-forge's launcher takes the first node on the path, and needs the one beside it.
            "PATH": f"{Path(os.environ[PROGRAM]).parent}{os.pathsep}{os.environ['PATH']}",
            "HOME": str(folder),
            "JUPYTER_PATH": str(folder / "data"),
            "PASSWORD": secrets.token_hex(),
            "EXTENSIONS_GALLERY": "{}",
            "http_proxy": proxy,
            "https_proxy": proxy,
            "no_proxy": "127.0.0.1",
        }
        command = [
            os.environ[PROGRAM],
            *_FLAGS,
            f"--config={folder / 'code-server.yaml'}",
            f"--user-data-dir={folder / 'user'}",
            f"--extensions-dir={folder / 'extensions'}",
            *(f"--enable-proposed-api={name}" for name in EXTENSIONS.values()),
        ]
        log = folder / "server.log"
        with log.open("wb") as output:
            server = subprocess.Popen(
                command, env=environment, stdout=output, stderr=output, start_new_session=True
            )
        try:
            while not (url := re.search(r"listening on (http\S+/)", log.read_text("utf-8"))):
                assert server.poll() is None, log.read_text("utf-8")
                time.sleep(0.1)
            yield Server(folder, url[1], environment["PASSWORD"], proxy)
        finally:
            os.killpg(server.pid, signal.SIGTERM)
            server.wait()


class Server:
    def __init__(self, folder, url, password, proxy):
        self.folder, self.url, self.password = folder, url, password
        self.proxy = {"server": proxy, "bypass": "127.0.0.1"}

    def open(self, page, *cells):
        """Open a new notebook of these code cells, and choose its kernel."""
        path = self.folder / "notebooks" / "notebook.ipynb"
        write_notebook(path, cells)
        page.set_default_timeout(PATIENCE_MS)
        page.goto(f"{self.url}login?folder={path.parent}")
        page.locator("[name=password]").fill(self.password)
        page.keyboard.press("Enter")
        # Any sooner, and VS Code opens a notebook as JSON.
        self._wait_for_log(page, "remoteexthost.log", "Eager extensions activated")
        notebook = Notebook(page, path)
        notebook.open()
        self._wait_for_log(page, "*Jupyter.log", "Python Extension Version")
        notebook.choose_kernel()
        return notebook

    def _wait_for_log(self, page, name, text):
        for _ in range(PATIENCE_MS // 100):
            if any(text in log.read_text("utf-8") for log in (self.folder / "user").rglob(name)):
                return
            page.wait_for_timeout(100)
        raise TimeoutError(f"{name} in {self.folder} never said: {text}")


class Notebook:
    def __init__(self, page, path):
        self.page, self.path = page, path
        self.outputs = page.frame_locator("iframe.webview").frame_locator("#active-frame")
        self.cells = page.locator(".notebook-editor .code-cell-row")
        self._runs = 0

    def open(self):
        self.page.get_by_role("treeitem", name=self.path.name).dblclick()
        self.cells.first.wait_for()

    def command(self, name):
        self.page.locator(".command-center-center").click()
        self.page.locator(".quick-input-box input").fill(f">{name}")
        self.pick(name)

    def pick(self, text):
        self.page.locator(".quick-input-list").get_by_text(text, exact=True).first.click()

    def choose_kernel(self):
        button = self.page.locator(".kernel-action-view-item")
        expect(button).to_have_text("Select Kernel")
        button.click()
        # Which list comes first depends on how far the search for kernels has come.
        first = self.page.get_by_text(re.compile(r"^(Select Another|Jupyter) Kernel\.\.\.$"))
        if "Another" in first.inner_text():
            first.click()
        self.pick("Jupyter Kernel...")
        self.page.locator(".quick-input-list").get_by_text(KERNEL).first.click()
        expect(button).to_contain_text(KERNEL)

    def run(self, index):
        """Run a cell by its button, to its end. It must not raise."""
        cell = self.cells.and_(self.page.locator(f'[data-index="{index}"]'))
        cell.locator(".cell-editor-container").hover()
        cell.locator(".run-button-container .codicon-notebook-execute").click()
        self._runs += 1
        expect(cell.locator(".execution-count-label")).to_have_text(f"[{self._runs}]")
        expect(cell.locator(".codicon-notebook-state-success")).to_be_visible()

    def restart_kernel(self):
        self.page.get_by_role("button", name="Restart").click()
        self._runs = 0

    def reload(self):
        """Reload the window, which ends the kernel."""
        self.page.reload()
        self._runs = 0

    def wait_until_saved(self):
        expect(self.page.locator(".tab.dirty")).to_have_count(0)

    def table(self):
        table = Impatient(self.outputs)
        table.root.wait_for()
        table.settle()
        return table
