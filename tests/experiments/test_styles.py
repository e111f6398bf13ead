"""`analyse(styles=...)` tells whether the best move depends on who plays on."""

import pytest
from matplotlib.figure import Figure

from president_widget import Game, PresidentError, analyse, bots

QUEENS = ["3 Q Q", "K K", "4", "5"]


def strongest(view):
    return [move for move in view.legal_moves if not move.is_pass or len(view.legal_moves) == 1][-1]


def test_a_move_that_some_style_ranks_lower_is_not_said_to_hold():
    game = Game.from_hands(["3 4 9 9 K", 4, 7, 1], turn=0, pile="8", played="7")
    analysis = analyse(game, styles=["lowest", "hard", "expert"], samples=100)
    assert analysis.holds and {style.best for style in analysis.styles.values()} != {analysis.best}
    assert "No style clearly prefers another move." in repr(analysis)
    assert "holds for all" not in repr(analysis)


def test_each_style_has_the_figures_of_its_own_analysis_and_the_whole_has_their_mean():
    game, styles = Game.from_hands(QUEENS, turn=0), ["lowest", "easy", strongest]
    analysis = analyse(game, styles=styles, samples=60)
    alone = [analyse(game, style, samples=60) for style in styles]
    assert list(analysis.styles) == ["lowest", "easy", "strongest"]
    assert [style.ranked for style in analysis.styles.values()] == [a.ranked for a in alone]
    for move, outcome in analysis.items():
        assert outcome.points.value == pytest.approx(sum(a[move].points.value for a in alone) / 3)
        assert outcome.first.value == pytest.approx(sum(a[move].first.value for a in alone) / 3)
    assert analysis.holds is True and alone[0].holds is None
    assert "The best move holds for all styles: play Q♣ Q♦." in repr(analysis)
    assert list(analysis.to_pandas().strongest) == [
        alone[2][outcome.move].points.value for outcome in analysis.ranked
    ]


def test_the_same_style_twice_is_no_more_evidence_than_once():
    game = Game.from_hands(QUEENS, turn=0)
    twice = analyse(game, styles=["lowest", "lowest"], samples=100)
    assert list(twice.styles) == ["lowest", "lowest (2)"]
    once = analyse(game, "lowest", samples=100)["Q Q"].points
    assert twice["Q Q"].points.margin == pytest.approx(once.margin)


def test_styles_that_disagree_are_named_with_their_move():
    game = Game(seed=10)
    analysis = analyse(game, styles=["lowest", "hard"], samples=300)
    lowest, hard = analysis.styles.values()
    assert lowest[hard.best].cost.low > 0 and hard[lowest.best].cost.low > 0
    assert analysis.holds is False
    other = "hard" if analysis.best == lowest.best else "lowest"
    assert "The best move depends on the style." in repr(analysis)
    assert f"With {other}, it is better to play" in repr(analysis)


def test_one_sample_settles_nothing():
    analysis = analyse(Game(seed=3), styles=["lowest", "hard"], samples=1)
    assert analysis.holds is None and "too few games" in repr(analysis)


def test_styles_take_names_and_a_bot_for_each_seat():
    game, mixed = Game.from_hands(QUEENS, turn=0), ["hard", *[bots.lowest] * 3]
    assert list(analyse(game, styles=[mixed], samples=5).styles) == ["hard/lowest/lowest/lowest"]
    named = analyse(game, styles={"<b>cost": mixed, "cost": "easy"}, samples=5)
    assert "&lt;b&gt;cost" in named._repr_html_() and "cost (style)" in named.to_pandas()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"styles": "hard"}, "styles must be a list or a dict of 1 to 8 bots"),
        ({"styles": []}, "1 to 8 bots"),
        ({"styles": ["hard"] * 9}, "1 to 8 bots"),
        ({"styles": ["hard", "exprt"]}, "'exprt' is not a bot"),
        ({"styles": [3]}, "3 is not a bot"),
        ({"styles": {1: "hard"}}, "keys are names"),
        ({"styles": ["hard"], "seats": "lowest"}, "seats or styles, not both"),
    ],
)
def test_bad_styles_are_refused(arguments, message):
    with pytest.raises(PresidentError, match=message):
        analyse(Game(seed=3), **arguments)


def test_the_plot_has_each_styles_points():
    styles = {"_ours": "lowest", "$theirs": "hard"}
    analysis = analyse(Game.from_hands(QUEENS, turn=0), styles=styles, samples=30)
    ax = Figure().add_subplot()
    assert analysis.plot(ax=ax) is ax
    assert [text.get_text().strip() for text in ax.get_legend().get_texts()] == list(styles)
    assert [dot.lines[0].get_xdata()[0] for dot in ax.containers] == [
        style[outcome.move].points.value
        for style in analysis.styles.values()
        for outcome in analysis.ranked
    ]
