"""What a comparison displays, and the figures that `summary` picks."""

import re

import pytest
from matplotlib.figure import Figure

from president_widget import Game, PresidentError, Rules, compare
from president_widget.experiments.plots import colours
from president_widget.experiments.simulation.simulating import MAX_VARIANTS

GAP = {"gap": lambda game: max(game.scores) - min(game.scores)}


@pytest.fixture(scope="module")
def both():
    variants = {"classic": Rules(), "falls": Rules(president_falls=True), "same": Rules()}
    return compare(variants, measure=GAP, matches=400, seed=1)


def figures_in(summary):
    return list(summary.to_pandas().columns[::3])


@pytest.mark.slow
def test_what_changed_leads():
    both = compare(
        {"classic": Rules(), "falls": Rules(president_falls=True)}, matches=1_000, seed=1
    )
    assert re.search(
        r"\nfalls +▼ Beggar stays Beggar +4\d\.\d%.*\n +-1\d\.\d% ±1\.\d\*", repr(both)
    )
    first, *_, last = figures_in(both.summary())
    assert (first, last) == ("Beggar stays Beggar", "President stays President")
    assert "Seat" not in repr(both)


def test_a_variant_that_changes_nothing_says_so(both):
    assert re.search(r"\nsame +none is clear[^*]*\n\n", repr(both))


@pytest.mark.slow
def test_chance_alone_gives_hardly_a_star():
    # The threes are alike, so these games differ and their means do not.
    variants = {suit: Rules(rounds=3, first_lead=f"3{suit}") for suit in "CDHS"}
    tables = [compare(variants, "lowest", matches=100, seed=seed).summary() for seed in range(60)]
    frames = [table.to_pandas(differences=True) for table in tables]
    assert sum((frame.filter(like=" low") > 0).any(axis=None) for frame in frames) > 5
    assert sum(repr(table).count("none is clear") < 3 for table in tables) <= 1


def test_a_summary_has_the_figures_of_the_results(both):
    summary = both.summary("president_stays", ("Beggar", "Beggar"), "gap")
    frame, falls = summary.to_pandas(), both["falls"]
    estimates = falls.president_stays, falls.transitions["Beggar"]["Beggar"], falls.measures["gap"]
    assert list(frame.index) == list(both)
    assert list(frame.loc["falls"]) == [x for e in estimates for x in (e.value, e.low, e.high)]
    gaps = summary.to_pandas(differences=True)
    assert gaps.loc["falls", "gap low"] == both.differences["falls"].measures["gap"].low
    for ax, name in zip(summary.plot().axes, figures_in(summary), strict=True):
        assert ax.get_title("left") == name
        assert [bar.get_width() for bar in ax.patches] == list(frame[name])


@pytest.mark.parametrize(
    ("figure", "labels"),
    [
        (("points", 2), ["Seat 2: points per round"]),
        (["titles", 0, "Beggar"], ["Seat 0: Beggar"]),
        (("transitions", "Beggar", "President"), ["Beggar becomes President"]),
        (("points_after", "Beggar"), ["Points after Beggar"]),
        ("wins", [f"Seat {seat}: matches won" for seat in range(4)]),
    ],
)
def test_a_figure_is_named_as_it_is_reached(both, figure, labels):
    assert figures_in(both.summary(figure)) == labels


@pytest.mark.parametrize("figure", ["bombs", ("Beggar", "Scum"), ("points", 4), (), 3.5, {}])
def test_a_wrong_figure_is_answered_with_the_right_ones(both, figure):
    with pytest.raises(PresidentError, match=r"no figure .*'round_length'.*'gap'.*'Vice Beggar'"):
        both.summary(figure)


def test_one_axes_is_divided_and_too_few_are_refused(both):
    summary, figure = both.summary("president_stays", "gap", "round_length"), Figure()
    left, right = figure.subplots(1, 2)
    edge = left.get_position().x1
    assert summary.plot(ax=left) is left and not right.has_data()
    drawn = [ax for ax in figure.axes if ax.has_data()]
    assert len(drawn) == 3 and drawn[-1].get_position().x1 == pytest.approx(edge)
    with pytest.raises(PresidentError, match="one for each of the 3 figures"):
        summary.plot(ax=[left, right])


@pytest.mark.slow
def test_no_two_variants_share_a_colour():
    many = compare({n: Rules(rounds=1) for n in range(12)}, "lowest", matches=2, seed=1)
    assert len({bar.get_facecolor() for bar in many.plot().axes[0].patches}) == 12
    assert len(set(colours(MAX_VARIANTS))) == MAX_VARIANTS


def test_a_variant_that_lacks_a_figure_has_a_gap():
    variants = {(1,): Rules(rounds=1), "daifugo": Rules.preset("daifugo").replace(rounds=2)}
    summary = compare(variants, "lowest", matches=5, seed=1).summary("president_stays")
    assert re.search(r"\(1,\) +–", repr(summary))
    assert list(summary.to_pandas().iloc[:, 0].isna()) == [True, False]
    assert len(summary.plot().axes[0].patches) == 1


def test_the_seat_that_stands_out_is_shown():
    seats = {"plain": "lowest", "better": ["lowest", "hard", "lowest", "lowest"]}
    bots = compare(dict.fromkeys(seats, Rules()), seats, matches=200, seed=1)
    games = compare({n: Game(seed=n) for n in (1, 2)}, "lowest", seat=2, matches=20, seed=1)
    for comparison, seat in ((bots, 1), (games, 2)):
        shown = [name for name in figures_in(comparison.summary()) if name.startswith("Seat")]
        assert shown == [f"Seat {seat}: points per round"]
