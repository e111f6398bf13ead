"""How long Play takes in a real JupyterLab, beside a bare anywidget that echoes a message.

Both widgets are in one notebook, and are clicked turn about. The page times each click up to the
change that it causes, layout included. For the table there are two: the card lands on the pile,
which does not wait for Python, and then Python's answer arrives, with all the bots' replies in it.
Ratios are of medians. It needs the test extra and chromium: `python -m benchmarks.latency`.
"""

from statistics import median

from tests.browser.lab import Notebook, opened

PLAYS = 40
WARM_UP = 5
# Long enough for the last click's animations and autosave to be over.
REST_MS = 450

ECHO = '''import anywidget
class Echo(anywidget.AnyWidget):
    _esm = """export default { render({ model, el }) {
        el.innerHTML = "<button id=echo>0</button>";
        el.firstChild.onclick = () => model.send(+el.textContent + 1);
        model.on("msg:custom", (count) => el.firstChild.textContent = count);
    } }"""
echo = Echo()
echo.on_msg(lambda widget, count, buffers: widget.send(count))
echo'''
TABLE = """from president_widget import Rules, Table
table = Table(Rules(rounds=None), seats=bot, seed=1)
table"""

# The milliseconds from a click to the first change in each of the things that `read` returns.
STOPWATCH = """(button, read) => new Promise((resolve) => {
    const root = button.closest(".table") ?? button, look = () => eval(read)(root);
    const before = look(), times = before.map(() => null);
    const observer = new MutationObserver(() => {
        root.getBoundingClientRect();
        const time = performance.now() - start;
        look().forEach((value, n) => { if (value !== before[n]) times[n] ??= time; });
        if (times.includes(null)) return;
        observer.disconnect();
        resolve(times);
    });
    observer.observe(root, { subtree: true, childList: true, attributes: true });
    const start = performance.now();
    button.click();
})"""
READ_ECHO = "button => [button.textContent]"
READ_TABLE = """root => [
    root.querySelector(".pile .play:last-child [data-face]")?.dataset.face,
    root.dataset.revision,
]"""


def timed_plays(notebook: Notebook, bot: str) -> list[list[float]]:
    """For each play: the echo's time, the card's and the answer's."""
    notebook.value("None", after=f"bot = {bot!r}")
    notebook.run(1)
    page, table = notebook.page, notebook.table()
    runs: list[list[float]] = []
    while len(runs) < WARM_UP + PLAYS:
        if table.result.count():
            table.click("Next round")
        elif table.button("Give").count() or not table.playable.count():
            table.turn_by_clicks()
        else:
            table.playable.first.click()
            page.wait_for_timeout(REST_MS)
            echo = page.locator("#echo").evaluate(STOPWATCH, READ_ECHO)
            page.wait_for_timeout(REST_MS / 4)
            runs.append(echo + table.button("Play").evaluate(STOPWATCH, READ_TABLE))
            table.settle()
    return runs[WARM_UP:]


if __name__ == "__main__":
    with opened(ECHO, TABLE, viewport={"width": 1280, "height": 1200}) as notebook:
        notebook.run(0)
        for bot in ["hard", "expert"]:
            echo, card, answer = map(median, zip(*timed_plays(notebook, bot), strict=True))
            print(f"Against three {bot} bots, with an echo at {echo:.1f} ms:")
            print(f"  card on the pile {card:.1f} ms, ratio {card / echo:.2f}")
            print(f"  Python's answer {answer:.1f} ms, ratio {answer / echo:.2f}")
