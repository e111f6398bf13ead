"""A learner's moves: verdicts, explanations, hints, and changes made from a cell."""

import pytest

from president_widget import Game, IllegalMove, Lesson, NotationError, PresidentError, Rules, bots
from president_widget.game.game import match_of
from president_widget.lessons import Session

ENDING = {"hands": ["6C 6H 2S", "9D 9S", "4H JC KD"], "goal": {"place": 1}, "open_hands": True}


def session_of(**step):
    return Session(Lesson("Test", [{"text": "Text", **ENDING, **step}]))


def result(*moves, **step):
    session = session_of(**step)
    for move in moves:
        session.play(move)
    return session.state()["status"], session.state()["feedback"]


def outcomes(session):
    return [(attempt.move, attempt.outcome) for attempt in session.progress.attempts]


def test_the_state_is_what_the_page_needs():
    assert session_of(point=["Seat 1", "2♠", "pile"]).state() == {
        "title": "Test",
        "step": 0,
        "solved": [False],
        "text": "Text",
        "goal": "Go out first.",
        "point": ["seat 1", "2S", "pile"],
        "status": "open",
        "feedback": None,
        "then": None,
    }


@pytest.mark.parametrize("line", [["2", "6 6"], ["6", "2", "6"]])
def test_every_line_that_meets_the_goal_is_accepted(line):
    assert result(*line) == ("solved", "Well done!")


def test_a_lost_goal_is_announced_at_once_with_the_line_that_loses_it():
    session = session_of(hands=["4 9 A", "4 8 8", "6 K"], pile="7")
    session.play("A")
    assert session.game.places == (None, None, None)
    assert session.state()["feedback"] == (
        "After playing an ace, you cannot go out first. Here is your best try. "
        "You win the pile and play a 4. Otter plays an 8. "
        "Heron plays a king, wins the pile, plays a 6 and goes out first."
    )
    with pytest.raises(IllegalMove, match="This try is over"):
        session.play("4")


@pytest.mark.parametrize(
    ("move", "step", "feedback"),
    [
        ("6", {"goal": {"play": "2"}}, "Playing a 6 is legal, but it is not what"),
        ("2", {"goal": {"win_pile": True, "keep": "2"}}, "Playing a 2 spends a 2 that you must"),
        ("6", {"within": 2}, "After playing a 6, you cannot go out first in two moves."),
        ("6 6", {"mistakes": {"6H, 6c": "Mine.", "other": "Other."}}, "Mine."),
        ("6 6", {"mistakes": {"other": "Other."}}, "Other."),
    ],
)
def test_a_wrong_move_gets_its_own_explanation(move, step, feedback):
    if "keep" in step.get("goal", ()):
        step = {**step, "hands": ["6 A 2", "9 9", "4 J K"]}
    status, said = result(move, **step)
    assert status == "failed"
    assert said.startswith(feedback)


def test_a_teacher_can_explain_a_later_move():
    assert result("2", "6", mistakes={"2 then 6": "Later.", "6": "No."}) == ("failed", "Later.")


def test_an_illegal_move_is_recorded_and_changes_nothing_else():
    session = session_of(mistakes={"pass": "Leaders lead."})
    with pytest.raises(IllegalMove, match="Leaders lead"):
        session.play("pass")
    with pytest.raises(IllegalMove, match="one rank"):
        session.play("2 6")
    with pytest.raises(NotationError):
        session.play("banana")
    assert outcomes(session) == [("pass", "illegal"), ("6 2", "illegal")]
    assert session.wants_move
    assert not session.game.history


def test_the_best_defence_finds_what_the_lowest_bot_misses():
    hands = ["3 9", "5 A", "4 4 4"]
    Lesson("Test", [{"text": "Text", **ENDING, "hands": hands, "opponents": "lowest"}]).check()
    with pytest.raises(PresidentError, match="against the best defence"):
        Lesson("Test", [{"text": "Text", **ENDING, "hands": hands}]).check()


def test_replies_follow_the_script_while_it_is_legal():
    session = session_of(replies=["pass", "K"], opponents="lowest")
    session.play("6")
    assert [str(decision.move) for decision in session.game.history] == ["6C", "pass", "KD"]
    session = session_of(replies=["A"], opponents="lowest")
    session.play("6")
    assert session.game.history[1].move.rank == "9"


def test_opponents_move_up_to_the_learners_seat():
    session = session_of(seat=2, turn=0, opponents="lowest", hands=["6 8", "9 9", "K"])
    assert session.names == ("Otter", "Heron", "You")
    assert (session.game.turn, len(session.game.history), session.can) == (2, 2, ["hint"])


def test_a_function_is_a_goal():
    def two_left(game):
        """Keep just your 6s."""
        return [card.rank for card in game.hands[0]] == ["6", "6"]

    assert session_of(goal=two_left).state()["goal"] == "Keep just your 6s."
    assert result("2", goal=two_left)[0] == "solved"
    assert result("6", goal=two_left)[0] == "failed"


def test_a_goal_that_raises_is_named_and_changes_nothing():
    def fragile(game):
        return game.history and 1 / 0

    session = session_of(goal=fragile, task="Try.")
    with pytest.raises(PresidentError, match="The goal fragile raised ZeroDivisionError"):
        session.play("2")
    assert not session.game.history
    assert not session.progress.attempts


def test_a_position_too_large_to_search_still_plays_to_a_verdict(monkeypatch):
    monkeypatch.setattr("president_widget.lessons.solving.solver.MAX_TRIES", 50)
    session = session_of(hands=None, seed=3)
    assert "No sure way" in session.hint().reason
    while session.wants_move:
        session.play(session.game.legal_moves[-1])
    assert session.state()["status"] == "failed"


def test_the_first_hint_is_the_teachers_and_the_second_a_move():
    session = session_of(hint="Think.", hands=["5 A", "9", "J"])
    assert session.hint() == (None, "Think.")
    move, reason = session.hint()
    assert (move.rank, reason) == ("A", "It is the only move with which you can go out first.")
    session.play(move)
    session.play("5")
    assert [attempt.hints for attempt in session.progress.attempts] == [2, 0]


def test_a_hint_does_not_depend_on_where_the_hidden_cards_are():
    deals = [["5C 5D KC", "9C 9D", "4C AC"], ["5C 5D KC", "4C 9C", "9D AC"]]
    deals.append(["5C 5D KC", "9C AC", "4C 9D"])
    hidden = {session_of(hands=hands, open_hands=False).hint() for hands in deals}
    assert len(hidden) == 1
    assert len({session_of(hands=hands).hint() for hands in deals}) > 1


def test_subscribers_hear_once_and_see_the_verdict():
    session, heard = session_of(), []

    def listener(game):
        session.catch_up()
        heard.append(session.state()["status"])

    session.game.subscribe(listener)
    session.play("6 6")
    assert heard == ["failed"]
    assert outcomes(session) == [("6C 6H", "wrong")]


def test_moves_from_a_cell_are_answered_and_judged():
    session = session_of()
    session.game.subscribe(lambda game: session.catch_up())
    session.game.play("2")
    assert session.game.turn == 0
    session.game.play("6 6")
    assert outcomes(session) == [("2S", "good"), ("6C 6H", "solved")]


def test_an_undo_reopens_the_try_and_nobody_replies():
    session = session_of()
    session.play("6 6")
    for status in ("failed", "open"):
        session.game.undo()
        before = match_of(session.game)
        session.catch_up()
        assert match_of(session.game) is before
        assert session.state()["status"] == status
    session.play("2")
    assert outcomes(session) == [("6C 6H", "wrong"), ("2S", "good")]


def test_a_cell_may_play_on_into_another_round_or_back_before_the_step():
    session = session_of(moves=["2", "pass", "pass"])
    session.game.play_out(bots.lowest)
    session.game.next_round()
    session.catch_up()
    assert (session.state()["status"], session.game.round) == ("solved", 2)
    session.retry()
    session.game.undo()
    session.catch_up()
    assert session.state()["feedback"] == "This is no longer the position of the step."
    session.retry()
    assert session.wants_move


def test_back_next_and_retry():
    session = Session(Lesson.load("first-trick"))
    assert (session.can, session.wants_move) == (["next"], False)
    for refused in (session.back, session.retry, session.hint, lambda: session.play("3")):
        with pytest.raises(IllegalMove):
            refused()
    session.next()
    session.play("4")
    session.retry()
    assert session.state()["status"] == "open"
    assert session.state()["solved"] == [True, True, False, False, False]
    assert Session(session.lesson, session.progress).state()["step"] == 2
    session.back()
    for _ in range(4):
        session.next()
    assert session.state()["then"] == "Pairs and triples"
    session.next()
    assert (session.lesson.name, session.state()["step"]) == ("sets", 0)


def test_a_hint_finds_a_named_gift_among_hundreds():
    game = Game(Rules(exchange=(4, 0)), seed=1)
    step = {"hands": game.hands, "rules": game.rules, "previous": [0, 1, 2, 3], "open_hands": False}
    best = session_of(**step).game.legal_moves[-1]
    assert session_of(**step, goal={"give": str(best)}).hint().move == best
