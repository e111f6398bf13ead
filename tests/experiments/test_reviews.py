"""`review`: it finds real mistakes, and seldom calls one where there is none."""

import pickle

import pytest

from president_widget import Game, PresidentError, Rules, bots, review
from president_widget.core.chance import draw
from president_widget.experiments.coaching import reviews
from president_widget.experiments.coaching.reviews import Reviewer
from president_widget.experiments.coaching.verdicts import MoveTest
from president_widget.experiments.simulation.continuations import (
    Continuations,
    Tries,
    continuations,
)
from president_widget.game.game import match_of

each_engine = pytest.mark.parametrize("engine", ["python", "compiled"])


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(reviews, "_WORK", 300_000)


def ending(first_move):
    game = Game.from_hands(["4C 2S", "K", "A", "Q"], turn=0)
    game.play(first_move)
    game.play_out(bots.lowest)
    return game


@each_engine
def test_a_blunder_is_marked_with_the_better_move(engine):
    game = ending("4")
    [mistake] = review(game, engine=engine).mistakes
    assert (mistake.at, str(mistake.played), str(mistake.better)) == (0, "4C", "2S")
    assert mistake.cost - mistake.margin > 0.5 and mistake.samples >= 12
    assert mistake.text.startswith("You chose to play 4♣. It was better to play 2♠")
    assert game.at(mistake.at).hands[0] == mistake.hand


@each_engine
def test_the_best_move_is_not_marked(engine):
    [verdict] = review(ending("2"), engine=engine)
    assert (verdict.better, verdict.cost) == (None, 0)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "daifugo", "big-two"])
def test_the_verdicts_are_the_same_with_or_without_the_compiled_engine(preset, monkeypatch):
    monkeypatch.setattr(reviews, "_WORK", 15_000)
    game = Game(preset, seed=2)
    game.play_out([bots.random, *[bots.hard] * (game.rules.players - 1)])
    compiled = review(game, engine="compiled")
    assert any(verdict.samples >= 12 for verdict in compiled)
    assert review(game, engine="python") == compiled


def test_bad_luck_is_no_mistake():
    # The queens go out first 5 times in 6. This time the kings were together.
    game = Game.from_hands(["3 Q Q", "K K", "4", "5"], turn=0)
    game.play("Q Q")
    game.play_out(bots.lowest)
    assert game.places[0] > 1 and review(game)[0].better is None


@pytest.mark.slow
def test_moves_that_are_equally_good_are_seldom_called_mistakes():
    # Trusting the best of these eight on the deals that chose it would raise 3 alarms in 100,
    # where 1 is promised.
    game = Game.from_hands(["3 4 5 6 7 8 9 10", "J J", "Q Q", "K K"], turn=0)
    alarms = tested = 0
    for seed in range(1_500):
        plan = NoisyPlan(continuations(match_of(game), "lowest", seed, "python"))
        verdict = MoveTest(plan, game.legal_moves[0], budget=2_400).verdict(None)
        tested += verdict.samples > 0
        alarms += verdict.better is not None
    assert tested == 1_500
    assert 0 < alarms <= 27


class NoisyPlan:
    """Stands in for the playouts: whatever the move, the place is drawn by lot."""

    is_known, few_deals = False, ()

    def __init__(self, plan):
        self.rules, self.view = plan.rules, plan.view
        self.seed, self.origin = plan.seed, plan.origin

    def work_of_sample(self, moves):
        return moves

    def try_moves(self, moves, first, count):
        places = [
            1 + draw(draw(self.seed, deal), move.cards[0].order) % 4
            for deal in range(first, first + count)
            for move in moves
        ]
        return Tries(places, [(2, 1, -1, -2)[place - 1] for place in places])


@pytest.mark.slow
def test_it_covers_the_real_choices_of_the_last_finished_round():
    game = Game(seed=4)
    for _ in range(2):
        game.play_out(bots.random)
        game.next_round()
    game.step(bots.random)
    real = [
        at
        for at, decision in enumerate(game.history)
        if (decision.round, decision.seat) == (2, 1) and len(game.at(at).legal_moves) > 1
    ]
    verdicts = review(game, seat=1)
    assert [verdict.at for verdict in verdicts] == real
    assert Reviewer(match_of(game), 1).verdict(len(real) - 1) == verdicts[-1]
    assert list(verdicts.to_pandas()["at"]) == real
    assert {game.history[verdict.at].round for verdict in review(game, seat=1, round=1)} == {1}
    costs = [verdict.cost for verdict in verdicts.mistakes]
    assert costs and costs == sorted(costs, reverse=True)
    assert repr(pickle.loads(pickle.dumps(verdicts))) == repr(verdicts)


def test_a_clear_answer_ends_its_test_early():
    game = Game.from_hands(["4 2", "K", "A", "Q"], turn=0)
    plan = continuations(match_of(game), "lowest", 0, "python")
    for played, is_mistake in zip(game.legal_moves, [True, False], strict=True):
        verdict = MoveTest(plan, played, budget=400 * plan.work_of_sample(2)).verdict(None)
        assert (bool(verdict.better), verdict.samples) == (is_mistake, 50)


def test_a_round_keeps_within_its_work(monkeypatch):
    spent, try_moves = [], Continuations.try_moves

    def counted(plan, moves, first, count):
        spent.append(count * plan.work_of_sample(len(moves)))
        return try_moves(plan, moves, first, count)

    monkeypatch.setattr(Continuations, "try_moves", counted)
    game = Game(seed=4)
    game.play_out(bots.random)
    review(game, effort=2)
    assert 300_000 < sum(spent) <= 600_000


def test_too_small_a_budget_says_so_and_convicts_nobody():
    game = Game(Rules(decks=2), seed=1)
    plan = continuations(match_of(game), "lowest", 0, "python")
    verdict = MoveTest(plan, game.legal_moves[-1], budget=1_000).verdict(game.legal_moves[0])
    assert (verdict.better, verdict.samples) == (None, 0) and "too much left" in verdict.text


def test_a_seat_without_choices_has_an_empty_review():
    verdicts = review(Game(seed=1))
    assert verdicts == () and "no choice" in repr(verdicts)
    assert repr(verdicts).startswith("Seat 0 in round 1, so far")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"seat": 4}, "seat must be"),
        ({"round": 2}, "round must be"),
        ({"effort": 0}, "effort must be"),
        ({"seats": "clever"}, "not a bot"),
        ({"engine": "gpu"}, "engine must be"),
    ],
)
def test_bad_input_is_refused_with_its_cause(options, cause):
    with pytest.raises(PresidentError, match=cause):
        review(Game(seed=1), **options)


def test_only_a_tested_choice_is_called_fine(monkeypatch):
    def grades():
        reviewed = [review(ending(move), engine="python") for move in ("4", "2")]
        assert all(each[0].grade in repr(each) for each in reviewed)
        return [each.to_pandas().grade[0] for each in reviewed]

    assert grades() == ["mistake", "fine"]
    monkeypatch.setattr(reviews, "_WORK", 0)
    assert grades() == ["not judged", "as Expert"]


def test_the_plot_has_a_bar_for_each_mistake_and_a_row_for_each_choice():
    game = Game.from_hands(["3 Q Q", "K K", "4", "5"], turn=0)
    assert review(game).plot()._repr_png_()
    game.play("3")
    game.play_out(bots.lowest)
    result = review(game)
    [ax] = result.plot().axes
    assert result.mistakes and len(ax.get_yticks()) == len(result)
    assert [bar.get_width() for bar in ax.patches] == [v.cost for v in result if v.better]
    assert ax.texts[0].get_text() == "better: Q Q" and result.plot(ax=ax) is ax
