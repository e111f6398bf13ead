"""A progress file proves its marks, and says whose they are."""

import json
from pathlib import Path

import pytest

from president_widget import Lesson, PresidentError, Progress, Table
from president_widget.lessons import Session, progress
from president_widget.lessons.marks import outline_of
from president_widget.lessons.progress import progress_data, progress_from_data
from president_widget.lessons.replay import claimed_solutions, solves
from president_widget.storage.store import MemoryStore
from tests.table.page import Page

SAMPLES = Path(__file__).parent / "samples"
ENDING = {"text": "Go.", "hands": ["6C 6H 2S", "9D 9S", "4H JC KD"], "goal": {"place": 1}}
LESSON = Lesson("Test", [ENDING, {"text": "Two?", "question": {"number": 2}}])


def proved(work, lesson):
    claims = zip(lesson.steps, claimed_solutions(work, lesson), strict=True)
    return [claim is not None and solves(step, claim) for step, claim in claims]


def test_solutions_outlast_the_table_and_their_attempts(monkeypatch):
    store = MemoryStore()
    page = Page(LESSON, store=store)
    page.play("2")
    page.play("6 6")
    page.do("next")
    page.do("answer", answer=["4/2"])
    monkeypatch.setattr(progress, "MAX_ATTEMPTS", 1)
    data = progress_data(Page(LESSON, store=store).table.live.learner.progress())
    work = progress_from_data(json.loads(json.dumps(data)))
    assert len(work.attempts) == 1
    assert claimed_solutions(work, LESSON) == [("2S", "6C 6H"), ("4/2",)]
    assert proved(work, LESSON) == [True, True]


@pytest.mark.parametrize("solutions", [[[], []], [["6 6", "2"], ["3"]], [["2S"], ["two"]]])
def test_an_edited_file_proves_nothing(solutions):
    data = progress_data(Session(LESSON).progress)
    data["lessons"][0] |= {"solved": [True, True], "solutions": solutions}
    assert proved(progress_from_data(data), LESSON) == [False, False]


@pytest.mark.parametrize(("version", "expected"), [(1, [True, False]), (4, [True] * 5 + [False])])
def test_the_samples_prove_their_marks(version, expected):
    work = Progress.load(SAMPLES / f"progress-{version}.json")
    assert proved(work, Lesson.load(SAMPLES / f"lesson-{version}.toml")) == expected


@pytest.mark.parametrize("name", ["exchange", "jokers", "following-well"])
def test_a_solution_that_followed_the_hints_is_proved(name):
    session = Session(lesson := Lesson.load(name))
    for _ in lesson.steps:
        while session.wants_move:
            if move := session.hint().move:
                session.play(move)
        session.next()
    assert proved(session.progress, lesson) == [*session.progress.solved[name]]
    assert any(claimed_solutions(session.progress, lesson))


def test_steps_keep_the_checksums_that_marks_are_stored_under():
    unknown = Lesson("U", [{"text": "x", "hands": ["A 9 5", 3, 3, 3], "goal": {"play": "5"}}])
    lessons = [Lesson.load(SAMPLES / f"lesson-{n}.toml") for n in (1, 2)]
    assert [outline_of(lesson).steps for lesson in (*lessons, unknown)] == [
        (1986312554, 2790429480),
        (4071645391, 2226605576, 2948913227, 208912664, 38769128),
        (279328146,),
    ]


def test_a_name_reaches_every_table_until_it_is_taken_off_or_progress_starts_afresh():
    first, second = Table(LESSON), Table(LESSON)
    assert first.progress.learner is None
    Page.of(first).do("name_learner", name="  Zoe\N{COMBINING DIAERESIS}\n A ")
    assert second.progress.learner == Table(LESSON).progress.of(LESSON).learner == "Zoë A"
    Page.of(second).do("name_learner", name="")
    assert first.progress.learner is None
    first.progress.learner = "Ada"
    Page.of(first).do("next")
    assert second.progress.learner == "Ada"
    second.reset_progress()
    assert first.progress.learner is Table(LESSON).progress.learner is None
    with pytest.raises(PresidentError, match="up to 100 characters"):
        first.progress.learner = "a" * 101
