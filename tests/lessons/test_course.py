"""The built-in course and its puzzles."""

import json
from functools import cache
from itertools import combinations

import pytest

from president_widget import Game, Lesson, bots
from president_widget.game.game import match_of
from president_widget.lessons import Session
from president_widget.lessons.lesson import lesson_data, lesson_from_data
from president_widget.lessons.solving.solver import StepSolver

NAMES = Lesson.names()
load = cache(Lesson.load)
PUZZLES = [step for name in NAMES if name.startswith("puzzles") for step in load(name).steps]
COUSINS = ["daifugo", "tien-len", "zheng-shangyou", "big-two", "dalmuti"]


def session_at(name, number):
    session = Session(load(name))
    for _ in range(number - 1):
        session.next()
    return session


def can_place(game, place):
    """A proof that shares nothing with the solver: plain minimax on the public `Game`."""
    if game.places[0] or place in game.places:
        return game.places[0] == place
    choose = any if game.turn == 0 else all
    return choose(can_place(after(game, move), place) for move in game.legal_moves)


def after(game, move):
    branch = game.copy()
    branch.play(move)
    return branch


def test_the_course_starts_with_the_first_trick_and_ends_with_the_puzzles():
    assert NAMES[0] == "first-trick"
    assert NAMES[12:-3] == ["whole-round", *COUSINS]
    assert NAMES[-3:] == ["puzzles-easy", "puzzles-medium", "puzzles-hard"]


@pytest.mark.slow
def test_the_checks_solutions_take_a_learner_through_the_whole_course():
    session = Session(load(NAMES[0]))
    for name in NAMES:
        for solution in load(name).check():
            assert session.lesson.name == name
            for move in solution.moves:
                session.play(move)
            assert session.state()["status"] == ("solved" if solution.task else "open")
            if "next" in session.can:
                session.next()
    assert list(session.progress.solved) == NAMES
    assert all(map(all, session.progress.solved.values()))


@pytest.mark.slow
@pytest.mark.parametrize("name", [name for name in NAMES if name != "whole-round"])
def test_following_the_hints_solves_every_step(name):
    for number, step in enumerate(load(name).steps, 1):
        session = session_at(name, number)
        while session.wants_move:
            if move := session.hint().move:
                session.play(move)
        assert session.state()["solved"][number - 1], step


@pytest.mark.slow
@pytest.mark.parametrize("name", NAMES)
def test_every_wrong_first_move_is_explained_and_fits_a_phone(name):
    for number, step in enumerate(load(name).steps, 1):
        session = session_at(name, number)
        assert len(step.text.split()) <= 55
        assert not (step.success or "").startswith("Solved"), "The page says that itself."
        for move in session.game.legal_moves if step.goal else ():
            session.play(move)
            state = session.state()
            if state["status"] == "failed":
                assert 8 <= len(state["feedback"].split()) <= 60, state["feedback"]
            session.retry()


@pytest.mark.parametrize("name", NAMES)
def test_a_lesson_travels_as_json_and_leans_on_no_bot_that_may_change(name):
    data = json.loads(json.dumps(lesson_data(load(name))))
    assert lesson_from_data(data).steps == load(name).steps
    assert {step["opponents"] for step in data["step"]} <= {"best", "lowest"}


@pytest.mark.parametrize(
    ("name", "number", "heeding", "ignoring"),
    [
        ("leading-well", 1, "4", ["J", "K", "2"]),
        ("leading-well", 2, "5 5", ["5", "J", "A"]),
        ("leading-well", 3, "2", ["6", "6 6"]),
        ("leading-well", 4, "K", ["5"]),
        ("leading-well", 5, "9 9", ["4", "9", "A"]),
        ("following-well", 1, "9", ["pass"]),
        ("following-well", 2, "pass", ["2"]),
        ("following-well", 3, "2", ["8"]),
        ("following-well", 4, "A", ["pass"]),
        ("following-well", 5, "6 8", ["3 3", "3 6", "3 8"]),
    ],
)
def test_each_tip_decides_its_position(name, number, heeding, ignoring):
    game = load(name).steps[number - 1].game
    assert can_place(after(game, heeding), 1)
    assert not any(can_place(after(game, move), 1) for move in ignoring)


@pytest.mark.parametrize(
    ("number", "plan"), [(4, ["K", "Q Q", "5"]), (5, ["9 9", "A A", "4"])], ids=["count", "watch"]
)
def test_a_tip_with_hidden_hands_has_one_plan_for_every_deal(number, plan):
    def works(game, plan):
        if 1 in game.places:
            return game.places[0] == 1
        if game.turn == 0:
            return plan[0] in game.legal_moves and works(after(game, plan[0]), plan[1:])
        return all(works(after(game, move), plan) for move in game.legal_moves)

    def deals(cards, sizes):
        if not sizes:
            yield []
            return
        for hand in combinations(cards, sizes[0]):
            for rest in deals([card for card in cards if card not in hand], sizes[1:]):
                yield [hand, *rest]

    view = load("leading-well").steps[number - 1].game.view(0)
    for others in deals(view.unseen, view.hand_sizes[1:]):
        assert works(Game.from_hands([view.hand, *others], turn=0), plan), others


def test_hands_are_hidden_only_where_the_goal_can_be_met_without_seeing_them():
    hidden = {
        (name, number)
        for name in NAMES
        for number, step in enumerate(lesson_data(load(name))["step"], 1)
        if not step["open_hands"] and set(step.get("goal", ())) & {"place", "win_pile"}
    }
    # Any play meets the goal of a cousin's whole round.
    rounds = {(name, len(load(name).steps)) for name in COUSINS}
    assert all(load(name).steps[-1].task == "Play to the end of your round." for name in COUSINS)
    tips = {("passing", 2), ("leading-well", 4), ("leading-well", 5), ("whole-round", 1)}
    assert hidden == tips | rounds


def test_the_whole_round_yields_to_the_plainest_play():
    session = session_at("whole-round", 1)
    while session.wants_move:
        session.play(bots.lowest(session.game.view(0)))
    assert session.state()["status"] == "solved"


def test_the_puzzles_rise_in_difficulty():
    lucks = [StepSolver(step, step.goal).luck(match_of(step.game).position) for step in PUZZLES]
    assert len(lucks) >= 30
    assert lucks == sorted(lucks, reverse=True)
    assert 0 < lucks[-1] < lucks[0] / 50


@pytest.mark.parametrize("step", PUZZLES, ids=range(1, len(PUZZLES) + 1))
def test_a_puzzle_has_one_first_move_that_wins_against_any_defence(step):
    game = step.game
    place = game.hands.count(()) + 1
    assert step.open_hands
    assert step.opponents is None
    assert sum(can_place(after(game, move), place) for move in game.legal_moves) == 1


@pytest.mark.parametrize("name", COUSINS)
def test_a_cousin_has_three_puzzles_in_which_one_choice_of_cards_wins(name):
    puzzles = [step for step in load(name).steps if "one first move works" in step.text]
    assert len(puzzles) == 3
    for step in puzzles:
        game = step.game
        winning = {move.cards for move in game.legal_moves if can_place(after(game, move), 1)}
        assert len(winning) == 1, step.game.hands
