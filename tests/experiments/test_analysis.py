"""`analyse`, on positions whose answers can be worked out."""

import pytest

from president_widget import Game, PresidentError, Rules, analyse, bots
from president_widget.experiments.coaching import analysing

each_engine = pytest.mark.parametrize("engine", ["python", "compiled"])


@each_engine
def test_the_sure_winner_goes_first(engine):
    game = Game.from_hands(["4 2", "K", "A", "Q"], turn=0)
    analysis = analyse(game, samples=40, engine=engine)
    assert (analysis.best.rank, analysis.samples, analysis.engine) == ("2", 40, engine)
    assert (analysis["2"].points.value, analysis["2"].first.value) == (2, 1)
    assert analysis["4"].first.value == 0 and analysis["4"].cost.low > 0.9
    assert list(analysis) == list(game.legal_moves)
    assert [outcome.move.rank for outcome in analysis.ranked] == ["2", "4"]


def test_chances_are_those_of_the_unseen_cards():
    # The queens win the pile unless the one seat with two cards holds both kings: 1 way in 6.
    game = Game.from_hands(["3 Q Q", "K K", "4", "5"], turn=0)
    analysis = analyse(game, seats="lowest", samples=4_000, seed=1)
    assert analysis["Q Q"].first.value == pytest.approx(5 / 6, abs=0.02)
    assert sum(share.value for share in analysis["3"].titles.values()) == pytest.approx(1)
    assert analyse(game, seats="lowest", samples=20, open_hands=True)["Q Q"].first.value == 0


def test_both_engines_agree_in_the_exchange():
    hands = ["3 3 9 K", "4 5 5 A", "6 7 J 2", "8 8 Q 2"]
    game = Game.from_hands(hands, Rules(president_falls=True), previous=[2, 0, 1, 3])
    python, compiled = (analyse(game, samples=6, engine=name) for name in ("python", "compiled"))
    assert dict(python) == dict(compiled) and python.best.is_gift


def test_a_move_is_looked_up_in_any_spelling():
    analysis = analyse(Game.from_hands(["7H 7S 9C", "8", "K"], turn=0, pile="5"), samples=5)
    assert analysis["7s"] is analysis["7♥"] is analysis[["7H"]]
    assert analysis["PASS"].move.is_pass and "7 7" not in analysis
    with pytest.raises(PresidentError, match="not a legal move"):
        analysis["K"]


def test_it_repeats_and_leaves_the_game_alone():
    game = Game(seed=2)
    assert dict(analyse(game, samples=20)) == dict(analyse(game, samples=20))
    assert dict(analyse(game, samples=20)) != dict(analyse(game, samples=20, seed=1))
    assert not game.history


def test_the_frame_has_a_row_per_move():
    analysis = analyse(Game(seed=2), samples=20)
    frame = analysis.to_pandas()
    assert list(frame.index) == [str(outcome.move) for outcome in analysis.ranked]
    assert frame.President_high.iloc[0] == analysis.ranked[0].first.high


def test_bad_input_is_refused_with_its_cause():
    game = Game(seed=1)
    with pytest.raises(PresidentError, match="samples must be"):
        analyse(game, samples=0)
    with pytest.raises(PresidentError, match="Give a Game"):
        analyse(Rules())
    game.play_out(bots.lowest)
    with pytest.raises(PresidentError, match="round is over"):
        analyse(game)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "big-two"])
def test_the_default_effort_is_the_same_on_both_engines(preset, monkeypatch):
    monkeypatch.setattr(analysing, "_DEFAULT_WORK", 3_000)
    python, compiled = (analyse(Game(preset, 1), engine=name) for name in ("python", "compiled"))
    assert python.samples == compiled.samples and python.ranked == compiled.ranked
