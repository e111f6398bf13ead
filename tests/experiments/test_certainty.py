"""No figure looks surer than its games allow, and what is called proved is."""

import re
from math import inf
from random import Random

import pytest
from matplotlib.text import Text

from president_widget import Game, HouseRule, Rules, Skip, analyse, bots, compare, review, simulate
from president_widget.cards import STANDARD_DECK
from president_widget.rules.presets import PRESETS

NO_MARGIN = re.compile(r"±0(\.0+)?(?![\d.])")
PYTHON = {"engine": "python", "progress": False}


def trap():
    """Hard lets the 3 win, though every lead loses to the best defence."""
    return Game.from_hands(["3 5 6 A", "4 6 10 A"], turn=0)


def pages(result):
    return [repr(result), re.sub("<.*?>|&nbsp;", " ", result._repr_html_())]


def best_play(game, seat):
    if game.turn is None:
        return game.scores[seat]
    choose = max if game.turn == seat else min
    return choose(best_play(after(game, move), seat) for move in game.legal_moves)


def after(game, move):
    game = game.copy()
    game.play(move)
    return game


@pytest.mark.slow
@pytest.mark.parametrize("options", [{"open_hands": True}, {}, {"samples": 50}])
def test_one_game_is_called_one_game_beside_the_best_defence(options):
    analysis = analyse(trap(), **options, **PYTHON)
    three = analysis["3"]
    assert (three.points.value, three.sure) == (2, -2)
    assert three.points.margin == three.first.margin == analysis["5"].cost.margin == inf
    for page in pages(analysis):
        assert re.search(r"3\s+-2\s+\+2\s+President", page) and "in one game" in page
        assert not re.search(r"±|\*|%|times", page)
    assert analysis.to_pandas().loc["3C", ["sure", "points_low"]].tolist() == [-2, -inf]
    texts = " ".join(text.get_text() for text in analysis.plot().findobj(Text))
    assert "one game" in texts and "best defence" in texts


def test_a_deal_that_is_too_large_to_search_proves_nothing():
    game = Game(Rules(players=2), seed=1)
    analysis = analyse(game, "lowest", **PYTHON)
    assert analysis.samples == 1 and {o.sure for o in analysis.ranked} == {None}
    assert "in one game" in repr(analysis) and "Sure of" not in repr(analysis)
    for _ in range(8):
        game.step(bots.random)
    assert {verdict.grade for verdict in review(game, **PYTHON)} <= {"as Expert", "not judged"}


def test_one_game_gives_a_simulation_no_interval_and_no_star():
    seats = {"hard": "hard", "low": ["hard", "lowest"]}
    both = compare(dict.fromkeys(seats, trap()), seats, matches=30, open_hands=True, **PYTHON)
    assert both["hard"].points[0].margin == both.differences["low"].round_length.margin == inf
    for result in (both, both["hard"], both.differences["low"]):
        assert all("One game" in page and not re.search(r"±\d|\*", page) for page in pages(result))


def test_bots_with_chance_give_an_interval_on_one_deal():
    assert 0 < analyse(trap(), "random", samples=100, **PYTHON)["3"].points.margin < 0.5


@pytest.mark.slow
def test_a_few_deals_count_as_few_unless_a_search_bears_them_out():
    sure = analyse(Game.from_hands(["3 2", "5", "6"], turn=0), samples=200, **PYTHON)["2"]
    assert 1.9 < sure.points.low < 2 and sure.sure is None
    # The trap again, but any one of the five unseen cards may be out of play.
    played = set(STANDARD_DECK) - {"3C", "5C", "6C", "AC", "4C", "5D", "6D", "10C", "AD"}
    game = Game.from_hands(["3C 5C 6C AC", 4], turn=0, played=sorted(played), seed=1)
    analysis = analyse(game, samples=50, **PYTHON)
    assert analysis["3"].points.value == 2 and analysis["3"].points.low < 0
    assert all("Only about 5 different deals" in page for page in pages(analysis))


@pytest.mark.slow
def test_no_margin_is_printed_as_nothing():
    ending = Game.from_hands(["4 2", "K", "A", "Q"], turn=0)
    same = compare({"a": Rules(rounds=1), "b": Rules(rounds=1)}, "lowest", matches=30, **PYTHON)
    analysis = analyse(ending, samples=300, **PYTHON)
    for result in (analysis, simulate(ending, matches=300, **PYTHON), same):
        assert not any(NO_MARGIN.search(page) or "proved" in page for page in pages(result))
    assert "100%" not in {text.get_text() for text in analysis.plot().axes[1].texts}


class FoursSkip(HouseRule):
    def after(self, view, move):
        return [Skip()] if move.rank == "4" else []


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*map(Rules.preset, PRESETS), Rules(extra=[FoursSkip()])])
def test_what_is_sure_is_what_a_plain_search_finds(rules):
    rng, rules = Random(1), rules.replace(rounds=1)
    for seed in range(2):
        cards = Game(rules, seed).hands
        hands = [rng.sample(hand, 3 if seat == 0 else 1) for seat, hand in enumerate(cards)]
        game = Game.from_hands(hands, rules, turn=0)
        analysis = analyse(game, open_hands=True, **PYTHON)
        truth = {move: best_play(after(game, move), 0) for move in game.legal_moves}
        assert {move: outcome.sure for move, outcome in analysis.items()} == truth
        assert truth[analysis.best] == max(truth.values())


def test_on_a_known_deal_a_mistake_is_one_against_the_best_defence():
    marked = 0
    for seed in range(12):
        rng, dealt = Random(seed), Game(Rules(players=2), seed).hands
        game = Game.from_hands([rng.sample(hand, 3) for hand in dealt], turn=0, seed=seed)
        game.play_out(bots.random)
        for verdict in review(game, **PYTHON):
            before = game.at(verdict.at)
            cost = best_play(before, 0) - best_play(after(before, verdict.played), 0)
            assert (verdict.cost, verdict.margin, bool(verdict.better)) == (cost, 0, cost > 0)
            assert "best defence" in verdict.text and "±" not in verdict.text
            marked += cost > 0
    assert marked


def test_a_move_that_only_wins_by_the_bots_slip_is_not_called_better():
    game = after(trap(), "5")
    assert review(game, **PYTHON)[0].grade == "fine"
