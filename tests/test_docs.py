"""The README and every page of docs/: their examples run, and their links and paths are real."""

import doctest
import os
import re
from functools import cache
from pathlib import Path
from textwrap import dedent
from urllib.parse import unquote, urlsplit

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^ *```(?P<language>\w*)\n(?P<code>.*?)^ *```$", re.MULTILINE | re.DOTALL)
LINK = re.compile(r"\]\(([^)\s]+)[^)]*\)|\b(?:src|srcset|href)=\"([^\"]+)\"")
PATH = re.compile(r"(?<!\S)\w[\w./-]*(?:/|\.(?:py|tsx?|css|bin|ipynb))(?!\S)")
MODULE = re.compile(r"python -m ((?:benchmarks|tools)[\w.]*)")
NOT_SOURCE = {"node_modules", "__pycache__", "dist", "site", "lite"}
# Paths that a reader or a command makes.
NOT_IN_THE_TREE = {"bot.py", "conf.py", "pypi/", "results/", "rooms/", "site/", "lite/"}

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


@cache
def path_endings():
    """Every file and folder of the project, in full and without its leading folders."""
    endings = set()
    for folder, inner, files in os.walk(ROOT):
        inner[:] = [name for name in inner if name[0] != "." and name not in NOT_SOURCE]
        parts = [f"{part}/" for part in Path(folder).relative_to(ROOT).parts]
        for name in files:
            endings |= {
                "".join(parts[n:]) + end for n in range(len(parts) + 1) for end in ("", name)
            }
    return endings


def missing_paths(page):
    spans = "\n".join(re.findall(r"`([^`]+)`", prose(page)))
    modules = [module.replace(".", "/") + ".py" for module in MODULE.findall(spans)]
    return sorted({*PATH.findall(spans), *modules} - path_endings() - NOT_IN_THE_TREE)


@pytest.mark.slow
@each_page
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_examples(page)


@each_page
def test_the_links_lead_somewhere(page):
    assert broken_links(page) == []


@each_page
def test_the_paths_in_code_spans_exist(page):
    assert missing_paths(page) == [], "Correct these, or add them to NOT_IN_THE_TREE"


def test_a_missing_path_is_caught(tmp_path):
    page = tmp_path / "page.md"
    page.write_text(
        "`core/`, `plays/runs.py`, `python -m benchmarks.speed --all`, `1/4` and `.py` are fine. "
        "`gone/`, `game/runs.py`, `uns.py`, `python gone.py` and `python -m tools.gone` are not.",
        encoding="utf-8",
    )
    assert missing_paths(page) == ["game/runs.py", "gone.py", "gone/", "tools/gone.py", "uns.py"]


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
