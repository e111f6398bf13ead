"""The README and every page of docs/: their examples run, and their links lead somewhere."""

import doctest
import re
from pathlib import Path
from textwrap import dedent
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(?P<language>\w*)\n(?P<code>.*?)^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)|\b(?:src|srcset|href)=\"([^\"]+)\"")

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def run_examples(page):
    """Run the python blocks and check the pycon blocks, in order and in one namespace."""
    text = page.read_text(encoding="utf-8")
    namespace = {"__name__": "__main__"}
    for block in BLOCK.finditer(text):
        code, line = dedent(block["code"]), text.count("\n", 0, block.start("code"))
        if block["language"] == "python":
            exec(compile("\n" * line + code, str(page), "exec"), namespace)
        elif block["language"] == "pycon":
            test = doctest.DocTestParser().get_doctest(code, {}, page.name, str(page), line)
            test.globs, report = namespace, []
            flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
            runner = doctest.DocTestRunner(verbose=False, optionflags=flags)
            result = runner.run(test, out=report.append, clear_globs=False)
            assert not result.failed, "".join(report)


def prose(page):
    return BLOCK.sub("", page.read_text(encoding="utf-8"))


def anchors(page):
    headings = re.findall(r"^#+ +(.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    broken = []
    for markdown, html in LINK.findall(re.sub(r"`[^`\n]*`", "", prose(page))):
        link = urlsplit(markdown or html)
        target = page.parent / unquote(link.path) if link.path else page
        if not link.scheme and not (
            target.exists() and (not link.fragment or unquote(link.fragment) in anchors(target))
        ):
            broken.append(link.geturl())
    return broken


@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)


@each_page
def test_the_links_lead_somewhere(page):
    assert broken_links(page) == []


def test_a_wrong_example_and_a_broken_link_are_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "# The `top`\n[a](#the-top) [b](#end) ![c](gone.png) [d](page.md)\n"
        "```python\ntwo = 2\n```\n```pycon\n>>> two\n3\n```\n",
        encoding="utf-8",
    )
    assert broken_links(page) == ["#end", "gone.png"]
    with pytest.raises(AssertionError, match=r"Got:\s+2"):
        run_examples(page)
