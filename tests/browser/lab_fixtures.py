"""One JupyterLab for the session, and a notebook in it for each test."""

import pytest

from tests.browser.lab import running

# JupyterLab's debugger logs this when a kernel stops in the middle of its questions.
HOSTS_OWN_ERROR = "Canceled future for"


@pytest.fixture(scope="session")
def jupyterlab(tmp_path_factory):
    with running(tmp_path_factory.mktemp("jupyterlab")) as lab:
        yield lab


@pytest.fixture
def open_notebook(jupyterlab, new_page):
    """Takes `Lab.open`'s arguments. The page must fetch nothing but JupyterLab itself."""
    notebooks, fetched = [], []

    def open_one(*cells, page=None, **arguments):
        page = page or new_page(1280, 900)
        page.on("request", lambda request: fetched.append(request.url))
        notebooks.append(jupyterlab.open(page, *cells, **arguments))
        return notebooks[-1]

    yield open_one
    for notebook in notebooks:
        notebook.close()
    new_page.errors[:] = [error for error in new_page.errors if HOSTS_OWN_ERROR not in error]
    assert [url for url in fetched if not url.startswith((jupyterlab.url, "blob:", "data:"))] == []
