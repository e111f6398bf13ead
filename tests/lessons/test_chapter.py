"""The chapter on probability: each figure in its words is worked out again, or by the engine."""

import re
from fractions import Fraction
from math import comb
from pathlib import Path

import nbformat
import pytest

from president_widget import Lesson, odds
from president_widget.lessons import Session

NOTEBOOKS = Path(__file__).parents[2] / "notebooks"


@pytest.fixture(scope="module")
def chapter():
    return Lesson.load(NOTEBOOKS / "probability.toml")


@pytest.fixture(scope="module")
def chances(chapter):
    return odds(chapter.steps[0].game.view(0))


def value_of(latex):
    """Of a formula that holds only numbers."""
    code = re.sub(r"\\(frac|binom)(?:\{(\d+)}\{(\d+)}|(\d)(\d))", r"\1(\2\4, \3\5)", latex)
    code = re.sub(r"\\left|\\right|\$", "", code).replace(r"\cdot", "*").replace("^", "**")
    return eval(code, {"frac": Fraction, "binom": lambda n, k: Fraction(comb(n, k))})


def last_figure(text):
    return value_of(re.findall(r"\$(.+?)\$", text)[-1].split("=")[-1])


def test_every_step_has_the_position_that_the_first_describes(chapter, chances):
    games = [step.game for step in chapter.steps if step.has_position]
    assert {(game.hands[0], game.played) for game in games} == {
        (games[0].hands[0], games[0].played)
    }
    assert (games[0].view(0).hand_sizes, len(games[0].played)) == ((11,) * 4, 8)
    ranks = [card.rank for card in chances.unseen]
    assert (len(ranks), ranks.count("A"), ranks.count("2")) == (33, 2, 1)


def test_every_equation_holds(chapter):
    texts = [text for step in chapter.steps for text in step.markup]
    formulas = [f.split("=") for text in texts for f in re.findall(r"\$([^$]+)\$", text)]
    equations = [[side for side in sides if not re.search("[A-Z]", side)] for sides in formulas]
    equations = [sides for sides in equations if len(sides) > 1]
    assert len(equations) == 4
    for sides in equations:
        assert len({value_of(side.strip()) for side in sides}) == 1, sides


def test_the_worked_answers_are_the_engines(chapter, chances):
    _, beaters, two, formula, ace, pair, expected, lead = chapter.steps
    exact = pytest.approx
    assert last_figure(two.success) == exact(chances.holds(1, "2").value)
    assert last_figure(ace.success) == exact(chances.holds(1, "A").value)
    assert last_figure(pair.success) == exact(chances.beaten("K K").value)

    no_ace = exact(1 - chances.holds(1, "A").value)
    choices = formula.question.choices
    assert (
        tuple(choice for choice in choices if value_of(choice) == no_ace) == formula.question.right
    )
    assert last_figure(formula.success) == no_ace

    mean = sum(chances.holds(1, "A 2", at_least=n).value for n in (1, 2, 3))
    assert expected.question.number == last_figure(expected.success) == exact(mean)

    assert beaters.question.right == ("An ace", "A 2")
    assert chances.beaten("K").value == 1
    safe = [move for move in lead.game.legal_moves if chances.beaten(move).value == 0]
    assert [move.rank for move in safe] == list(chapter.check()[-1].moves) == ["2"]
    assert "11 times in 16" in lead.text and 1 - chances.beaten("K K").value == exact(11 / 16)
    [kings] = [text for line, text in lead.mistakes.items() if line]
    assert last_figure(kings) == exact(chances.beaten("K K").value)


def test_each_mistake_is_the_figure_that_its_feedback_names(chapter, chances):
    for index, figure, words in [
        (4, 2 * chances.holds(1, "2").value, "both aces twice"),
        (4, 1 - chances.holds(1, "A").value, "*no* ace"),
        (4, 1 - (1 - chances.holds(1, "2").value) ** 2, "not independent"),
        (5, chances.holds(1, "A", at_least=2).value, "one given player"),
    ]:
        session = Session(Lesson("One", [chapter.steps[index]]))
        session.answer(figure)
        assert words in session.state()["feedback"]


def test_the_notebooks_formula_is_the_engines(chapter, monkeypatch):
    monkeypatch.chdir(NOTEBOOKS)
    cells = nbformat.read("probability.ipynb", as_version=4).cells
    names = {}
    for source in [cell.source for cell in cells if cell.cell_type == "code"][:3]:
        exec(source, names)
    assert names["view"].unseen == chapter.steps[0].game.view(0).unseen
    for count in (1, 2, 3):
        tail = sum(names["exactly"](k, 3) for k in range(count, 4))
        assert tail == pytest.approx(names["chances"].holds(1, "Q", at_least=count).value)
