"""`bots.scores` shows the figures by which a bot chooses."""

from math import inf
from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Demote, Game, HouseRule, IllegalMove, PresidentError, Rules, bots
from president_widget.rules.presets import PRESETS

RULES = {
    **{name: Rules.preset(name) for name in PRESETS},
    **{f"mix {case}": random_rules(Random(case)) for case in range(6)},
}


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_the_best_score_is_the_move_that_the_bot_makes(name):
    game, rng = Game(RULES[name].replace(rounds=2), seed=2), Random(2)
    game.play_out(bots.lowest)
    game.next_round()
    while game.turn is not None:
        view = game.view(game.turn)
        if view.phase != "play" or rng.random() < 0.2:
            for bot in (bots.hard, bots.expert):
                scores = bots.scores(view, bot)
                assert scores.best == bot(view) and scores[scores.best] == 0
                if len(scores) < 200:
                    assert sorted(map(repr, scores)) == sorted(map(repr, view.legal_moves))
                    assert list(scores.values()) == sorted(scores.values(), reverse=True)
                    assert max(scores, key=scores.get) == scores.best
        game.step(bots.lowest)


@pytest.mark.parametrize("bot", ["hard", "expert"])
def test_moves_get_scores_of_their_own_and_are_looked_up_by_text(bot):
    scores = bots.scores(Game(seed=3).view(0), bot)
    assert 0 > scores["5 5"] == scores["5H 5D"] > scores["A"] > -inf
    assert "5 5" in scores and "2" not in scores
    with pytest.raises(KeyError, match="'2' is not a legal move here"):
        scores["2"]


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["classic", "tien-len"])
def test_masters_scores_are_those_of_the_search_that_makes_its_move(preset):
    game = Game(preset, seed=3)
    view = game.view(game.turn)
    scores = bots.scores(view, "master")
    assert scores.best == max(scores, key=scores.get) == bots.master(view)
    assert any(-4 < score < 0 for score in scores.values()) and "not weighed" in repr(scores)


class NoLastKing(HouseRule):
    def after(self, view, move):
        if move.rank == "K" and len(move.cards) == len(view.hand):
            yield Demote()


@pytest.mark.parametrize("bot", ["hard", "expert", "master"])
@pytest.mark.parametrize(
    ("hand", "pile", "changes", "ruled_out", "remark"),
    [
        ("4 2 2", "A", {}, "pass", "not weighed: its move wins for sure"),
        ("2", "A", {"forbidden_finish": ["2"]}, "2", "a foul"),
        ("K", "9", {"extra": [NoLastKing()]}, "K", "a foul"),
        ("4 K", None, {"extra": [NoLastKing()]}, "4", "leaves only fouls to go out on"),
    ],
)
def test_a_move_that_is_ruled_out_says_why(bot, hand, pile, changes, ruled_out, remark):
    rules = Rules(players=3, **changes)
    view = Game.from_hands([hand, "3 5 7", "3 6 8"], rules=rules, turn=0, pile=pile).view(0)
    scores = bots.scores(view, bot)
    assert scores[ruled_out] == -inf and scores.best == getattr(bots, bot)(view)
    [line] = [line for line in repr(scores).splitlines() if remark in line]
    assert line.split()[0] == ruled_out and remark in scores._repr_html_()


def test_very_many_choices_are_not_listed():
    rules = Rules(players=2, decks=2, exchange=(4,), rounds=2)
    game = Game(rules, seed=1)
    game.play_out(bots.lowest)
    game.next_round()
    view = game.view(game.turn)
    scores = bots.scores(view)
    assert len(scores) > 1_000 and scores.best == bots.expert(view)
    assert f"the best 20 of {len(scores):,} moves" in repr(scores)


def test_what_has_no_scores_is_refused():
    def hard(view):
        return "pass"

    game = Game(seed=3)
    for bot in ("random", "easy", "lowest", hard):
        with pytest.raises(PresidentError, match="keeps no scores"):
            bots.scores(game.view(0), bot)
    with pytest.raises(PresidentError, match="is not a bot"):
        bots.scores(game.view(0), "exprt")
    with pytest.raises(PresidentError, match=r"takes a View, such as game\.view"):
        bots.scores(game)
    with pytest.raises(IllegalMove, match="not seat 1's turn"):
        bots.scores(game.view(1))
