"""No field of a view or a snapshot differs by whether another seat was asked in secret.

Each game is played twice. The second time, the engine asks nobody but the seat that looks.
"""

from itertools import count
from random import Random

import pytest

from benchmarks.mixes import random_rules
from president_widget import Game, Rules, RulesError, bots
from president_widget.core.state import CALL, INTERRUPT
from president_widget.game import round as rounds
from president_widget.game.position import SECRET_PHASES
from president_widget.rules.presets import PRESETS
from tests.game.test_secrets import known_to
from tests.table.page import Page

MOVES = 20
SECRETS = {"out_of_turn": ["complete"], "call_revolution": True, "jokers": 2, "red_joker": False}


def with_secrets():
    mixes = (random_rules(Random(seed)) for seed in range(6))
    for rules in (*map(Rules.preset, PRESETS), *mixes):
        try:
            yield rules.replace(**SECRETS, players=max(rules.players, 3), hand_size=None)
        except RulesError:
            continue


def declining(view):
    return "pass" if view.phase in SECRET_PHASES else bots.random(view)


def opening(rules, seat):
    """Makes a later round, in which another seat holds both jokers."""
    deals = (Game(rules, seed).deals[0] for seed in count())
    hands = next(d for d in deals if any(h.count("JK") == 2 for h in d[:seat] + d[seat + 1 :]))
    return lambda: Game.from_hands(hands, rules, previous=range(rules.players), seed=1)


def ask_only(seat, monkeypatch):
    listed = rounds.legal_moves

    def legal_moves(tables, state, hand):
        is_spared = state.task in (CALL, INTERRUPT) and state.turn != seat
        return [] if is_spared else listed(tables, state, hand)

    monkeypatch.setattr(rounds, "legal_moves", legal_moves)


def views(game, seat):
    """All that the seat can be shown after each move that it knows of, asked or not."""
    shown = [[]]
    while len(shown) < MOVES and game.turn is not None:
        shown[-1].append((known_to(game, seat), game.to_svg(seat)))
        is_unnoticed = game.phase in SECRET_PHASES and game.turn != seat
        game.step(declining)
        shown += [] if is_unnoticed else [[]]
    return [moment for moment in shown if moment]


def snapshots(game, people, autoplay):
    seats = ["human" if each in people else declining for each in range(game.rules.players)]
    page = Page(game, seats=seats, autoplay=autoplay)
    shown = [page.state]
    while page.state["at"] < MOVES and game.turn is not None:
        if page.state["cover"]:
            page.do("uncover")
        elif not page.state["choice"]:
            page.do("step")
        elif page.state["phase"] in SECRET_PHASES:
            page.do("pass")
        else:
            page.take_turn()
        shown += [page.state, page.do("log")]
    return shown


@pytest.mark.slow
@pytest.mark.parametrize(("case", "rules"), list(enumerate(with_secrets())), ids=lambda _: "")
def test_a_question_to_another_seat_changes_nothing(case, rules, monkeypatch):
    seat = case % rules.players
    new_game = opening(rules, seat)
    assert new_game().phase == "call"
    # On a shared screen, the jokers' holder would see its own question.
    others = [other for other in range(rules.players) if other not in (seat, new_game().turn)]
    tables = [([seat], True), ([seat], False), ([seat, others[0]], case % 2 == 0)]
    asked = views(new_game(), seat), [snapshots(new_game(), *table) for table in tables]
    ask_only(seat, monkeypatch)
    assert new_game().phase != "call"
    for moment, [expected] in zip(asked[0], views(new_game(), seat), strict=True):
        assert moment == [expected] * len(moment)
    assert asked[1] == [snapshots(new_game(), *table) for table in tables]
