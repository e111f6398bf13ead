"""Tables and plots of results."""

import re
from html import escape
from io import BytesIO

import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text

from president_widget import Game, PresidentError, Rules, analyse, bots, compare, review, simulate
from president_widget.experiments import Estimate
from president_widget.experiments.estimates import column

HOSTILE = r"<b>$\oops{$</b>"
RULES = Rules(titles=[HOSTILE, "B", "C", "D", "E"])


def test_decimals_follow_the_margin():
    assert column([Estimate(0.12345, 0.11, 0.137)], "+")[0][:2] == ("+0.123", "±0.014")
    assert column([Estimate(0.5234, 0.46, 0.58)], "%")[0][:2] == ("52%", "±6")
    assert column([Estimate(-0.001, -0.5, 0.5)], "+")[0].value == "+0.0"


def test_a_result_shows_its_figures():
    result = simulate(
        Rules(), seats=["lowest", "random", "random", "random"], matches=1_000, seed=1
    )
    for page in (repr(result), re.sub("<.*?>", " ", result._repr_html_())):
        assert "1,000 matches of 5 rounds" in page
        assert re.search(rf"0\s+lowest\s+\+{result.points[0].value:.2f}"[:-1], page)
        assert "The next round" in page and "Seed 1" in page


def test_seats_with_one_bot_are_pooled():
    pooled = simulate(seats="lowest", matches=20, seed=1)
    assert "Seat " not in repr(pooled) and "pooled" in repr(pooled)
    assert len(pooled.plot().axes) == 2
    # In a position, and in a single round, there are only the seats to show.
    for start in (Game(seed=1), Rules(rounds=1)):
        assert "Seat  Bot" in repr(simulate(start, seats="lowest", matches=20, seed=1))


def everything(size):
    game = Game(RULES, seed=1)
    both = compare(
        {HOSTILE: RULES, "three": Rules(players=3, rounds=1)}, seats="random", matches=size
    )
    return [
        simulate(RULES, seats="random", matches=size),
        simulate(game, seats="random", matches=size),
        both,
        analyse(game, samples=size),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("size", [1, 30])
def test_users_text_stays_text(size):
    for shown in everything(size):
        assert HOSTILE in repr(shown)
        assert HOSTILE not in shown._repr_html_() and escape(HOSTILE) in shown._repr_html_()
        figure = shown.plot()
        figure.savefig(BytesIO())
        assert HOSTILE in {text.get_text() for text in figure.findobj(Text)}


@pytest.mark.slow
def test_the_plot_draws_the_figures():
    result = simulate(Rules(players=5), seats=["lowest", *["random"] * 4], matches=50, seed=1)
    points, titles, transitions = result.plot().axes
    assert [c.lines[0].get_xdata()[0] for c in points.containers] == [
        e.value for e in result.points
    ]
    assert [bar.get_width() for bar in titles.containers[0]] == [e.value for e in result.firsts]
    assert transitions.containers[0][0].get_width() == result.president_stays.value
    assert result.plot()._repr_png_().startswith(b"\x89PNG")


@pytest.mark.slow
def test_every_plot_draws_on_the_axes_that_it_is_given():
    for shown in everything(30):
        for columns in (1, 6):
            figure = Figure()
            ax = figure.subplots(1, columns)
            assert shown.plot(ax=ax) is ax
            assert figure.axes[0].has_data() and figure.axes[min(columns - 1, 1)].has_data()
            figure.savefig(BytesIO(), dpi=20)  # It would fail if HOSTILE were read as mathematics.
        with pytest.raises(PresidentError, match="ax must be one matplotlib Axes"):
            shown.plot(ax=figure)


def test_a_long_list_of_gifts_is_cut_and_says_so():
    game = Game(seed=1)
    game.play_out(bots.lowest)
    game.next_round()
    assert f"The best 20 of {len(game.legal_moves)} moves" in repr(analyse(game, samples=3))


def test_a_review_shows_each_choice():
    game = Game.from_hands(["4 2", "K", "A", "Q"], turn=0)
    game.play("4")
    game.play_out(bots.lowest)
    verdicts = review(game)
    assert "one clear mistake in" in verdicts._repr_html_()
    assert re.search(r"\n0 +4 2 +– +4 +mistake +2 +\d\.\d+ ±", repr(verdicts))


def test_one_observation_claims_no_interval():
    def shown(size):
        game = Game(seed=1)
        both = compare({"a": Rules(), "b": Rules(jokers=2)}, matches=size)
        results = [analyse(game, samples=size), both, both["a"], both.differences["b"]]
        return [repr(result) for result in results]

    for text in shown(1):
        assert "gives no interval" in text and not re.search(r"±\d|95% interval|\*", text)
    assert all("95% interval, and a rough one" in text for text in shown(2))
    assert all("95% interval." in text for text in shown(20))
