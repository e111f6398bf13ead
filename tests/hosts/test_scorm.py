"""A SCORM package's files, and what its page tells a platform. tests/browser plays one."""

import json
import re
import subprocess
from pathlib import Path
from xml.etree import ElementTree
from zipfile import ZipFile

import pytest

from president_widget import Lesson, PresidentError, RecordError, export_scorm
from president_widget.hosts.pages.playable import RUNTIME, RUNTIME_FILES
from president_widget.lessons.lesson import MAX_STEPS
from president_widget.lessons.marks import MAX_CHECKSUM
from tests.hosts.test_export import data_in, unpacked

ESBUILD = Path(__file__).parents[2] / "js" / "node_modules" / ".bin" / "esbuild"
IMS = "{http://www.imsproject.org/xsd/imscp_rootv1p1p2}"
ADL = "{http://www.adlnet.org/xsd/adlcp_rootv1p2}"
QUIZ = Lesson("<Quiz> & {Zoë's}", [{"text": "Two and two?", "question": {"number": 4}}])


def page_data(package):
    return data_in(ZipFile(package).read("index.html").decode())


@pytest.fixture
def runtime(tmp_path):
    (folder := tmp_path / "python").mkdir()
    for name in RUNTIME_FILES:
        (folder / name).write_text(name)
    return folder


def test_the_manifest_names_one_lesson_and_every_file(tmp_path, runtime):
    package = ZipFile(export_scorm(QUIZ, tmp_path / "week.zip", runtime, pass_mark=0.8))
    root = ElementTree.fromstring(package.read("imsmanifest.xml"))
    metadata, organizations, [resource] = root
    assert [part.text for part in metadata] == ["ADL SCORM", "1.2"]
    [organization] = organizations
    assert organizations.get("default") == organization.get("identifier")
    [item] = organization.findall(f"{IMS}item")
    assert [(part.tag, part.text) for part in item] == [(f"{IMS}title", QUIZ.title)]
    assert item.get("identifierref") == resource.get("identifier")
    assert (resource.get(f"{ADL}scormtype"), resource.get("href")) == ("sco", "index.html")
    assert ["imsmanifest.xml", *(file.get("href") for file in resource)] == package.namelist()
    assert package.read("pyodide/pyodide.asm.js") == b"pyodide.asm.mjs"


@pytest.mark.slow
def test_where_python_comes_from(tmp_path, runtime, monkeypatch):
    def address(**given):
        return page_data(export_scorm(QUIZ, tmp_path / "week.zip", **given))["runtime"]

    monkeypatch.delenv("PRESIDENT_WIDGET_RUNTIME", raising=False)
    assert address() == RUNTIME
    assert address(runtime="https://example.org/py") == "https://example.org/py/"
    monkeypatch.setenv("PRESIDENT_WIDGET_RUNTIME", str(runtime))
    assert address() == "pyodide/"
    with pytest.raises(RecordError, match=r"Cannot read pyodide\.mjs in nowhere"):
        address(runtime="nowhere")


def test_a_lesson_of_the_course_stops_at_its_end(tmp_path):
    data = page_data(export_scorm(Lesson.load("passing"), tmp_path / "week.zip", pass_mark=80))
    [lesson] = json.loads(unpacked(data["previews"]))
    assert "next" not in lesson["snapshots"][-1]["can"]
    assert data["passMark"] == 80


def test_wrong_arguments_write_nothing_and_another_file_is_kept(tmp_path):
    path = tmp_path / "week.zip"
    for mark in 0, 101, "80%", True, float("nan"):
        with pytest.raises(PresidentError, match="pass_mark must be"):
            export_scorm(QUIZ, path, pass_mark=mark)
    with pytest.raises(PresidentError, match="must be a Lesson"):
        export_scorm("passing", path)
    with pytest.raises(PresidentError, match="zip file"):
        export_scorm(QUIZ, tmp_path / "week.html")
    assert not any(tmp_path.glob("week*"))
    with ZipFile(path, "w") as own:
        own.writestr("imsmanifest.xml", "<manifest/>")
    with pytest.raises(RecordError, match="it exists"):
        export_scorm(QUIZ, path)


def test_a_cell_shows_a_link(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert 'download="week.zip"' in export_scorm(QUIZ, "week.zip")._repr_html_()


@pytest.fixture(scope="module")
def visit(tmp_path_factory):
    """One session. Steps 1 to 3 are tasks, and step 0 is only read."""
    script = tmp_path_factory.mktemp("scorm") / "session.mjs"
    source = Path(__file__).with_name("scorm_session.js")

    def run(*events, record=None, mark=None, steps=(10, 11, 12, 13), **core):
        if not script.exists():
            options = ["--bundle", "--platform=node", "--format=esm", f"--outfile={script}"]
            subprocess.run([ESBUILD, source, *options], check=True, capture_output=True)
        known = record or {}
        names = {
            name: known.get(f"cmi.core.{name}") for name in ("lesson_status", "lesson_location")
        }
        core = {name: value for name, value in names.items() if value} | core
        core["score"] = {"raw": known.get("cmi.core.score.raw", "")}
        given = {
            "outline": {"id": "id", "name": "Quiz", "steps": steps, "tasks": steps[1:]},
            "passMark": mark,
            "cmi": {"core": core, "suspend_data": known.get("cmi.suspend_data", "")},
            "events": events,
        }
        node = subprocess.run(
            ["node", script], input=json.dumps(given), text=True, capture_output=True, check=True
        )
        outcome = json.loads(node.stdout)
        assert outcome["errors"] == []
        return outcome

    return run


def shown(solved, step=0, status="open", **more):
    return {"solved": [flag == "x" for flag in solved], "step": step, "status": status, **more}


def standing(outcome):
    return tuple(map(outcome["server"].get, ["cmi.core.lesson_status", "cmi.core.score.raw"]))


@pytest.mark.node
@pytest.mark.parametrize(
    ("mark", "events", "expected"),
    [
        (None, [shown("x...")], ("incomplete", None)),
        (None, [shown("xxx.", 3, "failed")], ("incomplete", "66.67")),
        (None, [shown(".xxx")], ("completed", "100")),
        (66.67, [shown("xxx.")], ("passed", "66.67")),
        (80, [shown("xx..", 2, "failed")], ("incomplete", "33.33")),
        (80, [shown("xx..", 2, "failed"), shown("xx..", 3, "failed")], ("failed", "33.33")),
        (80, [shown("xxx.", 3, "failed"), shown("xxxx", 3)], ("passed", "100")),
    ],
)
def test_the_score_and_the_status(visit, mark, events, expected):
    outcome = visit(*events, mark=mark)
    assert standing(outcome) == expected
    assert outcome["server"]["cmi.core.exit"] == "suspend"
    assert re.fullmatch(r"0000:00:\d\d", outcome["server"]["cmi.core.session_time"])


@pytest.mark.node
def test_an_edited_lesson_keeps_its_unchanged_marks_and_the_higher_score(visit):
    first = visit(shown("xxx.", 3), mark=60)
    later = visit(shown("..x."), record=first["server"], mark=90, steps=[7, 8, 11, 9])
    assert [key for key in later["stored"] if key.startswith("solved")] == ["solved 0 id 11"]
    assert standing(later) == ("passed", "66.67")


@pytest.mark.node
def test_the_longest_lesson_fits_and_comes_back_whole(visit):
    steps = [MAX_CHECKSUM - n for n in range(MAX_STEPS)]
    misses = [shown("", n, "failed") for n in range(MAX_STEPS)]
    record = visit(*misses, shown("x." * 100, 199), steps=steps)["server"]
    assert re.fullmatch(r"[\w.-]{1,4096}", record["cmi.suspend_data"], re.ASCII)
    assert record["cmi.core.lesson_location"] == "200"
    later = visit(shown(""), record=record, steps=steps, mark=80)
    assert sum(key.startswith("solved") for key in later["stored"]) == 100
    assert standing(later)[0] == "failed"


@pytest.mark.node
@pytest.mark.parametrize(
    ("core", "expected"),
    [
        ({"lesson_mode": "review", "lesson_status": "failed"}, None),
        ({"lesson_mode": "browse"}, "browsed"),
        ({"credit": "no-credit"}, "browsed"),
    ],
)
def test_a_review_or_a_preview_records_no_work(visit, core, expected):
    outcome = visit(shown("xxxx"), **core)
    assert standing(outcome) == (expected, None)
    assert "cmi.suspend_data" not in outcome["server"]
    assert "nothing is recorded" in outcome["words"][0]


@pytest.mark.node
def test_what_the_network_lost_is_sent_again(visit):
    outcome = visit(shown("xxxx", isDown=True), {"isRetry": True})
    assert [words.split()[0] for words in outcome["words"]] == ["Not", "Saved"]
    assert standing(outcome) == ("completed", "100")
    assert outcome["server"]["cmi.suspend_data"] == "president-1_a.b.c.d_"
