"""The folder that `make site` builds, used as a new learner would."""

import pytest
from playwright.sync_api import expect

from president_widget import Lesson, Progress
from president_widget.lessons import Session
from tests.browser.learner import COURSE, complete_course, solve
from tests.browser.pages import PYODIDE, Exported, is_too_wide, page_violations, served
from tools.website import build

pytestmark = [pytest.mark.browser, pytest.mark.node]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("web")
    build.main([str(folder / "cards"), "--pyodide", str(PYODIDE)])
    with served(folder, is_shared=False) as site:
        yield site


def follow(page, site, link):
    page.goto(site.url + "cards/")
    page.get_by_role("link", name=link).first.click()
    return Exported(page)


def test_a_new_learner_completes_the_course_with_wrong_moves(new_page, site):
    table = follow(new_page(), site, "Learn").ready()
    slips = complete_course(
        table, lambda name: expect(table.page.locator(f"option[value={name}]")).to_contain_text("✓")
    )

    table.page.reload()
    following = Lesson.load(Lesson.names()[len(COURSE)])
    expect(table.ready().root.get_by_role("heading", level=2)).to_have_text(following.title)
    progress = Progress.load(table.hand_in("Ada").path())
    assert [name for name, steps in progress.solved.items() if all(steps)] == COURSE
    wrong = [attempt for attempt in progress.attempts if attempt.outcome == "wrong"]
    assert len(wrong) == slips > len(COURSE)
    assert wrong[0].move in wrong[0].game().legal_moves


def test_a_link_opens_its_puzzles_on_a_phone_and_the_menu_leads_elsewhere(new_page, site):
    hardest = Lesson.load(Lesson.names()[-1])
    page = new_page(360, 740, has_touch=True)
    site.gate.clear()
    table = follow(page, site, hardest.title)
    heading = table.root.get_by_role("heading", level=2)
    expect(heading).to_have_text(hardest.title)
    site.gate.set()
    first = Lesson("The first puzzle", hardest.steps[:1])
    solve(table.ready(), Session(first), first.check()[0].moves)
    assert page_violations(page) == [] and not is_too_wide(page)
    page.get_by_role("combobox", name="Lesson").select_option(COURSE[1])
    expect(heading).to_have_text(Lesson.load(COURSE[1]).title)
    assert page.url.endswith(f"#{COURSE[1]}")
    expect(follow(page, site, "Puzzles").root).to_contain_text(hardest.title)


def test_the_header_follows_the_lesson_and_the_link_to_puzzles_still_opens_them(new_page, site):
    page = new_page()
    follow(page, site, "Puzzles").ready()
    header, heading = (page.get_by_role("heading", level=level) for level in (1, 2))
    page.get_by_role("combobox", name="Lesson").select_option(COURSE[1])
    expect(header).to_have_text("The course")
    page.reload()
    expect(heading).to_have_text(Lesson.load(COURSE[1]).title)
    assert page.title() == header.inner_text() == "The course"
    table = follow(page, site, "Puzzles")
    expect(table.root).to_contain_text(Lesson.load("puzzles-easy").title)
    expect(header).to_have_text("Puzzles")


@pytest.mark.parametrize(("width", "scheme"), [(360, "dark"), (1100, "light")])
def test_the_index_is_accessible_and_leads_to_the_game_and_back(new_page, site, width, scheme):
    page = new_page(width, color_scheme=scheme)
    expect(follow(page, site, "Play").button("Deal the cards")).to_be_visible()
    page.get_by_role("link", name="President").click()
    expect(page.locator("li a")).to_have_count(len(Lesson.names()))
    assert page_violations(page) == [] and not is_too_wide(page)


def test_a_site_is_built_again_but_not_over_another_sites_index(tmp_path, capsys):
    for _ in range(2):
        build.main([str(tmp_path)])
    (tmp_path / "index.html").write_text("<h1>My blog</h1>", "utf-8")
    with pytest.raises(SystemExit):
        build.main([str(tmp_path)])
    assert "is not an exported page" in capsys.readouterr().err
    assert (tmp_path / "index.html").read_text("utf-8") == "<h1>My blog</h1>"


def test_a_folder_that_is_not_pyodide_is_refused(tmp_path, capsys):
    with pytest.raises(SystemExit):
        build.main([str(tmp_path / "site"), "--pyodide", str(tmp_path)])
    assert "it has no pyodide.mjs" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []
