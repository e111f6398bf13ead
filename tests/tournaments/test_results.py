"""Showing, saving and exporting a tournament."""

import csv
import json
import pickle
from pathlib import Path

import pytest
from matplotlib.figure import Figure

from president_widget import RecordError, Rules, Skip, Tournament, When
from tests.tournaments.support import play, rounds_of

SAMPLE = Path(__file__).with_name("samples") / "tournament-1.jsonl"
MARKUP = '</script><img src=x onerror="hacked=1">$x$'
NAMES = ["=1+1", "+a", "-2", "@SUM(A1)", "007", "1/2", 'Zoë, "Z"', MARKUP]


@pytest.fixture(scope="module")
def result():
    return play(dict.fromkeys(NAMES, "random"), Rules(extra=[When("9", then=Skip())]), deals=3)


def test_the_sample_of_format_1_opens_whole():
    sample = Tournament.load(SAMPLE)
    assert (sample.seed, sample.deals, sample.rules.players) == (2**100, 2, 3)
    assert sample.retired == {"cy": "It did not load."}
    assert sample.fault_counts["bo"].keys() == {"error"}
    assert "ZeroDivisionError" in sample.faults["bo"][0].traceback
    assert sample.faults["bo"][0].view.rng.random() < 0.2
    assert all(sample.game(n).turn is None for n in range(sample.rounds))


def test_the_sample_of_format_2_opens_whole():
    sample = Tournament.load(SAMPLE.with_name("tournament-2.jsonl"))
    assert (sample.seed, sample.deals, sample.rounds) == (2**100, 2, 9)
    assert sample.files == {"ada": "ada/bot.py", "bo": "bo.py", "cy": "cy.py", "di": "di.ipynb"}
    assert list(sample.not_entered) == ["ed.rar"] and list(sample.retired) == ["cy"]
    assert not sample.faults["ada"] and sample.faults["bo"][0].view.rng.random() < 0.2
    assert all(sample.game(n).turn is None for n in range(sample.rounds))


def test_saving_and_pickling_lose_nothing(result, tmp_path):
    result.save(tmp_path / "saved.jsonl")
    for copy in (Tournament.load(tmp_path / "saved.jsonl"), pickle.loads(pickle.dumps(result))):
        assert repr(copy) == repr(result) and rounds_of(copy) == rounds_of(result)
        assert copy.game(-1).history == result.game(-1).history


def test_an_editors_line_ends_and_mark_change_nothing(tmp_path):
    text = "\ufeff" + SAMPLE.read_text("utf-8").replace("\n", "\r\n\r\n")
    (tmp_path / "saved").write_bytes(text.encode())
    assert repr(Tournament.load(tmp_path / "saved")) == repr(Tournament.load(SAMPLE))


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: "", "not a saved tournament"),
        (lambda text: text[:-40], "not one whole JSON object"),
        (lambda text: "".join(text.splitlines(True)[:-1]), "incomplete"),
        (lambda text: text.replace('"format":1', '"format":3'), "newer"),
        (lambda text: text.replace('"places":[', '"places":[9,', 1), "Line 3: places must be"),
        (lambda text: text + "[" * 100_000, "nested"),
        (lambda text: text + " " * 5_000_000, "longer than"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(tmp_path, damage, words):
    (tmp_path / "saved").write_text(damage(SAMPLE.read_text("utf-8")), "utf-8")
    with pytest.raises(RecordError, match=words):
        Tournament.load(tmp_path / "saved")


def test_moves_that_do_not_fit_the_points_are_refused_when_replayed(tmp_path):
    lines = list(map(json.loads, SAMPLE.read_text("utf-8").splitlines()))
    lines[2]["rounds"][0]["points"][0] += 1
    (tmp_path / "saved").write_text("\n".join(map(json.dumps, lines)))
    with pytest.raises(RecordError, match="do not lead to the points"):
        Tournament.load(tmp_path / "saved").game(0)


def test_names_stay_text_in_a_spreadsheet(result, tmp_path):
    result.to_csv(tmp_path / "grades.csv")
    with (tmp_path / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    marked = {"'=1+1", "'+a", "'-2", "'@SUM(A1)", "'007", "'1/2", 'Zoë, "Z"', MARKUP}
    assert {row["name"] for row in rows} == marked
    points = [estimate.value for estimate in result.points.values()]
    assert [float(row["points"]) for row in rows] == pytest.approx(points, abs=1e-4)


@pytest.mark.slow
def test_names_stay_text_in_every_display(result, tmp_path):
    frame = result.to_pandas()
    assert list(frame.index) == result.ranking and list(frame["rank"]) == [*range(1, 9)]
    page = result.export_html(tmp_path / "results.html", title=MARKUP).read_text("utf-8")
    for html in (result._repr_html_(), page):
        assert "<img src=x" not in html and "&lt;img src=x" in html
    figure = result.plot()
    ax = Figure().subplots()
    assert result.plot(ax=ax) is ax and len(ax.containers) == 8
    assert figure._repr_png_().startswith(b"\x89PNG")
    assert any(label.get_text().endswith(". =1+1") for label in figure.axes[0].get_yticklabels())


def test_one_entry_and_one_deal_still_show(tmp_path):
    result = play("lowest", deals=1)
    assert "One deal gives no interval" in repr(result)
    assert (
        "nan"
        not in result.export_html(tmp_path / "page.html").read_text("utf-8").split("<script")[0]
    )
    assert result.plot()._repr_png_()


def test_the_page_does_not_replace_another_file(result, tmp_path):
    (tmp_path / "notes.html").write_text("mine")
    with pytest.raises(RecordError, match="not an exported page"):
        result.export_html(tmp_path / "notes.html")
