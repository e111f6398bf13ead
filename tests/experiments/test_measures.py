"""`measure=`: a user's functions of the finished games."""

import pickle
from decimal import Decimal
from fractions import Fraction
from itertools import count
from random import Random, random
from statistics import mean, stdev
from threading import Lock

import numpy as np
import pytest

from benchmarks.endurance import random_rules
from president_widget import Game, PresidentError, Rules, compare, simulate
from president_widget.experiments.estimates import student
from president_widget.experiments.simulation.plans import Matches

SHORT = Rules(rounds=2)
MEASURES = {
    "pairs": lambda game: sum(len(decision.move.cards) == 2 for decision in game.history),
    "third": lambda game: game.scores[0] / 3 + 0.1,
    "won": lambda game: 0 in game.winners,
}


def run(measure, start=SHORT, seats="lowest", matches=10, **options):
    return simulate(start, seats, measure=measure, matches=matches, seed=1, **options)


@pytest.mark.parametrize("start", [SHORT, Game(seed=1)], ids=["rules", "position"])
def test_a_measure_is_the_mean_over_the_very_games(start):
    result = run(MEASURES, start)
    for name, function in MEASURES.items():
        values = [function(result.game(index)) for index in range(10)]
        assert result.measures[name].value == pytest.approx(mean(values))
        if name != "won":
            margin = student(0.95, 9) * stdev(values) / 10**0.5
            assert result.measures[name].margin == pytest.approx(margin)
    frame = result.to_pandas()
    assert list(frame.figure[-3:]) == list(MEASURES)
    assert frame[:-3].equals(run(None, start).to_pandas())


def test_true_or_false_is_a_share():
    result = run(MEASURES | {"never": lambda game: np.False_}, matches=40)
    assert result.measures["won"] == result.wins[0]
    assert result.measures["never"].low == 0 < result.measures["never"].high
    assert "%" in next(line for line in repr(result).splitlines() if line.startswith("won"))


def test_a_difference_is_paired_by_match():
    variants = {"a": SHORT, "b": SHORT.replace(bombs=True, exchange=(1, 0))}
    both = compare(variants, "lowest", measure=MEASURES, matches=12, seed=1)
    for name, function in MEASURES.items():
        gaps = [function(both["b"].game(i)) - function(both["a"].game(i)) for i in range(12)]
        difference = both.differences["b"].measures[name]
        assert difference.value == pytest.approx(mean(gaps))
        assert difference.margin == pytest.approx(student(0.95, 11) * stdev(gaps) / 12**0.5)


@pytest.mark.slow
def test_the_engine_and_the_workers_change_no_bit():
    first, *others = (
        run(MEASURES, matches=20, **options).measures
        for options in ({}, {"engine": "python"}, {"jobs": 2})
    )
    assert others == [first, first]


@pytest.mark.parametrize("seed", range(6))
def test_the_results_of_a_game_need_no_replay(seed, monkeypatch):
    def look(game):
        seen.append((game.rules, game.scores, game.standings, game.winners))
        return 0

    seen = []
    with monkeypatch.context() as patch:
        patch.setattr(Matches, "match", lambda *_: pytest.fail("It was replayed."))
        result = run({"look": look}, random_rules(Random(seed)).replace(rounds=3), matches=3)
    for index in range(3):
        look(result.game(index))
    assert seen[:3] == seen[3:]


@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_a_measure_may_change_or_keep_its_game(engine):
    def undone(game):
        game.undo()
        kept.append(pickle.loads(pickle.dumps(game)))
        return len(game.standings)

    kept = []
    result = run({"undone": undone, "whole": lambda game: len(game.standings)}, engine=engine)
    assert [estimate.value for estimate in result.measures.values()] == [1, 2]
    assert kept[3].history == result.game(3).history[:-1]
    assert pickle.loads(pickle.dumps(result)).measures == result.measures


def test_a_bot_that_never_plays_the_same_is_measured_on_the_games_that_counted():
    def wild(view):
        return view.legal_moves[int(random() * len(view.legal_moves))]

    result = run({"moves": lambda game: len(game.history)}, seats=[wild, *["lowest"] * 3])
    assert result.measures["moves"].value == result.decisions / 10


@pytest.mark.parametrize("value", [np.float32(0.5), np.array(0.5), Fraction(1, 2), Decimal("0.5")])
def test_any_kind_of_number_will_do(value):
    assert run({"half": lambda game: value}, matches=2).measures["half"].value == 0.5


def test_an_interrupt_keeps_whole_matches_and_every_display_says_so():
    def tired(game):
        if next(calls) == 25:
            raise KeyboardInterrupt
        return game.scores[0] / 7

    variants, calls = {"a": SHORT, "b": SHORT.replace(jokers=2)}, count()
    stopped = compare(variants, "lowest", measure={"x": tired}, matches=100, seed=1)
    matches = stopped["a"].matches
    shorter = compare(variants, "lowest", measure={"x": tired}, matches=matches, seed=1)
    assert stopped["b"].interrupted and stopped.to_pandas().equals(shorter.to_pandas())
    for shown in (stopped, stopped.summary("x"), stopped["b"], stopped.differences["b"]):
        assert f"interrupted after {matches} match" in repr(shown).lower()
    assert "Interrupted" in stopped.summary("x").plot().axes[0].get_xlabel()


@pytest.mark.parametrize(
    ("measure", "cause"),
    [
        (len, "measure must be a dict"),
        ({"x": 3}, "'x' must be a function of a finished game"),
        ({3: len}, "name must be text"),
        (dict.fromkeys(map(str, range(51)), len), "up to 50"),
        ({"x": lambda game: None}, "'x' gave None.*lack a return"),
        ({"x": lambda game: game.scores}, r"gave \(.*not one number"),
        ({"x": lambda game: np.zeros(1)}, "not one number"),
        ({"x": lambda game: "3"}, "gave '3'"),
        ({"x": lambda game: float("nan")}, "gave nan"),
        ({"x": lambda game: 10**5_000}, "gave a huge number"),
        ({"x": lambda game: next(iter([]))}, "raised StopIteration"),
        ({"x": lambda game: game.bombs}, "'Game' object has no attribute 'bombs'"),
    ],
)
def test_a_bad_measure_is_refused_with_its_cause(measure, cause):
    with pytest.raises(PresidentError, match=cause):
        run(measure)


def test_a_failure_names_the_game_that_shows_it():
    def ratio(game):
        return 1 / game.scores[0]

    with pytest.raises(PresidentError, match=r"'ratio' raised ZeroDivisionError.*seed=1") as caught:
        run({"ratio": ratio}, matches=50)
    assert isinstance(caught.value.__cause__, ZeroDivisionError)
    index = int(str(caught.value).rpartition("(")[2].rstrip(")."))
    assert run(None, matches=50).game(index).scores[0] == 0


def test_the_limits_are_named():
    lock = Lock()
    with pytest.raises(PresidentError, match="The measure 'x' cannot be sent to a worker"):
        run({"x": lambda game: lock.locked()}, jobs=2)
    with pytest.raises(PresidentError, match="at most 10,000 rounds"):
        run(MEASURES, Rules(rounds=10_001))
    with pytest.raises(KeyError, match="'pair' is not among 'pairs'"):
        run(MEASURES).measures["pair"]
