"""The real bundle on a bare page, talking to a real controller as it would through anywidget."""

import json
from pathlib import Path

from playwright.sync_api import expect

from president_widget import hosts
from president_widget.table.intents import handle
from tests.browser.table_page import TablePage

BUNDLE = Path(hosts.__file__).parent / "static" / "table.js"

_PAGE = """<!doctype html><html lang="en"><title>Table</title>
<meta name="viewport" content="width=device-width"><body style="margin:0"><main></main>"""

# While `kernel.held` is a list, messages wait in it, as they do for a busy kernel.
_MODEL = """async ([bundle, first]) => {
    const url = URL.createObjectURL(new Blob([bundle], {type: "text/javascript"}));
    const widget = (await import(url)).default;
    let state = first, handlers = [];
    const emit = (name, data) => handlers.forEach(([on, call]) => on === name && call(data));
    const model = {
        get: () => state,
        on: (name, call) => handlers.push([name, call]),
        off: (name, call) => { handlers = handlers.filter(([n, c]) => n !== name || c !== call); },
        async send(intent) {
            if (kernel.held) return kernel.held.push(intent);
            const [snapshot, reply] = JSON.parse(await toPython(intent));
            if (snapshot) kernel.show(snapshot);
            emit("msg:custom", reply);
        },
    };
    window.kernel = {
        emit,
        listeners: () => handlers.length,
        show(snapshot) { state = snapshot; emit("change:state"); },
        release() { const held = kernel.held; kernel.held = null; held.forEach(model.send); },
        render() {
            const el = document.querySelector("main").appendChild(document.createElement("div"));
            kernel.remove = widget.render({model, el});
        },
    };
    kernel.render();
}"""


class Harness(TablePage):
    """A table whose `controller` the test can reach, with the `intents` that the page sent."""

    def __init__(self, page, controller):
        super().__init__(page)
        self.controller, self.intents = controller, []
        page.set_content(_PAGE)
        page.expose_function("toPython", self._handle)
        page.evaluate(_MODEL, [BUNDLE.read_text("utf-8"), self._snapshot()])

    @property
    def game(self):
        return self.controller.game

    def sync(self):
        """Send the page what a cell changed."""
        self.page.evaluate("snapshot => kernel.show(snapshot)", self._snapshot())
        expect(self.root).to_have_attribute("data-revision", str(self._snapshot()["revision"]))

    def _snapshot(self):
        return json.loads(json.dumps(self.controller.snapshot))

    def _handle(self, intent):
        self.intents.append(intent)
        before = self.controller.snapshot
        reply = handle(self.controller, intent)
        after = self.controller.snapshot
        return json.dumps([None if after is before else after, reply])
