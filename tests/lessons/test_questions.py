"""Steps that ask a question: reading answers, judging them, and keeping them."""

import json
import re
from contextlib import suppress
from fractions import Fraction
from itertools import combinations
from math import comb
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from president_widget import (
    Game,
    IllegalMove,
    Lesson,
    NotationError,
    PresidentError,
    Progress,
    Table,
)
from president_widget.lessons import Session
from president_widget.lessons.lesson import lesson_data, lesson_from_data
from president_widget.lessons.progress import progress_data, progress_from_data
from president_widget.lessons.steps.numbers import as_text, read_number
from president_widget.storage.store import MemoryStore
from tests.table.page import Page

SAMPLE = Path(__file__).parent / "samples" / "lesson-4.toml"
ONE = {"choices": ["Pass", "The 9", "The ace"], "right": ["The 9"]}
SEVERAL = {"choices": ["J", "K", "A"], "right": ["K", "A"]}
NUMBER = {"number": 0.561, "within": 0.01}
ACE = {"odds": {"seat": 1, "holds": "A"}}
UNSEEN = {"hands": ["A 9 5", 3, 3, 3], "played": "2 2 K"}


def asking(question, **more):
    return Lesson("Quiz", [{"text": "Well?", "question": question, **more}])


def result(question, answer, **more):
    session = Session(asking(question, **more))
    session.answer(answer)
    return session.state()["status"], session.state()["feedback"]


@pytest.mark.parametrize(
    ("value", "texts"),
    [
        (
            "14/25",
            ["0.56", ".56", "56%", "0,56", " 56 % ", "56\xa0%", "14/25", "14 / 25", "5.6e-1"],
        ),
        (
            "14/25",
            ["０．５６", "≈ 0.56.", "56 per cent", "14 in 25", "14⁄25", "\u200e0.560", "56,0%"],
        ),
        ("-3/2", ["-1.5", "−1,5", "– 3/2", "-1 1/2", "−1½"]),
        ("561/1000", ["0,561", "0.561", "56,1 %"]),
        ("15180", ["15180", "15 180", "15\u202f180", "15'180", "15,180.0", "15.180,0"]),
        ("2598960", ["2,598,960", "2.598.960", "2 598 960"]),
        ("2839/15180", ["2,839/15,180", "2 839 / 15 180"]),
        ("3142/1000", ["3.142"]),
    ],
)
def test_a_number_is_read_as_people_type_it(value, texts):
    assert {text: read_number(text) for text in texts} == dict.fromkeys(texts, Fraction(value))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,234", "could mark thousands or decimals. Write 1234 or 1.234."),
        ("1:3", "could be odds or a fraction"),
        ("1/0", "divides by zero"),
        *((text, "not a number") for text in ["", "1 2", "10²", "nan", "1e999999", "1/2/3"]),
        *((text, "not a number") for text in ["1-0.4", "0.5.6", "1_0", "9" * 5_000]),
    ],
    ids=lambda value: value[:12],
)
def test_an_unclear_number_is_refused_with_its_cause(text, cause):
    with pytest.raises(NotationError, match=re.escape(cause)):
        read_number(text)


@given(st.text("0123456789.,/% -e½", max_size=9))
def test_any_text_is_refused_or_is_a_number_that_can_be_written_again(text):
    try:
        value = read_number(text)
    except NotationError:
        return
    assert read_number(as_text(value)) == value


@pytest.mark.parametrize(
    ("question", "answer", "status"),
    [
        (ONE, "the 9 ", "solved"),
        (ONE, ["Pass"], "failed"),
        (SEVERAL, ["A", "K"], "solved"),
        (SEVERAL, "K", "failed"),
        (SEVERAL, ["J", "K", "A"], "failed"),
        (ONE | {"several": True}, ["The 9", "Pass"], "failed"),
        ({"choices": [1, 2, 3], "right": 2}, 2, "solved"),
        *((NUMBER, answer, "solved") for answer in ["32/57", 0.551, "57.1%", Fraction(9, 16)]),
        *((NUMBER, answer, "failed") for answer in [0.5509, "0.5711", -0.561, 7]),
        ({"number": 32 / 57}, "32/57", "solved"),
        ({"number": "1/3"}, "0.333", "failed"),
        ({"number": 635_013_559_600}, "635,013,559,601", "failed"),
    ],
)
def test_an_answer_is_judged(question, answer, status):
    assert result(question, answer)[0] == status


@pytest.mark.parametrize(
    ("question", "answer", "mistakes", "feedback"),
    [
        (ONE, "Pass", {"pass": "Mine.", "other": "Other."}, "Mine."),
        (ONE, "The ace", {"Pass": "Mine.", "other": "Other."}, "Other."),
        (ONE, "The ace", {}, "That is not the answer."),
        (SEVERAL, ["J", "K"], {"A": "Missed.", "J": "Too low."}, "Too low."),
        (SEVERAL, ["K"], {"A": "Missed.", "J": "Too low."}, "Missed."),
        (SEVERAL, ["K"], {}, "There is more."),
        (SEVERAL, ["J"], {}, "Not all of those are right."),
        (NUMBER, "44%", {"0.43": "Near.", "25/57": "Nearer.", 0.5: "Far."}, "Nearer."),
        (NUMBER, "0.3", {"25/57": "Mine.", "Other": "Other."}, "Other."),
    ],
)
def test_a_wrong_answer_gets_its_own_feedback(question, answer, mistakes, feedback):
    assert result(question, answer, mistakes=mistakes) == ("failed", feedback)


@pytest.mark.parametrize(
    ("question", "answer", "advice"),
    [
        (NUMBER, "56", "Then write 56%"),
        ({"number": 56}, "56%", "Leave out the percent sign"),
        ({"number": 15180}, "15.180", "read as a decimal point"),
        ({"number": 15180}, "15,180", "Write 15180 or 15.180"),
    ],
)
def test_what_may_be_the_right_number_is_kept_but_not_marked_wrong(question, answer, advice):
    session = Session(asking(question))
    with pytest.raises(NotationError, match=advice):
        session.answer(answer)
    assert session.state()["status"] == "open"
    assert [(a.answer, a.outcome) for a in session.progress.attempts] == [((answer,), "illegal")]


@pytest.mark.parametrize(
    ("question", "answer", "message"),
    [
        (ONE, "The 8", "not one of the choices, which are 'Pass', 'The 9' and 'The ace'"),
        (ONE, ["Pass", "The 9"], "Choose one answer."),
        (SEVERAL, [], "Choose all that are right."),
        (NUMBER, [" "], "Give the number, to within 0.01."),
        (NUMBER, None, "An answer must be"),
    ],
)
def test_what_is_no_answer_is_refused(question, answer, message):
    session = Session(asking(question))
    with pytest.raises(PresidentError, match=re.escape(message)):
        session.answer(answer)
    assert not session.progress.attempts


@pytest.mark.parametrize(
    ("question", "more", "message"),
    [
        ("Why?", {}, "question: It must be a table such as"),
        ({"within": 1}, {}, "It needs just one of"),
        (ONE | {"within": 1}, {}, "A question with choices has no field 'within'"),
        (ONE | {"right": ["9"]}, {}, "right: '9' is not one of the choices"),
        (ONE | {"right": None}, {}, "Name the choices that are right"),
        (ONE | {"mistakes": {}}, {}, "beside question"),
        ({"choices": ["a", "a"], "right": "a"}, {}, "two or more different answers"),
        ({"choices": [True, False], "right": True}, {}, "text in quotes"),
        (SEVERAL | {"several": False}, {}, "only one choice can be right"),
        ({"number": "half"}, {}, "number: 'half' is not a number"),
        ({"number": 9, "within": "1%"}, {}, "within must be how far off"),
        ({"number": 9, "within": -1}, {}, "within must be how far off"),
        (NUMBER, {"within": 1}, "within goes inside question"),
        (NUMBER, {"goal": {"place": 1}}, "a goal and a question"),
        (NUMBER, {"replies": ["3"]}, "replies: It needs a goal."),
        (NUMBER, {"mistakes": {"0": {"5": "No."}}}, "Quote a key that has a point"),
        (NUMBER, {"mistakes": {"1/2": "a", "50%": "b"}}, "It has '0.5' twice"),
        (NUMBER, {"mistakes": {"0.56": "No."}}, "mistakes: '0.56' is no mistake"),
        (ONE, {"mistakes": {"The 9": "No."}}, "mistakes: 'The 9' is no mistake"),
        (ONE, {"mistakes": {"The 8": "No."}}, "mistakes: 'The 8' is not one of the choices"),
        (ACE, {"hands": ["3", "A 4", "5"]}, "cannot see which cards are out of play"),
        (ACE, {"hands": ["3", "A 4", 2], "open_hands": True}, "the other hands face down"),
        ({"odds": {"holds": "A"}}, UNSEEN, "odds: Write { seat = 1"),
        ({"odds": {"seat": 4, "holds": "A"}}, UNSEEN, "odds: seat must be"),
        ({"odds": {"seat": 1, "holds": "X"}}, UNSEEN, "odds: 'X' is not a card"),
        ({"odds": {"seat": 1, "holds": "A A"}}, UNSEEN, "Name a rank once"),
        (ACE, UNSEEN | {"mistakes": {"0.19": "No."}}, "'0.19' is no mistake"),
        (ONE, {"hands": ["3", 13], "point": "K"}, "point: The learner holds no K"),
    ],
)
def test_a_faulty_question_is_named_with_its_step(question, more, message):
    with pytest.raises(PresidentError, match=f"^Step 1.*{re.escape(message)}"):
        asking(question, **more).check()


_KEYS = st.sampled_from(["choices", "right", "several", "number", "within", "other", "K", "0.5"])
_VALUES = st.recursive(
    _KEYS | st.text(max_size=5) | st.integers() | st.floats() | st.booleans(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_KEYS, inner, max_size=2),
    max_leaves=3,
)


@settings(max_examples=50)
@given(st.sampled_from([SEVERAL, NUMBER]), st.dictionaries(_KEYS, _VALUES, max_size=1), _VALUES)
def test_any_value_in_a_question_or_an_answer_works_or_gives_our_error(question, change, answer):
    try:
        lesson = asking(question | change)
    except PresidentError:
        return
    assert lesson_from_data(json.loads(json.dumps(lesson_data(lesson)))).steps == lesson.steps
    session = Session(lesson)
    with suppress(PresidentError):
        session.answer(answer)
    saved = json.loads(json.dumps(progress_data(session.progress)))
    assert progress_from_data(saved).attempts == session.progress.attempts


@pytest.mark.parametrize(
    ("odds", "chance"),
    [
        ({"seat": 1, "holds": "a"}, 1 - Fraction(comb(43, 3), comb(46, 3))),
        ({"seat": 3, "holds": 2, "at_least": 2}, Fraction(3 * 2, 46 * 45)),
        ({"beaten": "A"}, 1 - Fraction(comb(44, 9), comb(46, 9))),
    ],
)
def test_the_engine_supplies_a_chance_whatever_was_dealt(odds, chance):
    for seed in range(2):
        exact = {"odds": odds, "within": 0}
        assert asking(exact, **UNSEEN, seed=seed).check()[0].moves == (str(chance),)
        assert result(exact, chance, **UNSEEN, seed=seed)[0] == "solved"
    assert result({"odds": odds}, f"{float(chance):.0%}", **UNSEEN)[0] == "solved"
    assert result({"odds": odds}, chance + Fraction(6, 1000), **UNSEEN)[0] == "failed"


def test_a_chance_is_told_once_found_and_is_never_above_one():
    assert result(ACE, "0.19", **UNSEEN) == ("solved", "The chance is 18.7%.")
    with pytest.raises(NotationError, match="from 0 to 1"):
        result(ACE, "44", **UNSEEN)


@pytest.mark.slow
def test_the_true_chance_is_right_where_the_engine_only_estimates_it():
    hand, hearts = ["3H", "4H", "5H", "2C"], [f"{rank}H" for rank in range(6, 11)]
    # No run can be made of these.
    others = [rank + suit for rank in "3579JK" for suit in "CDS"]
    deck = [card for dealt in Game(seed=0).hands for card in dealt]
    played = [card for card in deck if card not in (*hand, *hearts, *others)]
    position = {"hands": [hand, 11], "played": played, "rules": {"runs": "suited"}}
    held = [set(some) for size in (3, 4, 5) for some in combinations(range(6, 11), size)]
    runs = [some for some in held if any({n, n + 1, n + 2} <= some for n in some)]
    chance = Fraction(sum(comb(18, 11 - len(some)) for some in runs), comb(23, 11))
    session = Session(lesson := asking({"odds": {"beaten": "3H 4H 5H"}, "within": 0}, **position))
    [[estimate]] = [solution.moves for solution in lesson.check()]
    assert estimate.startswith("≈") and read_number(estimate) != chance
    session.answer(chance + Fraction(1, 10))
    session.answer(chance)
    assert [attempt.outcome for attempt in session.progress.attempts] == ["wrong", "solved"]


@pytest.mark.parametrize(("task", "shown"), [({"question": ACE}, 0), ({"goal": {"play": "5"}}, 9)])
def test_open_hands_show_unknown_cards_only_where_no_question_is_asked(task, shown):
    lesson = Lesson("T", [{"text": "?", **UNSEEN, **task}], open_hands=True)
    travelled = lesson_from_data(json.loads(json.dumps(lesson_data(lesson))))
    assert travelled.steps == lesson.steps
    for each in (lesson, travelled, Lesson("T", travelled.steps, rules="classic")):
        cards = [card for seat in Page(each).state["seats"][1:] for card in seat["hand"]]
        assert (len(cards), len(cards) - cards.count("back")) == (9, shown)


def test_unknown_hands_reply_to_a_move():
    step = {"text": "Go.", "hands": ["2 5", 13, 13], "goal": {"place": 1}, "opponents": "lowest"}
    page = Page(Lesson("T", [step]))
    assert page.do("hint")["cards"][0].startswith("2")
    page.play("2")
    page.play("5")
    assert page.state["lesson"]["status"] == "solved"


def test_the_sample_of_format_4_checks_and_travels():
    lesson = Lesson.load(SAMPLE)
    solutions = [(), ("The 2",), ("King", "Ace"), ("0.561",), ("6", "2", "6"), ("2839/15180",)]
    assert [solution.moves for solution in lesson.check()] == solutions
    assert lesson_from_data(json.loads(json.dumps(lesson_data(lesson)))).steps == lesson.steps


def test_a_question_is_answered_on_the_page_and_outlasts_the_table():
    lesson, store = asking(NUMBER, hint="Over half."), MemoryStore()
    page = Page(lesson, store=store)
    assert (page.state["lesson"]["solved"], page.state["choice"]) == ([False], None)
    assert page.do("hint")["text"] == page.do("hint")["text"] == "Over half."
    assert page.send("answer", answer=["1,234"])["status"] == "refused"
    page.do("answer", answer=["0.4"])
    assert page.state["lesson"]["question"]["given"] == ["0.4"]
    page.do("answer", answer=["56 %"])
    assert page.send("answer", answer=["0.4"])["status"] == "refused"
    page.do("retry")
    assert (page.state["lesson"]["status"], page.state["lesson"]["solved"]) == ("open", [True])
    progress = Page(lesson, store=store).table.live.learner.progress()
    assert progress.solved == {"Quiz": (True,)}
    assert [(a.move, a.outcome, a.hints) for a in progress.attempts] == [
        ("1,234", "illegal", 2),
        ("0.4", "wrong", 0),
        ("56 %", "solved", 0),
    ]


def test_an_answer_in_a_cell_is_judged_but_not_saved():
    table = Table(asking(SEVERAL))
    table.answer(["K", "A"])
    assert (table.state["lesson"]["status"], table.progress.attempts[0].move) == ("solved", "K; A")
    assert not Table(asking(SEVERAL)).progress.attempts
    with pytest.raises(PresidentError, match="no lesson on this table"):
        Table().answer(1)
    with pytest.raises(IllegalMove, match="asks no question"):
        Table(Lesson.load("first-trick")).answer(1)


def test_the_next_learner_does_not_see_the_last_ones_answer():
    store = MemoryStore()
    page = Page(asking(ONE), store=store)
    page.do("answer", answer=["The 9"])
    Page(asking(ONE), store=store).table.reset_progress()
    page.do("answer", answer=["Pass"])
    assert page.state["lesson"]["solved"] == [False]


@pytest.mark.parametrize(
    ("before", "after", "is_kept"),
    [
        ({}, {"question": ONE | {"choices": ONE["choices"][::-1]}, "hint": "New."}, True),
        ({}, {"question": ONE | {"right": "Pass"}}, False),
        ({}, {"text": "Another question, with the same choices."}, False),
        ({"hands": ["9 A", 3]}, {"text": "Reworded."}, True),
        ({"hands": ["9 A", 3]}, {"played": "2"}, False),
    ],
)
def test_a_mark_belongs_to_its_question(before, after, is_kept):
    step = {"text": "Well?", "question": ONE} | before
    session = Session(Lesson("Quiz", [step]))
    session.answer("The 9")
    assert Session(Lesson("Quiz", [step | after]), session.progress).state()["solved"] == [is_kept]


def test_the_sample_of_progress_4_has_a_name_and_every_answer():
    progress = Progress.load(SAMPLE.with_name("progress-4.json")).of(Lesson.load(SAMPLE))
    assert (progress.learner, progress.solved["Café quiz"]) == ("Zoë", (True,) * 5 + (False,))
    assert [(a.step, a.answer, a.outcome) for a in progress.attempts] == [
        (2, ("The 9",), "wrong"),
        (2, ("The 2",), "solved"),
        (3, ("King", "Ace"), "solved"),
        (4, ("56",), "illegal"),
        (4, ("0,56",), "solved"),
        (5, None, "good"),
        (5, None, "solved"),
    ]
