"""The browser, pages that must log no error, and tables on them."""

import pytest
from playwright.sync_api import expect, sync_playwright

from president_widget.table.controller import Controller
from tests.browser.harness import Harness
from tests.browser.lab import PATIENCE_MS
from tests.browser.lab_fixtures import jupyterlab, open_notebook  # noqa: F401
from tests.browser.launching import PERMISSIONS, launch

# A busy machine is no failure.
expect.set_options(timeout=PATIENCE_MS)


# Not for the session: Playwright keeps an event loop running, which other tests' kernels mind.
@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        launched = launch(playwright)
        yield launched
        launched.close()


@pytest.fixture
def new_page(browser):
    """Opens a page, with any of Playwright's context options. An error on it fails the test.

    A test that expects errors takes them out of `new_page.errors`.
    """
    contexts, errors = [], []

    def open_page(width=1100, height=700, **options):
        options = {"reduced_motion": "reduce", "permissions": PERMISSIONS, **options}
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, **options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda line: line.type == "error" and errors.append(line.text))
        return page

    open_page.errors = errors
    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


@pytest.fixture
def show(new_page):
    """Takes `Controller`'s arguments, and shows that table on `page` or on a new one."""

    def show_table(subject=None, *, page=None, pace=0, **arguments):
        return Harness(page or new_page(), Controller(subject, pace=pace, **arguments))

    return show_table
