"""Experiments with a user's own bots, rules, names and titles."""

import threading
from functools import partial
from itertools import count
from random import Random

import pytest
from joblib import parallel_config

from president_widget import (
    Game,
    HouseRule,
    PresidentError,
    Rules,
    Skip,
    analyse,
    compare,
    simulate,
)

SHORT = Rules(rounds=2)
each_start = pytest.mark.parametrize("start", [SHORT, Game(seed=3)], ids=["rules", "position"])


def fair(view):
    return view.rng.choice(view.legal_moves)


def nth(view, n):
    return view.legal_moves[n]


def with_own_chance():
    chance = Random(1)
    return lambda view: chance.choice(view.legal_moves)


def with_state():
    calls = count()
    return lambda view: view.legal_moves[0 if next(calls) < 20 else -1]


@pytest.mark.slow
@each_start
@pytest.mark.parametrize("make", [with_own_chance, with_state])
def test_a_match_that_goes_otherwise_the_second_time_is_refused(start, make):
    result = simulate(start, [make(), "lowest", "lowest", "lowest"], matches=12, seed=1)
    for again in (partial(result.game, 0), result.rows):
        with pytest.raises(PresidentError, match=r"Match 0 cannot be played again.*view\.rng"):
            again()


def test_so_is_one_under_a_rule_with_its_own_chance():
    chance = Random(1)

    class Whim(HouseRule):
        def after(self, view, move):
            if chance.random() < 0.5:
                yield Skip()

    result = simulate(SHORT.replace(extra=[Whim()]), "lowest", matches=2, seed=1)
    with pytest.raises(PresidentError, match="Match 1 cannot be played again"):
        result.game(-1)


@each_start
def test_a_bot_that_decides_alike_gets_its_very_matches_back(start):
    seen = []

    def diarist(view):
        seen.append(fair(view))
        return seen[-1]

    seats = {"built in": "lowest", "own": diarist}
    both = compare(dict.fromkeys(seats, start), seats, matches=5, seed=1, engine="python")
    first = seen.copy()
    assert [d.move for index in range(5) for d in both["own"].game(index).history] == first
    assert len(both["own"].rows()) == 4 * both["own"].rounds


def bots_in(result):
    frame = result.to_pandas()
    return list(frame[frame.figure == "points"].bot)


def test_a_bot_is_called_by_its_function_or_by_the_name_given():
    seats = [fair, partial(nth, n=0), partial(nth, n=-1), "lowest"]
    assert bots_in(simulate(SHORT, seats, matches=1)) == ["fair", "nth", "nth", "lowest"]
    names = ["Dice", "First", "<Last>", "Low"]
    result = simulate(SHORT, seats, names=names, matches=1)
    assert bots_in(result) == names and "&lt;Last&gt;" in result._repr_html_()
    with pytest.raises(PresidentError, match="names must be a list of four names"):
        simulate(SHORT, seats, names="Dice")


def test_a_comparison_takes_names_for_all_variants_or_for_each():
    run = partial(compare, {"a": SHORT, "b": SHORT}, fair, matches=1)
    assert bots_in(run(names=[*"wxyz"])["b"]) == [*"wxyz"]
    both = run(names={"a": [*"wxyz"], "b": [*"vxyz"]})
    assert bots_in(both.differences["b"]) == ["v − w", *"xyz"]
    with pytest.raises(PresidentError, match="names must be a dict with the names of the variants"):
        run(names={"a": [*"wxyz"]})


def test_what_cannot_be_sent_to_a_worker_is_named():
    lock = threading.Lock()

    def careful(view):
        with lock:
            return view.legal_moves[0]

    class Locked(HouseRule):
        def allows(self, view, move):
            return not lock.locked()

    with pytest.raises(PresidentError, match=r"The bot careful cannot be sent.*lock.*jobs=1"):
        simulate(SHORT, careful, matches=4, jobs=2)
    with pytest.raises(PresidentError, match="The rule Locked cannot be sent"):
        analyse(Game(Rules(extra=[Locked()])), samples=4, jobs=2)
    with parallel_config(backend="threading"):
        assert simulate(SHORT, careful, matches=4, jobs=2).matches == 4


@pytest.mark.slow
def test_a_lambda_reaches_workers_that_use_plain_pickle():
    run = partial(simulate, SHORT, lambda view: view.legal_moves[0], matches=4, seed=1)
    with parallel_config(backend="multiprocessing"):
        result = run(jobs=2)
    assert result.points == run().points
    assert result.game(3).phase == "match_over"


@pytest.mark.parametrize(
    "titles",
    [
        ("points", "cost", "-", "move", "points_low"),
        ("A_low", "A", "-", "A (title)", "A_high"),
        ("A", "A", "-", "A (first)", "B"),
    ],
)
def test_titles_never_take_the_place_of_another_column(titles):
    game = Game.from_hands(["4 2", "K", "A", "Q"], Rules(titles=titles), turn=0)
    frame = analyse(game, samples=4, engine="python").to_pandas().reset_index()
    assert len(set(frame.columns)) == len(frame.columns) == 1 + 3 * 6
    assert (frame.move[0], frame.points[0], frame.cost[0], frame.iloc[0, 7]) == ("2C", 2, 0, 1)
