"""What every test shares: seeded chance, a private data folder, and the markers."""

import gc
import os
import random
import shutil
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

from tests.browser import launching

ROOT = Path(__file__).parent.parent

settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("repeatable")


def missing_for(marker):
    """What this machine lacks to run the tests that carry a marker, or None."""
    if marker == "browser" and not launching.PATH:
        return "chromium on the PATH"
    if marker == "node" and not shutil.which("node"):
        return "Node on the PATH"
    if marker == "node" and not (ROOT / "js" / "node_modules").is_dir():
        return "js/node_modules (run `npm ci` in js/)"
    if marker == "lite" and not (ROOT / "lite" / "static" / "pyodide").is_dir():
        return 'lite/ (run `make lite ARGS="--pyodide js/node_modules/pyodide"`)'
    return None


class NodeModulesGuard:
    """Fails a test that uses js/node_modules without the `node` marker, even where it exists.

    A fresh clone lacks that folder, and only the marker leaves a test out there.
    """

    is_declared = False

    @pytest.hookimpl(tryfirst=True)
    def pytest_runtest_protocol(self, item):
        self.is_declared = bool(item.get_closest_marker("node"))

    def audit(self, event, arguments):
        if event in ("open", "subprocess.Popen") and not self.is_declared:
            paths_and_command = str(arguments[:2]).replace("\\\\", "/")
            if "js/node_modules" in paths_and_command:
                pytest.fail("This uses js/node_modules, so it needs @pytest.mark.node.")


def pytest_configure(config):
    guard = NodeModulesGuard()
    config.pluginmanager.register(guard)
    sys.addaudithook(guard.audit)
    config.addinivalue_line("markers", "browser: needs chromium on the PATH")
    config.addinivalue_line("markers", "node: needs Node, and `npm ci` run in js/")
    config.addinivalue_line("markers", "lite: needs JupyterLite built with its own Pyodide")


def pytest_collection_finish():
    """Thousands of tests stay in memory, and the collector would walk them over and over."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """A test in a browser often waits, so a spare worker keeps the cores busy."""
    return os.cpu_count() + (0 if config.option.markexpr else 1)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    for marker in item.iter_markers():
        if missing := missing_for(marker.name):
            if os.environ.get("CI"):
                pytest.fail(f"CI must run every test, and this needs {missing}.", pytrace=False)
            # A marker, so that the summary names the test's own file and line.
            item.add_marker(pytest.mark.skip(f"left out: needs {missing}"))


@pytest.fixture(scope="session", autouse=True)
def session_environment(tmp_path_factory):
    """Servers and kernels that outlive one test keep out of the user's statistics too."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PRESIDENT_WIDGET_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("MPLBACKEND", "agg")
        patch.delenv("PRESIDENT_WIDGET_PAGES", raising=False)
        patch.delenv("PRESIDENT_WIDGET_RUNTIME", raising=False)
        yield


@pytest.fixture(autouse=True)
def interpreter_as_reference(monkeypatch):
    """A `Game` and a single decision never turn to the module, whichever tests ran before."""
    monkeypatch.setattr("president_widget.compiled.loading.WORK_OF_LOADING", float("inf"))


@pytest.fixture(autouse=True)
def seeded_chance(request, monkeypatch):
    """A game with no seed gets one that follows from the test's name, so a failure repeats."""
    random.seed(request.node.nodeid)
    seeds = random.Random(request.node.nodeid)
    monkeypatch.setattr("president_widget.game.game.SystemRandom", lambda: seeds)


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """An empty folder for saved statistics and options, new for each test."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("PRESIDENT_WIDGET_HOME", str(home))
    return home
