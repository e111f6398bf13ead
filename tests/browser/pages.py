"""Exported pages on a static host on loopback, which also serves npm's Pyodide."""

import random
import re
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.sync_api import expect

from president_widget import export_html
from tests.browser.table_page import AXE, TablePage

PYODIDE = Path(__file__).parents[2] / "js" / "node_modules" / "pyodide"
LOADING_MS = 120_000
MARKUP = '</script><!--<img src=x onerror="window.hacked=1"><b id=bold>&amp;'
# Pyodide takes all its chance from this function.
SEEDED = """{ let state = %d; crypto.getRandomValues = array => {
    for (const n of array.keys()) array[n] = (state = state * 48271 %% 2147483647) >> 8;
    return array;
}}
"""


class Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith(".wasm"):
            self.server.gate.wait()
        path = Path(self.translate_path(self.path))
        if path != PYODIDE / "pyodide.mjs":
            return super().do_GET()
        # Each load gets the next seed from the test's own generator.
        script = (SEEDED % random.randrange(1, 2**31 - 1)).encode() + path.read_bytes()
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.send_header("Content-Length", str(len(script)))
        self.end_headers()
        return self.wfile.write(script)

    def translate_path(self, path):
        """The site's own files come first, so that a test can damage a part of the runtime."""
        own = super().translate_path(path)
        is_runtime = path.startswith("/pyodide/") and not Path(own).exists()
        return str(PYODIDE / Path(own).name) if is_runtime else own

    def guess_type(self, path):
        return "text/javascript" if path.endswith(".mjs") else super().guess_type(path)

    def end_headers(self):
        if self.server.is_shared:
            self.send_header("Access-Control-Allow-Origin", "*")
        super().end_headers()

    def log_message(self, *_):
        pass


class Site:
    """A folder on the web. While `gate` is closed, the runtime does not finish loading."""

    def __init__(self, folder, server):
        self.folder, self.gate = folder, server.gate
        self.url = f"http://127.0.0.1:{server.server_port}/"
        self.runtime = self.url + "pyodide/"

    def playable(self, subject, name="play.html", **arguments):
        arguments = {"runtime": self.runtime, **arguments}
        export_html(subject, self.folder / name, playable=True, **arguments)
        return self.url + name

    def page(self, body, name="course.html"):
        head = '<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">'
        (self.folder / name).write_text(head + body, encoding="utf-8")
        return self.url + name


@contextmanager
def served(folder, is_shared=True):
    """Unless `is_shared`, it is as plain as `python -m http.server`: other origins may not read."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.is_shared = is_shared
        server.gate = threading.Event()
        server.gate.set()
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield Site(folder, server)
        finally:
            server.gate.set()
            server.shutdown()


class Exported(TablePage):
    """The table of an exported page, and the page's own controls. `scope` may be a frame."""

    def __init__(self, scope):
        super().__init__(scope)
        self.scope = scope
        self.state = scope.locator(".tray .state")

    def control(self, name):
        return self.scope.get_by_role("button", name=name, exact=True)

    def ready(self):
        body = self.scope.locator("body:is([data-state=ready], [data-state=failed])")
        body.wait_for(timeout=LOADING_MS)
        assert body.get_attribute("data-state") == "ready", self.root.inner_text()
        self.settle()
        return self

    def settle(self):
        """Skip ahead, as an impatient player does."""
        self.root.evaluate("root => root.querySelector('.felt')?.click()")
        super().settle()

    def faces(self, seat):
        """The cards that lie face up beside a seat's name tag."""
        return self._cards(f'[data-seat="{seat}"] [data-face]')

    def download_match(self):
        with self.page.expect_download() as started:
            self.control("Download match").click()
        return started.value.path()

    def statistics(self):
        expect(self.button("Deal the cards")).to_be_visible()
        return [int(text) for text in self.root.locator(".stats dd").all_inner_texts()]


def without_the_internet(page):
    """Books ask for MathJax and the like, which no table needs."""
    elsewhere = re.compile(r"^https?://(?!127\.0\.0\.1:)")
    page.route(elsewhere, lambda route: route.fulfill(content_type="text/javascript", body=""))
    return page


def opened(page, url):
    page.goto(url)
    return Exported(page)


def play_and_reload(table):
    """Reload in the instant that a play leaves the hand, and return the cards that are left."""
    if not table.picked():
        table.playable.first.click()
    left = [card for card in table.hand() if card not in table.picked()]
    table.root.evaluate(
        """root => {
            const count = () => root.querySelectorAll("[data-card]").length, before = count();
            const watcher = new MutationObserver(() => {
                if (count() === before) return;
                watcher.disconnect();
                location.reload();
            });
            watcher.observe(root, {subtree: true, childList: true});
        }"""
    )
    with table.page.expect_navigation():
        table.button("Play").click()
    return left


def page_violations(page):
    """What axe-core finds on a whole page, by all its rules for WCAG 2.2 AA and best practice."""
    page.evaluate(AXE.read_text("utf-8") + ";null")
    return page.evaluate(
        """async () => {
            const found = await axe.run({rules: {"target-size": {enabled: true}}});
            return found.violations.flatMap(({id, nodes}) =>
                nodes.map(node => `${id}: ${node.html} ${node.failureSummary}`));
        }"""
    )


def is_too_wide(page):
    return page.evaluate("document.documentElement.scrollWidth > innerWidth")
