"""Master, mostly on a small budget. Its strength is measured by benchmarks/master.py."""

import ast
import math
import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from benchmarks.master import play_round
from benchmarks.mixes import random_rules
from benchmarks.pyodide_work import GOLDEN, golden_games
from president_widget import (
    Clear,
    Demote,
    Game,
    HouseRule,
    Lesson,
    PresidentError,
    Rules,
    Skip,
    When,
    bots,
    review,
    simulate,
    solve,
)
from president_widget.bots.master_bot import bot as master_bot
from president_widget.bots.master_bot.bot import move_scores, search
from president_widget.bots.master_bot.decay import decay
from president_widget.bots.master_bot.endings import proved_wins
from president_widget.compiled import instances
from president_widget.lessons.solving.solver import StepSolver, TooLarge
from president_widget.rules.presets import PRESETS

SMALL = 30_000
ENDING = ["3 5 7 J K", "3 5 10 Q Q"]
ROOT = Path(__file__).parents[2]


def ranks(move):
    return " ".join(card.rank for card in move.cards) or "pass"


def choices(game):
    """Views with a choice, as Hard plays a round."""
    while game.turn is not None:
        view = game.view(game.turn)
        if len(view.legal_moves) > 1:
            yield view
        game.step(bots.hard)


@pytest.fixture
def played_out(monkeypatch):
    """Every imagined deal's result. A search that fails would leave Expert's move, unnoticed."""
    found, race = [], master_bot.race

    def watched(doubts, trials, *rest):
        play = trials.play
        trials.play = lambda *arguments: found.append(play(*arguments)) or found[-1]
        try:
            return race(doubts, trials, *rest)
        except PresidentError as error:
            pytest.fail(str(error))

    monkeypatch.setattr(master_bot, "race", watched)
    return found


@pytest.mark.slow
@pytest.mark.parametrize("rules", [*PRESETS, *range(6)])
def test_it_searches_in_every_preset_and_under_random_rules(rules, played_out):
    rules = Rules.preset(rules) if rules in PRESETS else random_rules(Random(rules))
    game = Game(rules.replace(rounds=2), seed=3)
    game.play_out(bots.lowest)
    game.next_round()
    for view in islice(choices(game), 0, 60, 7):
        assert search(view, SMALL) in tuple(view.legal_moves)
    assert played_out


@pytest.mark.parametrize("preset", ["classic", "daifugo", "big-two"])
def test_hidden_cards_change_nothing_and_a_seed_repeats(preset, played_out):
    game = Game(preset, seed=5)
    game.play_out(bots.lowest)
    game.next_round()
    view = next(view for view in choices(game) if len(game.history) > 20)
    twin = view.imagine(Random(1))
    assert twin.hands != game.hands
    searches = []
    for each in (game.view(view.seat), replace(twin.view(view.seat), _chance=view._chance)):
        searches.append((search(each, SMALL), played_out.copy()))
        played_out.clear()
    assert searches[0] == searches[1] and searches[0][1]


class NinesClear(HouseRule):
    def after(self, view, move):
        if move.rank == "9":
            yield Clear()


def nine_or_four(rule):
    return Game.from_hands(["4 9", "A K", "2 K", "A Q"], Rules(extra=[rule]), turn=0).view(0)


def test_it_plans_for_a_when():
    view = nine_or_four(When("9", then=Skip(3)))
    assert (ranks(bots.expert(view)), ranks(search(view, SMALL))) == ("4", "9")


def test_it_plays_as_expert_under_a_class():
    view = nine_or_four(NinesClear())
    assert ranks(bots.master(view)) == ranks(bots.expert(view)) == "4"


def test_it_plays_as_expert_without_the_compiled_engine(monkeypatch):
    monkeypatch.setattr(instances, "_load", lambda: "The compiled engine cannot run here: no.")
    assert ranks(bots.master(nine_or_four(When("9", then=Skip(3))))) == "4"


def test_it_plays_for_the_points_in_force():
    def choice(*points):
        game = Game.from_hands(["A", "5", "6", "7"], Rules(points=points), turn=0, pile="4")
        return ranks(search(game.view(0), SMALL))

    assert (choice(2, 1, 0, -1, -2), choice(-2, -1, 0, 1, 2)) == ("A", "pass")


def test_it_sends_down_the_seat_that_leads_the_match():
    rules = Rules(rounds=2, extra=[When("4", then=Demote(1)), When("5", then=Demote(2))])
    view = Game.from_hands(["4 5", "3 3", "3 3", "K 6"], rules, turn=0).view(0)
    view = replace(view, round=2, events=(view.events[0]._replace(round=2),))
    for scores, best in [((1, 3, -2, -2), "4"), ((1, -2, 3, -2), "5")]:
        assert ranks(search(replace(view, scores=scores), SMALL)) == best


def test_it_takes_a_sure_win():
    hands = ["4 5 6 2 2 2 2", "3 5 7 8 J", "3 7 8 10 Q", "8 8 J J J"]
    assert ranks(bots.master(Game.from_hands(hands, turn=0, pile="A").view(0))) == "2"


def test_it_plays_a_proved_win_where_expert_loses_by_force():
    view = Game.from_hands(ENDING, turn=0).view(0)
    proof = solve(Game.from_hands(ENDING, turn=0))
    assert proof[bots.expert(view)].place == 2
    assert {proof[move].place for move in move_scores(view, SMALL)} == {1}


def test_it_proves_nothing_while_a_card_is_hidden():
    game = Game.from_hands([*ENDING, "4"], turn=0)
    short = Game(Rules(players=2, hand_size=3), seed=1)
    for view in (game.view(0), short.view(short.turn)):
        assert proved_wins(view, list(view.legal_moves)) == []


def test_its_scores_start_with_its_move():
    game = Game(seed=2)
    scores = move_scores(game.view(game.turn), SMALL)
    assert next(iter(scores)) == search(game.view(game.turn), SMALL)
    assert list(scores.values()) == sorted(scores.values(), reverse=True)
    assert max(scores.values()) == 0 > min(scores.values())


@pytest.mark.slow
@pytest.mark.parametrize("row", ["classic", "big-two"])
def test_the_benchmarks_gains_add_up_to_the_paired_result_on_the_real_deal(row):
    rounds = [play_round(row, index, bots.lowest, deals=0) for index in range(3)]
    assert [each["places"] for each in rounds] == [each["paired"] for each in rounds] != [0] * 3


@pytest.mark.slow
def test_it_needs_neither_numba_nor_numpy():
    script = """
import sys
sys.modules.update(numba=None, numpy=None)
from president_widget import Game, Rules, Skip, When, bots
rules = Rules(extra=[When("9", then=Skip(3))])
assert Game.from_hands(["4 9", "A K", "2 K", "A Q"], rules, turn=0).step(bots.master).rank == "9"
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.slow
def test_a_seed_gives_the_recorded_games():
    """After a change to Master on purpose: `python -m benchmarks.pyodide --record`."""
    assert golden_games() == GOLDEN.read_text(encoding="utf-8")


# Each is exact, or rounds to the nearest float on every host.
EXACT = {"ceil", "fsum", "inf", "isfinite", "sqrt"}
SEARCH = [
    *ROOT.glob("president_widget/bots/master_bot/*.py"),
    *ROOT.glob("president_widget/game/imagining/*.py"),
    *ROOT.glob("president_widget/experiments/coaching/*.py"),
    ROOT / "president_widget/experiments/work.py",
    ROOT / "tools/engine/exports/infer.py",
    ROOT / "tools/engine/likelihood.py",
]


def test_searches_use_no_operation_whose_last_bits_differ_between_hosts():
    assert len(SEARCH) > 20
    for path in SEARCH:
        for node in ast.walk(ast.parse(path.read_bytes())):
            assert not isinstance(node, ast.Pow), path
            assert getattr(node, "id", None) != "pow", path
            if isinstance(node, ast.Import):
                assert not {"math", "statistics"} & {alias.name for alias in node.names}, path
            if isinstance(node, ast.ImportFrom) and node.module in ("math", "statistics"):
                assert {alias.name for alias in node.names} <= EXACT, path


@pytest.mark.slow
def test_searches_never_sum_floats_since_python_changed_how(monkeypatch):
    def whole_sum(numbers, start=0):
        total = real(numbers, start)
        assert not isinstance(total, float)
        return total

    game, real = Game(Rules(rounds=3), seed=5), sum
    game.play_out(bots.lowest)
    game.next_round()
    with monkeypatch.context() as patch:
        patch.setattr("builtins.sum", whole_sum)
        game.play_out([partial(search, work=SMALL), *[bots.hard] * 3])
        assert review(game, progress=False)


def test_decay_is_near_the_exponential():
    for distance in (0, 0.1, 1, 5):
        assert decay(distance) == pytest.approx(math.exp(-distance), rel=0.005)
    assert decay(1e12) == 0


@pytest.mark.slow
def test_an_experiment_gives_it_the_same_moves_on_both_engines(monkeypatch, played_out):
    monkeypatch.setattr(master_bot, "search", partial(search, work=SMALL))
    run = partial(simulate, Rules(rounds=1), seats=["master", *["hard"] * 3], matches=2, seed=1)
    fast = run(progress=False)
    searched = played_out.copy()
    slow = run(engine="python", progress=False)
    assert (fast.engine, slow.engine) == ("compiled", "python")
    assert fast.to_pandas().equals(slow.to_pandas())
    assert searched and played_out == 2 * searched


def test_a_lesson_can_seat_it_and_its_solver_asks_it_only_so_often(monkeypatch):
    asked = []
    monkeypatch.setattr(master_bot, "search", lambda view: asked.append(view) or bots.lowest(view))
    hands = ["3 4 5 6 7 8 9", "4 5 6 7 J K 2", "3 6 7 8 Q A 2"]
    [step] = Lesson(
        "Title", [{"text": "Go.", "hands": hands, "opponents": "master", "goal": {"place": 1}}]
    ).steps
    asked.clear()
    with pytest.raises(TooLarge):
        StepSolver(step, step.goal).wins(step.start.match.position)
    assert 0 < len(asked) <= 50
