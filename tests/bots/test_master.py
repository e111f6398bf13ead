"""Master, mostly on a small budget. Its strength is measured by benchmarks/master.py."""

import subprocess
import sys
from dataclasses import replace
from functools import partial
from itertools import islice
from random import Random

import pytest
from president_widget.bots.compiled import pieces
from president_widget.bots.master_bot.effort import COMPILED, INTERPRETED

from benchmarks.mixes import random_rules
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
    simulate,
)
from president_widget.bots.master_bot import bot as master_bot
from president_widget.bots.master_bot.bot import search
from president_widget.games.presets import PRESETS
from president_widget.table import warming
from tests.table.page import Page

SMALL = {
    "compiled": COMPILED._replace(work=30_000),
    "interpreted": INTERPRETED._replace(work=40_000),
}
on_both_engines = pytest.mark.parametrize("effort", SMALL.values(), ids=SMALL)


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
        trials.play = lambda *arguments: [found.append(t) or t for t in play(*arguments)]
        try:
            return race(doubts, trials, *rest)
        except PresidentError as error:
            pytest.fail(str(error))

    monkeypatch.setattr(master_bot, "race", watched)
    return found


@pytest.mark.parametrize("rules", [*PRESETS, *range(6)])
def test_it_searches_in_every_preset_and_under_random_rules(rules, played_out):
    rules = Rules.preset(rules) if rules in PRESETS else random_rules(Random(rules))
    game = Game(rules.replace(rounds=2), seed=3)
    game.play_out(bots.lowest)
    game.next_round()
    for view in islice(choices(game), 0, 60, 7):
        assert search(view, SMALL["compiled"]) in tuple(view.legal_moves)
    assert played_out


@pytest.mark.parametrize("preset", ["classic", "daifugo", "big-two"])
@on_both_engines
def test_hidden_cards_change_nothing_and_a_seed_repeats(preset, effort, played_out):
    game = Game(preset, seed=5)
    game.play_out(bots.lowest)
    game.next_round()
    view = next(view for view in choices(game) if len(game.history) > 20)
    twin = view.imagine(Random(1))
    assert twin.hands != game.hands
    searches = []
    for each in (game.view(view.seat), replace(twin.view(view.seat), _chance=view._chance)):
        searches.append((search(each, effort), played_out.copy()))
        played_out.clear()
    assert searches[0] == searches[1] and searches[0][1]


class NinesClear(HouseRule):
    def after(self, view, move):
        if move.rank == "9":
            yield Clear()


def nine_or_four(rule):
    return Game.from_hands(["4 9", "A K", "2 K", "A Q"], Rules(extra=[rule]), turn=0).view(0)


@on_both_engines
def test_it_plans_for_a_when(effort):
    view = nine_or_four(When("9", then=Skip(3)))
    assert (ranks(bots.expert(view)), ranks(search(view, effort))) == ("4", "9")


def test_it_plans_for_a_class():
    view = nine_or_four(NinesClear())
    assert (ranks(bots.expert(view)), ranks(bots.master(view))) == ("4", "9")


def test_a_class_that_fails_on_an_imagined_deal_does_not_stop_the_real_one():
    class Fragile(HouseRule):
        def after(self, view, move):
            return [] if view.seat == 0 else [1 / 0]

    view = nine_or_four(Fragile())
    assert bots.master(view) == bots.expert(view)


@on_both_engines
def test_it_plays_for_the_points_in_force(effort):
    def choice(*points):
        game = Game.from_hands(["A", "5", "6", "7"], Rules(points=points), turn=0, pile="4")
        return ranks(search(game.view(0), effort))

    assert (choice(2, 1, 0, -1, -2), choice(-2, -1, 0, 1, 2)) == ("A", "pass")


@on_both_engines
def test_it_sends_down_the_seat_that_leads_the_match(effort):
    rules = Rules(rounds=2, extra=[When("4", then=Demote(1)), When("5", then=Demote(2))])
    view = Game.from_hands(["4 5", "3 3", "3 3", "K 6"], rules, turn=0).view(0)
    view = replace(view, round=2, events=(view.events[0]._replace(round=2),))
    for scores, best in [((1, 3, -2, -2), "4"), ((1, -2, 3, -2), "5")]:
        assert ranks(search(replace(view, scores=scores), effort)) == best


def test_it_takes_a_sure_win():
    hands = ["4 5 6 2 2 2 2", "3 5 7 8 J", "3 7 8 10 Q", "8 8 J J J"]
    assert ranks(bots.master(Game.from_hands(hands, turn=0, pile="A").view(0))) == "2"


def test_it_needs_only_the_standard_library():
    script = """
import sys
sys.modules.update(numba=None, numpy=None)
from president_widget import Game, Rules, Skip, When, bots
rules = Rules(extra=[When("9", then=Skip(3))])
assert Game.from_hands(["4 9", "A K", "2 K", "A Q"], rules, turn=0).step(bots.master).rank == "9"
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize("is_compiled", [False, True])
def test_a_table_seats_it_and_never_waits_for_the_compiler(monkeypatch, is_compiled):
    efforts, warmed = set(), []
    monkeypatch.setattr(pieces, "are_at_hand", lambda names: is_compiled)
    monkeypatch.setattr(warming, "warm", partial(warmed.append, True))
    monkeypatch.setattr(master_bot, "search", lambda v, e: efforts.add(e) or bots.lowest(v))
    page = Page()
    page.deal(difficulty="master")
    page.finish_round()
    assert [seat["player"] for seat in page.state["seats"][1:]] == ["Master"] * 3
    assert (COMPILED in efforts) == is_compiled and warmed


def test_an_experiment_seats_it_on_the_python_engine(monkeypatch):
    monkeypatch.setattr(master_bot, "COMPILED", COMPILED._replace(work=1))
    run = partial(simulate, Rules(rounds=1), seats=["master", *["hard"] * 3], matches=2, seed=1)
    assert run(progress=False).engine == "python"
    with pytest.raises(PresidentError, match="Master takes a seat only with"):
        run(engine="compiled")


def test_a_lesson_cannot_rely_on_it():
    with pytest.raises(PresidentError, match="a lesson cannot rely on its moves"):
        Lesson("Title", [{"text": "Go.", "hands": ["3", "4"], "opponents": "master"}])
