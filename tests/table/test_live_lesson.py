import pytest

from president_widget import Game, Lesson, PresidentError, Table
from president_widget.table import learner
from tests.table.page import Page

TEXT = """
format = 1
title = "Two steps"

[[step]]
text = "Read this."
hands = ["3", "4", "5"]

[[step]]
text = "Go out first."
hands = ["3C 2C", "4C", "5C"]
turn = 0
goal = { play = "2" }
hint = "Think high."
"""


@pytest.fixture
def lesson(tmp_path):
    path = tmp_path / "two-steps.toml"
    path.write_text(TEXT, "utf-8")
    return Lesson.load(path)


def at_the_task(lesson):
    table = Table(lesson)
    page = Page.of(table)
    page.do("next")
    return table, page


def outcomes(table):
    return [attempt.outcome for attempt in table.progress.attempts]


def test_a_reading_step_takes_no_move(lesson):
    page = Page(lesson)
    assert (page.state["choice"], page.state["can"]) == (None, ["next"])
    for kind in ("pass", "seek", "undo", "new_match", "back"):
        assert page.send(kind, at=0)["status"] == "refused"


def test_a_learner_fails_tries_again_and_solves(lesson):
    table, page = at_the_task(lesson)
    assert page.do("hint") == {"cards": None, "text": "Think high."}
    assert page.do("hint")["cards"] == ["2C"]
    assert page.send("pass")["status"] == "refused"
    page.play("3")
    assert (page.state["lesson"]["status"], page.state["choice"]) == ("failed", None)
    page.do("retry")
    page.play("2")
    assert page.state["lesson"]["solved"] == [True, True]
    assert outcomes(table) == ["illegal", "wrong", "solved"]
    assert table.stats.rounds_played == 0


def test_a_move_in_a_cell_is_judged_but_not_saved(lesson):
    step = {"text": "Go.", "hands": ["3 2", "4", "5"], "turn": 0, "goal": {"play": "2"}}
    table = Table(Lesson("One step", [step]))
    table.game.play("2")
    assert table.state["lesson"]["status"] == "solved"
    assert outcomes(Table(lesson)) == []


def test_two_tables_add_to_one_saved_progress(lesson):
    first, second = Page.of(Table(lesson)), Page.of(Table(lesson))
    first.do("next")
    second.do("next")
    first.play("2")
    second.play("3")
    later = Table(lesson)
    assert outcomes(later) == ["solved", "wrong"]
    assert later.progress.solved == {"Two steps": (True, True)}


def test_a_finished_lesson_opens_where_it_was_left(lesson):
    _, page = at_the_task(lesson)
    page.play("2")
    assert Table(lesson).state["lesson"]["step"] == 1
    page.do("back")
    assert Table(lesson).state["lesson"]["step"] == 0


def test_a_lesson_keeps_its_seats_until_a_game_replaces_it(lesson):
    with pytest.raises(PresidentError, match="own seats"):
        Table(lesson, seats="hard")
    table = Table(lesson)
    with pytest.raises(PresidentError, match="own players"):
        table.seats = "hard"
    table.game = Game(seed=1)
    assert (table.lesson, table.state["lesson"], table.seats[1]) == (None, None, "hard")


def test_a_reset_leaves_nothing_for_the_next_learner(lesson):
    table, page = at_the_task(lesson)
    page.play("2")
    table.reset_progress()
    assert (table.state["lesson"]["step"], outcomes(table)) == (0, [])
    assert Table(lesson).progress.solved == {"Two steps": (True, False)}
    with pytest.raises(PresidentError, match="no lesson on this table"):
        Table().reset_progress()


def test_a_move_writes_its_own_attempt_alone_and_drops_the_oldest(lesson, monkeypatch):
    monkeypatch.setattr(learner, "MAX_ATTEMPTS", 3)
    page = Page(lesson)
    page.do("next")
    for _ in range(4):
        before = page.table.store.texts
        page.send("pass")
    changes = dict(page.table.store.texts.items() ^ before.items())
    assert changes.keys() == {"attempt 1", "attempt 4", "attempts"}
    assert len(page.table.store.read(learner.stored_progress).attempts) == 3
