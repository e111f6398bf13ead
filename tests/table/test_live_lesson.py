import pytest

from president_widget import Game, Lesson, PresidentError, Progress, Table
from president_widget.storage import progress
from president_widget.storage.store import MemoryStore
from president_widget.table.learner import Learner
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
    monkeypatch.setattr(progress, "MAX_ATTEMPTS", 3)
    page = Page(lesson)
    page.do("next")
    for _ in range(4):
        before = page.table.store.texts
        page.send("pass")
    dropped, added = sorted(dict(page.table.store.texts.items() ^ before.items()))
    assert dropped == min(key for key in before if key.startswith("attempt "))
    assert added.startswith("attempt ")
    assert len(page.table.store.read(progress.stored_work).attempts) == 3


def homework(*ranks):
    steps = [{"text": "Go.", "hands": [f"{n} K", "J", "Q"], "goal": {"play": n}} for n in ranks]
    return Lesson("Homework", [{"text": f"Read about {ranks}."}, *steps])


def solve(lesson, rank):
    table, page = at_the_task(lesson)
    page.play(rank)
    return table


def test_two_lessons_of_one_title_keep_their_own_marks(tmp_path):
    first, second = homework("3", "4"), homework("5")
    early = solve(first, "3")
    assert Table(second).state["lesson"]["step"] == 0, "Its own first page was never read."
    late = solve(second, "5")
    assert (
        early.progress.solved == Table(first).progress.solved == {"Homework": (True, True, False)}
    )
    assert late.progress.solved == Table(second).progress.solved == {"Homework": (True, True)}
    early.progress.save(tmp_path / "handed-in.json")
    work = Progress.load(tmp_path / "handed-in.json")
    assert work.solved == work.of(first).solved == early.progress.solved
    assert work.of(second).solved == late.progress.solved
    assert [attempt.move[0] for attempt in work.of(second).attempts] == ["5"]
    assert "2 of 3" in work._repr_html_() and "2 of 2" in work._repr_html_()


def test_an_edited_lesson_keeps_the_marks_of_its_other_steps_and_is_listed_once():
    solve(homework("3", "4"), "3")
    edited = Table(homework("3", "5", "6"))
    assert edited.progress.solved == {"Homework": (True, True, False, False)}
    assert edited.progress._repr_html_().count("Homework") == 1
    assert len(edited.progress.of(edited.lesson).attempts) == 1


def test_a_reset_clears_the_kernels_other_tables_at_once(lesson):
    other, game = solve(lesson, "2"), Table(seed=1)
    before = game.state
    Table(homework("3")).reset_progress()
    assert (other.state["lesson"]["step"], other.state["lesson"]["solved"]) == (0, [True, False])
    assert (outcomes(other), game.state) == ([], before)


@pytest.mark.parametrize("by_hand", [True, False])
def test_the_next_learner_does_not_finish_the_last_ones_try(by_hand):
    step = {"text": "Go.", "hands": ["3 2", "4", "5"], "goal": {"place": 1}}
    lesson, store = Lesson("Two moves", [step]), MemoryStore()
    page = Page(lesson, store=store)
    page.play("2")
    Page(lesson, store=store).table.reset_progress()
    (page.play if by_hand else page.game.play)("3")
    assert (page.state["lesson"]["solved"], page.game.history) == ([False], ())
    assert "started afresh" in page.state["lesson"]["feedback"]
    page.play("2")
    page.play("3")
    assert Page(lesson, store=store).state["lesson"]["solved"] == [True]


def test_work_from_before_a_reset_is_not_saved_after_it(lesson):
    store = MemoryStore()
    slow = Learner(lesson, store)
    slow.is_by_hand = True
    slow.session.next()
    slow.session.play("2")
    Learner(lesson, store).reset()
    slow.save()
    assert not store.read(progress.stored_work)


def test_a_reset_that_runs_again_leaves_the_new_learners_work(lesson, monkeypatch):
    store, resets = MemoryStore(), []
    with monkeypatch.context() as patch:
        patch.setattr(store, "write", resets.append)
        Learner(lesson, store).reset()
    store.write(*resets)
    Page(lesson, store=store).do("next")
    store.write(*resets)
    assert Page(lesson, store=store).state["lesson"]["step"] == 1


def test_a_damaged_entry_costs_only_itself(lesson):
    page = Page(lesson)
    page.do("next")
    page.send("pass")
    page.play("2")
    texts = page.table.store.texts
    junk = {"progress": '{"lessons": [7]}', "lesson 0 x": "{}", "solved 0 x y": "", "attempt x": ""}
    first = min(key for key in texts if key.startswith("attempt "))
    later = Page(lesson, store=MemoryStore(texts | junk | {first: "[", "bookmark": "3"}))
    assert (later.state["lesson"]["solved"], later.state["error"]) == ([True, True], None)
    assert [attempt.outcome for attempt in later.table.live.learner.progress().attempts] == [
        "solved"
    ]
