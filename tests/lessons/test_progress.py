"""What a teacher can read of a learner's work."""

import json
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from president_widget import IllegalMove, Lesson, PresidentError, Progress, RecordError
from president_widget.lessons import Session
from president_widget.lessons.progress import MAX_ATTEMPTS, progress_data, progress_from_data

SAMPLE = Path(__file__).parent / "samples" / "progress-1.json"
STEP = {"text": "Text", "hands": ["6 6 2", "9 9", "4 J K"], "goal": {"play": "2"}}


def solved_once():
    session = Session(Lesson("Test", [STEP]))
    session.play("2")
    return session.progress


def test_the_sample_of_format_1_shows_each_move_in_its_position():
    progress = Progress.load(SAMPLE)
    assert progress.solved == {"Café endings": (True, False)}
    assert [(a.step, a.move, a.outcome, a.hints) for a in progress.attempts] == [
        (1, "pass", "illegal", 0),
        (1, "6C 6H", "wrong", 0),
        (1, "2S", "good", 1),
        (1, "6C 6H", "solved", 0),
    ]
    assert progress.attempts[1].feedback == "The 9s beat them."
    assert str(progress.attempts[3].game().hands[0]) == "6C 6H"
    assert Session(Lesson.load(SAMPLE.with_name("lesson-1.toml")), progress).state()["step"] == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_progress_survives_a_file(tmp_path, encoding):
    progress, path = solved_once(), tmp_path / "progress.json"
    progress.save(path)
    path.write_text(path.read_text("utf-8"), encoding, newline="\r\n")
    loaded = Progress.load(path)
    assert (loaded.solved, loaded.attempts) == (progress.solved, progress.attempts)
    assert datetime.fromisoformat(loaded.attempts[0].time).tzinfo


@pytest.mark.parametrize(
    ("steps", "solved"),
    [
        ([STEP | {"text": "Reworded", "task": "Reworded"}], [True]),
        ([STEP | {"goal": {"play": "6"}, "task": "Play a 2."}], [False]),
        ([STEP | {"pile": "3"}], [False]),
        ([STEP | {"rules": "scum"}], [False]),
        ([STEP | {"pile": "3"}, STEP, STEP], [False, True, False]),
    ],
)
def test_marks_outlast_new_words_but_not_a_new_exercise(steps, solved):
    assert Session(Lesson("Test", steps), solved_once()).state()["solved"] == solved


def test_leaving_a_step_does_not_hide_its_hints():
    session = Session(Lesson("Test", [STEP, STEP]))
    session.hint()
    session.next()
    session.play("2")
    session.back()
    session.play("2")
    assert [(a.step, a.hints) for a in session.progress.attempts] == [(2, 0), (1, 1)]


@pytest.mark.slow
def test_only_the_latest_attempts_are_kept_and_they_still_load():
    session = Session(Lesson("Test", [STEP]))
    for _ in range(MAX_ATTEMPTS):
        with suppress(IllegalMove):
            session.play("pass")
    session.play("2")
    attempts = progress_from_data(progress_data(session.progress)).attempts
    assert (len(attempts), attempts[-1].outcome) == (MAX_ATTEMPTS, "solved")


def test_the_longest_illegal_move_leaves_progress_that_loads():
    session = Session(Lesson("Test", [STEP]))
    with pytest.raises(IllegalMove):
        session.play("T " * 1_000)
    assert progress_from_data(progress_data(session.progress)).attempts[0].outcome == "illegal"


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"learner": 7}, "name must be text"),
        ({"format": 5}, "format 5, which is newer"),
        ({"kind": None}, "not saved lesson progress"),
        ({"attempts": [{}]}, "Attempt 1: position must be"),
        ({"lessons": [{"name": "x", "steps": [1], "solved": [7]}]}, "Lesson 1: Each entry"),
        ({"lessons": [{"name": "x", "steps": [1], "solved": []}]}, "a list of one flag"),
        ({"lessons": [{"name": "x", "steps": [1, 1], "solved": [True] * 2}]}, "different"),
    ],
)
def test_a_bad_file_names_its_fault(tmp_path, changes, message):
    path = tmp_path / "progress.json"
    path.write_text(json.dumps(progress_data(solved_once()) | changes), "utf-8")
    with pytest.raises(RecordError, match=message):
        Progress.load(path)


values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@given(
    st.data(), values, st.sampled_from(["progress-1.json", "progress-3.json", "progress-4.json"])
)
def test_any_value_in_any_field_gives_progress_or_our_error(draws, value, sample):
    data = json.loads(SAMPLE.with_name(sample).read_bytes())
    attempt = data["attempts"][0]
    part = draws.draw(st.sampled_from([data, data["lessons"][0], attempt, attempt["position"]]))
    part[draws.draw(st.sampled_from(sorted(part)))] = value
    with suppress(PresidentError):
        progress = progress_from_data(data)
        assert progress._repr_html_().startswith("<")
        for attempt in progress.attempts:
            assert attempt.game().round == 1


def test_the_sample_of_format_3_holds_two_lessons_of_one_name():
    progress = Progress.load(SAMPLE.with_name("progress-3.json"))
    assert progress.solved == {"Homework": (True, False)}
    steps = [{"text": "Go.", "hands": [f"{n} K", "J", "Q"], "goal": {"play": n}} for n in "34"]
    earlier = progress.of(Lesson("Homework", [{"text": "Read."}, *steps]))
    assert earlier.solved == {"Homework": (True, True, False)}
    assert [attempt.outcome for attempt in earlier.attempts] == ["solved"]
    with pytest.raises(PresidentError, match="must be a Lesson"):
        progress.of("Homework")
