"""A round in Notebook 7, Voilà and marimo."""

import socket
import subprocess
import sys
import time

import pytest
from playwright.sync_api import expect

from tests.browser.lab import (
    PATIENCE_MS,
    SEED_THE_KERNEL,
    Impatient,
    private_environment,
    run_first_cell,
    write_notebook,
)

pytestmark = pytest.mark.browser

CELL = "from president_widget import Table\ntable = Table()\ntable"
MARIMO = f"""import marimo
app = marimo.App()
@app.cell
def _():
    exec({SEED_THE_KERNEL!r}, {{}})
    from president_widget import Table
    table = Table()
    table
"""
JUPYTER = "--no-browser --port={port} --ServerApp.port_retries=0"
# By module: its arguments, and the page to open.
HOSTS = {
    "notebook": (f"{JUPYTER} --ip=127.0.0.1 --allow-root", "notebooks/play.ipynb?token={token}"),
    "voila": (f"play.ipynb {JUPYTER} --Voila.ip=127.0.0.1", ""),
    "marimo": ("edit play.py --headless --no-token --skip-update-check --port={port}", ""),
}


@pytest.fixture(params=HOSTS)
def host(request, tmp_path):
    """The name of a running host, and the address of its notebook."""
    name, (arguments, page) = request.param, HOSTS[request.param]
    write_notebook(tmp_path / "play.ipynb", [CELL])
    (tmp_path / "play.py").write_text(MARIMO, encoding="utf-8")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, "-m", name, *arguments.format(port=port).split()]
    folders = dict.fromkeys(["XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"], str(tmp_path))
    environment = private_environment(tmp_path) | folders
    server = subprocess.Popen(command, cwd=tmp_path, env=environment, stdin=subprocess.DEVNULL)
    while server.poll() is None and not answers(port):
        time.sleep(0.1)
    yield name, f"http://127.0.0.1:{port}/{page.format(token=environment['JUPYTER_TOKEN'])}"
    server.terminate()
    server.wait()


def answers(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


def test_a_round_by_clicks_and_one_by_keys(host, new_page, tmp_path):
    (name, url), page = host, new_page(1280, 900)
    page.set_default_timeout(PATIENCE_MS)
    # Some of these hosts ask the web for fonts and news.
    page.route(lambda asked: not asked.startswith("http://127.0.0.1"), lambda route: route.abort())
    if name == "marimo":
        heard = []
        page.on("websocket", lambda line: line.on("framereceived", lambda text: heard.append(text)))
        page.goto(url)
        while not any("completed-run" in text for text in heard):
            page.wait_for_timeout(100)
    else:
        page.goto(url)
    if name == "notebook":
        run_first_cell(page)
    if name == "marimo":
        page.locator(".cm-content").first.click()
        page.keyboard.press("Control+Enter")
    table = Impatient(page)
    table.click("Deal the cards")
    if name == "marimo":
        output = page.locator(".output-area").filter(has=table.root)
        assert output.evaluate("area => area.scrollHeight - area.clientHeight") == 0
    cells = page.locator(".cm-content").all_inner_texts()
    table.play_round(table.turn_by_clicks)
    table.click("Next round")
    page.screenshot(path=tmp_path / f"{name}.png")
    table.skip_key = "d"
    table.play_round(table.turn_by_keys)
    expect(table.root.get_by_role("heading", level=2)).to_contain_text("Round 2")
    assert page.locator(".cm-content").all_inner_texts() == cells
    # The hosts log errors of their own. The table's code runs from a blob, or through anywidget.
    new_page.errors[:] = [e for e in new_page.errors if "blob:" in e or "anywidget" in e]
