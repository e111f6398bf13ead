"""Marks come back: from a SCORM package on scorm-again's platform, and as a learner's file."""

import json
import shutil
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from president_widget import Lesson, export_scorm, gradebook
from tests.browser.pages import PYODIDE, Exported, is_too_wide, opened, served

SCORM_AGAIN = PYODIDE.parent / "scorm-again" / "dist" / "scorm12.min.js"
LESSON = Lesson(
    "Week 3",
    [
        {"text": "Lead the 3.", "hands": ["3C K", "J", "Q"], "goal": {"play": "3"}},
        {"text": "Two and two?", "question": {"number": 4}},
    ],
)
PLATFORM = """<meta name="viewport" content="width=device-width"><body style="margin:0">
<script src="scorm12.min.js"></script><script>
    window.API = new Scorm12API({{logLevel: 5}});
    API.loadFromJSON({record}, "cmi");
    window.commits = [];
    API.on("LMSCommit", () => commits.push(API.renderCMIToJSONObject().cmi));
</script>{body}"""
FRAME = '<iframe src="{}" style="display:block;width:100%;height:100vh;border:0"></iframe>'


@pytest.fixture
def site(tmp_path):
    package = export_scorm(LESSON, tmp_path / "week-3.zip", runtime=PYODIDE, pass_mark=0.8)
    ZipFile(package).extractall(tmp_path / "package")
    shutil.copy(SCORM_AGAIN, tmp_path)
    with served(tmp_path, is_shared=False) as site:
        yield site


def platform(site, record, body):
    return site.page(PLATFORM.format(record=json.dumps(record), body=body))


def committed(page):
    cmi = page.evaluate("commits.at(-1)")
    return cmi["core"]["lesson_status"], cmi["core"]["score"]["raw"]


@pytest.mark.node
def test_a_learner_starts_on_a_phone_and_passes_on_another_device(new_page, site):
    phone = new_page(360, 640)
    site.page(FRAME.format("package/index.html"), "player.html")
    phone.goto(platform(site, {}, FRAME.format("player.html")))
    table = Exported(phone.frame_locator("iframe").frame_locator("iframe")).ready()
    table.play("3C")
    expect(table.state).to_have_text("Saved in your course. Score: 50%. Pass mark: 80%.")
    assert committed(phone) == ("incomplete", "50")
    assert table.button("Hand in").count() == table.control("Start afresh").count() == 0
    assert phone.evaluate("localStorage.length + sessionStorage.length") == 0
    record = phone.evaluate("commits.at(-1)")

    laptop = new_page()
    record = {"suspend_data": record["suspend_data"], "core": {"lesson_status": "incomplete"}}
    laptop.goto(platform(site, record, '<a href="package/index.html" target="sco">Enter</a>'))
    with laptop.expect_popup() as popup:
        laptop.get_by_role("link").click()
    table = Exported(popup.value).ready()
    for answer, expected in [("5", ("failed", "50")), ("4", ("passed", "100"))]:
        table.root.get_by_label("Number").fill(answer)
        table.click("Check")
        assert committed(laptop) == expected
    popup.value.goto("about:blank")
    laptop.wait_for_function("API.isTerminated()")


@pytest.mark.node
def test_without_a_platform_it_plays_and_no_other_learner_gets_that_work(new_page, site):
    page = new_page(360, 640)
    table = opened(page, site.url + "package/index.html").ready()
    table.play("3C")
    expect(table.state).to_contain_text("No course platform found")
    assert gradebook(table.hand_in("Ada").path(), LESSON).scores == {"Ada": 0.5}
    assert not is_too_wide(page)

    site.gate.clear()
    page.goto(platform(site, {}, FRAME.format("package/index.html")))
    table = Exported(page.frame_locator("iframe"))
    expect(table.root.get_by_role("img", name="0 solved")).to_be_visible()
    assert committed(page) == ("incomplete", "")


@pytest.mark.node
def test_a_notebooks_table_asks_for_a_name_and_remembers_it(show):
    table = show(LESSON)
    table.play("3C")
    table.button("Hand in").click()
    table.button("Download").click()
    expect(table.root.get_by_text("Type your name first.")).to_be_visible()
    expect(table.root.get_by_text("You have solved 1 of 2")).to_be_visible()
    assert table.violations() == []
    table.root.get_by_label("Your full name").press_sequentially("Zoë Xu")
    with table.page.expect_download() as started:
        table.keys("Enter")
    assert started.value.suggested_filename == "Zoë Xu - Week 3.json"
    assert gradebook(started.value.path(), LESSON).scores == {"Zoë Xu": 0.5}
    table.root.get_by_text("No file?").click()
    assert table.root.get_by_label("Your work").input_value() == started.value.path().read_text()

    table.button("Close").click()
    table.button("Hand in").click()
    expect(table.root.get_by_label("Your full name")).to_have_value("Zoë Xu")
