"""Experiments under every preset and `When` rule, in every phase, and from a view alone."""

from random import Random
from statistics import mean

import pytest

from president_widget import (
    Discard,
    Game,
    Give,
    PresidentError,
    Reverse,
    Rules,
    When,
    analyse,
    bots,
    compare,
    playouts,
    review,
    simulate,
)
from president_widget.experiments.coaching import analysing, reviews
from president_widget.game.game import game_of, match_of
from president_widget.game.imagining.dealer import Dealer
from president_widget.rules.presets import PRESETS

ENGINES = ("python", "compiled")
EFFECTS = [When("7", then=Give()), When("10", then=Discard()), When("9", then=Reverse())]
RULES = {name: Rules.preset(name) for name in PRESETS} | {
    "effects": Rules(extra=EFFECTS),
    "questions": Rules(tribute="asked", bombs=True, out_of_turn=("bomb", "complete")),
    "two": Rules(players=2),
    "ten": Rules(players=10, titles=[*"ABCDEFGHIJ"], points=range(9, -1, -1)),
}


def in_phase(rules, phase):
    """A game in its second round, with a choice to make."""
    for seed in range(200):
        game = Game(rules.replace(rounds=2), seed)
        while game.phase != "match_over":
            if (game.round, game.phase) == (2, phase) and len(game.legal_moves) > 1:
                return game
            game.next_round() if game.turn is None else game.step(bots.lowest)
    raise AssertionError(f"No game came to the phase {phase}.")


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_both_engines_give_the_points_that_the_game_does(name):
    rules = RULES[name].replace(rounds=2)
    slow, fast = (simulate(rules, "lowest", matches=2, seed=1, engine=e) for e in ENGINES)
    assert slow.to_pandas().equals(fast.to_pandas())
    assert slow.rows().equals(fast.rows())
    standings = [standing for match in range(2) for standing in fast.game(match).standings]
    assert [each.value for each in fast.points] == [
        mean(standing.points[seat] for standing in standings) for seat in range(rules.players)
    ]
    for title, share in fast.titles[0].items():
        assert share.value == mean(standing.titles[0] == title for standing in standings)
    assert fast.rows()["points"].tolist() == [p for each in standings for p in each.points]
    assert fast.plot().axes


def test_games_with_other_seats_and_titles_compare():
    variants = {name: RULES[name].replace(rounds=2) for name in ("big-two", "two", "ten")}
    comparison = compare(variants, "lowest", matches=3, seed=1, engine="python")
    gap = comparison["ten"].points[1].value - comparison["big-two"].points[1].value
    assert comparison.differences["ten"].points[1].value == pytest.approx(gap)
    assert "Seat 9" in repr(comparison.summary("points"))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "phase", "seats", "task"),
    [
        ("classic", "play", "expert", "lead"),
        ("ten", "exchange", "expert", "give back"),
        ("daifugo", "play", "random", "lead"),
        ("big-two-paper", "play", "hard", "lead"),
        ("dalmuti", "call", "lowest", "call a revolution"),
        ("effects", "give", "easy", "give"),
        ("effects", "discard", "hard", "discard"),
        ("questions", "ask", "random", "ask for a card"),
        ("questions", "interrupt", "random", "cut in on"),
    ],
)
def test_both_engines_agree_in_every_phase_and_for_any_seat(name, phase, seats, task):
    game = in_phase(RULES[name].replace(opening="any"), phase)
    view, other = game.view(game.turn), (game.turn + 1) % game.rules.players
    moves = [view.legal_moves[0], view.legal_moves[-1]]
    slow, fast = (playouts(view, seats, 2, moves=moves, seed=4, engine=e) for e in ENGINES)
    result = analyse(game, seats, samples=2, seed=4)
    assert slow == fast == {move: result[str(move)].points.value for move in moves}
    assert f"Seat {game.turn} to {task}" in repr(result)
    slow, fast = (simulate(game, seats, seat=other, matches=3, seed=4, engine=e) for e in ENGINES)
    assert slow.to_pandas().equals(fast.to_pandas())
    # While a secret question is open, the other seats' views show what follows if it is declined.
    seen = game.view(other).events
    assert fast.game(0).view(other).events[: len(view.events)] == seen[: len(view.events)]


def test_a_seat_keeps_its_hand_whoever_is_in_turn():
    game = Game.from_hands(["2 2", "3", "4 5", "6 7"], turn=1)
    result = simulate(game, "lowest", seat=0, matches=20, seed=1, engine="python")
    assert {result.game(match).deals[0][0] for match in range(20)} == {game.hands[0]}
    assert len({result.game(match).deals[0][1] for match in range(20)}) > 1
    assert "as seat 0 sees it" in repr(result)
    with pytest.raises(PresidentError, match="needs a Game"):
        simulate("classic", seat=0)
    game = Game.from_hands(["3", "4 A", "2"], turn=1)
    known = analyse(game, "lowest", seat=0, samples=20, engine="python")
    assert dict(known) == dict(
        analyse(game, "lowest", open_hands=True, samples=20, engine="python")
    )
    assert dict(known) != dict(analyse(game, "lowest", samples=20, engine="python"))


def test_moves_of_one_rank_differ_by_suit_and_reading():
    game = Game.from_hands(["5C 5H 3D", "5D", "6C 7C"], "big-two", turn=0)
    result = analyse(game, samples=2, open_hands=True, engine="python")
    assert result["5C"].move != result["5H"].move
    assert "5H" in repr(result)
    game = Game.from_hands(["5H 6H JK 9C", "4D", "6C 7C"], "daifugo", turn=0)
    result = analyse(game, samples=2, engine="python")
    assert (result["JK=4H 5H 6H"].move.rank, result["5H 6H JK"].move.rank) == ("6", "7")


@pytest.mark.slow
def test_thousands_of_plays_get_a_shortlist_and_the_rest_on_demand(monkeypatch):
    monkeypatch.setattr(analysing, "_DEFAULT_WORK", 1_000)
    hand = "3C 3D 4C 4D 5C 5D 6C 6D 7C 7D 8C 2C 2D JK RJ"
    game = Game.from_hands([hand, 2, 2, 2], "zheng-shangyou", turn=0, seed=1)
    result = analyse(game, "lowest")
    tried = [outcome.move for outcome in result.ranked]
    assert len(tried) < 10 and len(result) == len(game.legal_moves) > 1_000
    assert bots.hard(game.view(0)) in tried
    assert f"picked from {len(result):,}" in repr(result)
    move = next(move for move in game.legal_moves if move not in tried)
    expected = playouts(game.view(0), "lowest", result.samples, moves=[move], seed=0)
    assert {move: result[move].points.value} == expected


def test_a_review_counts_in_the_points_of_the_game():
    game = Game.from_hands(["3D 2S", "4C", "5C"], "big-two", turn=0)
    game.play("3D")
    game.play_out(bots.lowest)
    [mistake] = review(game, seats="lowest", engine="python").mistakes
    assert (str(mistake.better), mistake.cost) == ("2S", 1)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["effects", "questions", "dalmuti", "tien-len"])
def test_a_review_has_a_verdict_for_every_choice_even_of_an_imagined_game(name, monkeypatch):
    monkeypatch.setattr(reviews, "_WORK", 2_000)
    game = in_phase(RULES[name], "play").view(0).imagine(Random(1))
    game.play_out(bots.random)
    seat = game.history[0].seat
    result = review(game, seat, seats="lowest", engine="python")
    moments = map(game.at, range(len(game.history)))
    choices = [at for at, g in enumerate(moments) if g.turn == seat and len(g.legal_moves) > 1]
    assert [(v.at, v.played) for v in result] == [(at, game.history[at].move) for at in choices]
    assert f"Seat {seat} in round 2" in repr(result)


def test_playouts_repeat_with_the_seed_of_the_match_and_refuse_what_is_no_choice():
    game = Game.from_hands(["4 9 K", 3, 2, 2], turn=0, seed=5)
    first, again = (playouts(game.view(0), samples=5, engine="python") for _ in range(2))
    assert first == again and list(first) == list(game.legal_moves)
    for arguments, options, reason in [
        ([game], {}, "Give a View"),
        ([game.view(1)], {}, "not in turn"),
        ([game.view(0)], {"moves": ["5"]}, "not a legal move"),
        ([game.view(0)], {"moves": "4"}, "a list of legal moves"),
    ]:
        with pytest.raises(PresidentError, match=reason):
            playouts(*arguments, **options)


@pytest.mark.slow
@pytest.mark.parametrize("engine", ["python", "compiled"])
def test_games_that_look_the_same_give_identical_figures(engine):
    one = Game.from_hands(["4C 9C KC", "5C 5D 2C", "6C JC", "7C AC"], turn=0, seed=1)
    other = Game.from_hands(["4C 9C KC", "6C 7C AC", "5C 2C", "5D JC"], turn=0, seed=2)

    def figures(game, **options):
        options |= {"seats": "easy", "seed": 3, "engine": engine}
        return dict(analyse(game, samples=30, **options)), repr(
            simulate(game, matches=30, **options)
        )

    assert figures(one) == figures(other)
    assert figures(one, open_hands=True) != figures(other, open_hands=True)


def test_a_review_does_not_depend_on_the_cards_that_were_hidden(monkeypatch):
    monkeypatch.setattr(reviews, "_WORK", 200_000)
    game = Game(seed=8)
    game.play_out(bots.lowest)
    game.next_round()
    while len(game.history) < 105 or len(game.legal_moves) < 2:
        game.step(bots.random)
    match, seat = match_of(game), game.turn
    twin = game_of(
        match._replace(
            seed=99,
            position=Dealer(game.view(seat), before=match.position.setup.before).position(99),
        )
    )
    assert twin.hands != game.hands
    verdicts = review(game, seat=seat, round=2, seats="easy")
    assert verdicts and verdicts == review(twin, seat=seat, round=2, seats="easy")
