"""Nothing that a game with unknown hands says depends on the cards that were made up for them."""

import pickle

import pytest

from president_widget import (
    Game,
    Give,
    IllegalMove,
    NotationError,
    PresidentError,
    Rules,
    When,
    bots,
    odds,
)

HANDS = ["3 4 9 9 K", 5, 5, 5]
ROUNDS = [
    (HANDS, Rules(), [("Q A", 3), ("3 4", None), ("?", None), ("9", None), ("J", None)]),
    (HANDS, Rules(exchange=(0, 1), tribute="asked"), [("?", None), ("?", None), ("9", None)]),
    (
        HANDS,
        Rules(exchange=(0, 0), extra=[When("7", then=Give())]),
        [("3", None), ("7", None), ("?", None), ("8", None)],
    ),
    # So many gifts are not listed.
    (["3 4 5 6 7", 22, 22], Rules(exchange=(4,)), []),
]


def displays(game):
    views = [game.view(seat) for seat in range(game.rules.players)]
    parts = [game, game.hands, game.deals, game.history, game.events, game.legal_moves]
    parts += [(view, view.legal_moves, view.events, view.unseen) for view in views]
    told = [str(event) for each in (game, *views) for event in each.events]
    told += [str(decision.move) for decision in game.history]
    return repr(parts), told, game.to_svg(played=True)


@pytest.mark.parametrize(("hands", "rules", "reports"), ROUNDS)
def test_games_that_differ_only_in_made_up_cards_display_alike(hands, rules, reports):
    previous = [0, 1, 2, 3] if len(hands) == 4 else [1, 0, 2]
    games = [Game.from_hands(hands, rules, previous=previous, seed=seed) for seed in (1, 2, 3)]
    for report in [None, *reports]:
        for game in games if report else ():
            game.report(*report)
        assert games[0].hands != games[1].hands
        assert displays(games[0]) == displays(games[1]) == displays(games[2])


def test_a_face_down_move_can_still_be_played_reported_and_pickled():
    game = Game.from_hands(HANDS, previous=[0, 1, 2, 3], seed=1)
    for report in ROUNDS[0][2]:
        game.report(*report)
    assert repr(game.history[1].move) == "<Move ?>"
    played, reported = game.at(0), game.at(0)
    for _, _, move in pickle.loads(pickle.dumps(game.history)):
        assert move in played.legal_moves
        played.play(move)
        reported.report(move)
    assert played.hands == game.hands
    assert displays(reported) == displays(game)


def test_a_refusal_gives_no_made_up_card_as_its_reason():
    game = Game.from_hands(["3 4 9 9 K", 1, 5], turn=1, pile="7", seed=1)
    lacking = next(rank for rank in "QA" if rank != game.hands[1][0].rank)
    assert "Use game.report" in game.why_not(lacking)
    assert game.why_not("5") == "A 5 does not beat a 7."
    with pytest.raises(IllegalMove, match=r"Seat 1's hand is unknown.*game\.report"):
        game.play(lacking)
    with pytest.raises(PresidentError, match="Seat 1's hand has unknown cards"):
        bots.scores(game.view(1))


def test_to_give_back_for_a_made_up_tribute_warns_and_can_be_undone():
    game = Game.from_hands(HANDS, previous=[0, 1, 2, 3], seed=1)
    with pytest.warns(UserWarning, match=r"were made up.*report\(cards, seat=3\)"):
        game.play("3 4")
    game.undo()
    game.report("Q A", seat=3)
    game.play("3 4")
    assert [card.rank for card in game.hands[0]] == ["9", "9", "Q", "K", "A"]


def test_a_suit_that_the_game_picked_is_no_fact():
    def chances(hand, played):
        return odds(Game.from_hands([hand, 3, 3], turn=0, played=played).view(0))

    with pytest.raises(NotationError, match="not known which 2s are unseen"):
        chances("A 9", "2 2").holds(1, "2C")
    assert chances("A 9", "2 2").holds(1, "QS").value == 3 / 48
    assert f"{chances('AC 9C', '2H 2S').holds(1, '2C'):.2%}" == "6.25% (exact)"
    with pytest.raises(IllegalMove, match="picked the suits that were left out"):
        Game.from_hands(HANDS, "big-two", turn=1).report("KC")


def test_question_marks_are_no_hand():
    with pytest.raises(NotationError, match="as its number of cards"):
        Game.from_hands(["3 4", "? ?"], turn=0)
