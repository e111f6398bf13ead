"""Who meets whom, with which cards, and what the figures say."""

from collections import Counter
from itertools import combinations
from statistics import mean, stdev

import pytest

from president_widget import Give, HouseRule, PresidentError, Rules, When, bots
from president_widget.experiments.estimates import student
from president_widget.tournaments.deals import Schedule, key_of
from tests.tournaments.support import FIRST, RANDOM, folder_of, play, rounds_of


@pytest.fixture(scope="module")
def result():
    return play({"ada": "lowest", "twin": "lowest", "dice": "random", "die": "random"}, deals=60)


@pytest.mark.parametrize(("entries", "seats"), [(30, 4), (5, 4), (7, 2), (13, 6)])
def test_tables_are_balanced(entries, seats):
    schedule = Schedule(b"key", entries, seats).up_to(1_000 * seats // entries)
    played = Counter(entry for table in schedule for entry in table)
    met = Counter(pair for table in schedule for pair in combinations(sorted(table), 2))
    assert len(played) == entries and max(played.values()) - min(played.values()) <= 1
    assert len(met) == entries * (entries - 1) // 2
    assert max(met.values()) - min(met.values()) <= 6


@pytest.mark.slow
def test_every_deal_is_played_from_every_seat(result):
    games = range(4, 8)
    assert len({result.game(n).at(0).hands for n in games}) == 1
    assert result.game(3).at(0).hands != result.game(4).at(0).hands
    for seat in range(4):
        assert {result.seating(n)[seat] for n in games} == set(result.ranking)


def test_first_and_later_rounds_are_both_played(result):
    assert {result.game(n).at(0).phase for n in (0, 4)} == {"play", "exchange"}


def test_copies_tie_and_a_better_bot_stands_clear(result):
    assert set(result.ranking[:2]) == {"ada", "twin"}
    assert result.ties == [tuple(result.ranking[:2]), tuple(result.ranking[2:])]
    assert result.points["ada"].value in result.points["twin"]
    assert result.head_to_head["ada"]["dice"].low > 0.5


@pytest.mark.slow
def test_the_figures_are_those_of_the_games(result):
    points, above = {"ada": [], "dice": []}, []
    for number in range(result.rounds):
        game, seat_of = result.game(number), result.seating(number).index
        above.append(game.places[seat_of("ada")] < game.places[seat_of("dice")])
        for name, gains in points.items():
            gains.append(game.scores[seat_of(name)])
    ada, dice = ([mean(p[n : n + 4]) for n in range(0, 240, 4)] for p in points.values())

    def margin(values):
        return pytest.approx(student(0.95, 59) * stdev(values) / 60**0.5)

    assert result.points["ada"].value == pytest.approx(mean(ada))
    assert result.points["ada"].margin == margin(ada)
    assert result._totals.margin_of_gap(0, 2) == margin(
        [a - b for a, b in zip(ada, dice, strict=True)]
    )
    assert result.head_to_head["ada"]["dice"].value == pytest.approx(mean(above))


def test_two_deals_that_came_out_alike_prove_no_gap():
    result = play(["hard", "random"], Rules(players=2), deals=2)
    assert [estimate.value for estimate in result.points.values()] == [2, -2]
    assert result.ties == [("hard", "random")]


def test_master_is_not_named_where_expert_plays_for_it(monkeypatch):
    monkeypatch.setattr("president_widget.compiled.instances.why_unavailable", lambda: "No engine.")
    with pytest.warns(UserWarning, match="Master plays, and counts, as Expert"):
        result = play("master", Rules(players=2, hand_size=4), deals=1)
    assert result.ranking == ["master as expert"]


def test_built_in_bots_fill_a_short_field_and_stand_as_yardsticks():
    result = play({"lowest": bots.random}, yardsticks="lowest")
    assert set(result.ranking) == {"lowest", "lowest (built-in)"}
    assert sum("filler" in name for name in result.seating(0)) == 2


@pytest.mark.slow
def test_workers_do_not_change_the_result(tmp_path):
    counting = """
        calls = 0
        def bot(view):
            global calls
            calls += 1
            return view.legal_moves[calls % len(view.legal_moves)]
    """
    folder = folder_of(tmp_path, a=RANDOM, b=counting, c=FIRST, d="def bot(view): pass")
    alone, together = (play(folder, Rules(players=3), deals=12, jobs=jobs) for jobs in (1, 2))
    assert list(alone.retired) == ["d"]
    assert rounds_of(alone) == rounds_of(together)


def test_a_seed_alone_does_not_give_the_deals():
    assert key_of(1, ("a", "b")) == key_of(1, ("b", "a"))
    assert len({key_of(1, ("a", "b")), key_of(1, ("a", "c")), key_of(2, ("a", "b"))}) == 3
    assert play("lowest", seed=None, deals=1).seed > 2**64


BIG_GIFTS = Rules.preset("daifugo").replace(players=2, extra=[When(then=Give(10))])


class Mine(HouseRule):
    """It changes nothing."""


@pytest.mark.parametrize(
    ("entries", "options", "words"),
    [
        ("no such folder", {}, "no folder"),
        (["gone.py"], {}, "Python file gone.py"),
        ([], {}, "1 to 500 entries"),
        (["lowest"] * 501, {}, "1 to 500 entries"),
        ([7], {}, "An entry must be"),
        ({"": "lowest"}, {}, "text of 1 to 100"),
        ("lowest", {"yardsticks": "best"}, "A yardstick must be"),
        ("lowest", {"deals": 0}, "deals must be"),
        ("lowest", {"seconds": float("nan")}, "seconds must be"),
        ("lowest", {"memory": 1}, "memory"),
        ("lowest", {"seed": -1}, "seed must be"),
        ("lowest", {"rules": Rules(extra=[Mine()])}, "as a When"),
        ("lowest", {"rules": BIG_GIFTS}, "ways to choose"),
    ],
)
def test_bad_input_is_refused_with_its_cause(entries, options, words):
    with pytest.raises(PresidentError, match=words):
        play(entries, **options)
