"""Put a step's goal and opponents to the solver: can the learner still meet it, and how?

The compiled engine takes over wherever all that is left of the goal is a place or points. The rest,
such as a first move, scripted replies or a teacher's function, is walked in Python.
"""

import sys
from collections.abc import Hashable, Iterator, Sequence

from ... import bots
from ...game.keys import key_in_round
from ...game.moves import PASS, Move
from ...game.moves.refusals import resolve
from ...game.position import SECRET_PHASES, Position
from ...game.round import advance
from ...game.view import view_of
from ...solver.engines import can_compile, with_solver
from ...solver.forcing import place_or_better, points_or_more
from ...solver.interpreted import PositionTree, Question
from ...solver.search import FORCED, LUCK, MET, MISSED, UNDECIDED, Search
from ...words import name_of
from .. import fields
from ..steps.goals import Goal, Place, Points, Verdict
from ..steps.patterns import MovePattern
from ..steps.step import Step

# How many moves one answer may try: about a second or two.
MAX_TRIES = 40_000
# Master's search for one move takes as long as so many.
_TRIES_OF_MASTER = 1_000
# The compiled engine has so many positions for one try, and a call of it costs so many tries.
_POSITIONS_OF_TRY, _TRIES_OF_CALL = 50, 2


class TooLarge(Exception):
    """The search ran out of tries."""


class StepSolver:
    """Answers for one step, with every hand in sight, until its `tries` run out."""

    def __init__(self, step: Step, goal: Goal, may_compile: bool = True) -> None:
        self.step, self.goal, self.start, self.seat = step, goal, step.start, step.start.seat
        self.tries = MAX_TRIES
        # Whether every line meets the goal, so that nothing needs a search.
        self.is_sure = goal.is_sure(step.start) and not step.within
        self._begun = len(step.start.match.position.history)
        self._may_compile = may_compile
        self._trees = {kind: _StepTree(self) for kind in (FORCED, LUCK)}

    def renew(self) -> None:
        """Allow a new answer its full number of tries."""
        self.tries = MAX_TRIES

    def verdict(self, position: Position) -> Verdict:
        """Whether the goal is met or missed as the cards lie, without looking ahead."""
        verdicts = self.goal.verdicts(self.start, position)
        if False in verdicts or (self.goal.keep and self.goal.spent(self.start, position)):
            return False
        if all(verdicts):
            return True
        if position.turn is None or (position.turn == self.seat and self.out_of_moves(position)):
            return False
        return None

    def out_of_moves(self, position: Position) -> bool:
        within = self.step.within
        return within is not None and len(self.start.moves(position)) >= within

    def wins(self, position: Position) -> bool:
        """Whether the learner can meet the goal, whatever the opponents may do."""
        return self._value(position, FORCED) == MET

    def is_lost(self, position: Position) -> bool:
        """Whether the goal is proved to be out of reach."""
        try:
            return not self.is_sure and not self.wins(position)
        except TooLarge:
            return False

    def winning_moves(self, position: Position) -> Iterator[Move]:
        return (move for move in self.options(position) if self.wins(self.after(position, move)))

    def luck(self, position: Position) -> float:
        """The chance that random moves meet the goal, against the defence that makes it least."""
        # Rounded, so that equal chances tie however they were summed.
        return round(self._value(position, LUCK) / MET, 11)

    def reply(self, position: Position) -> Move:
        """An opponent's move: one that stops the goal, or else the one that makes it hardest."""
        options = self.options(position)
        if len(options) == 1:
            return options[0]
        try:
            for move in options:
                if not self.wins(self.after(position, move)):
                    return move
            return min(options, key=lambda move: self.luck(self.after(position, move)))
        except TooLarge:
            return options[0]

    def options(self, position: Position) -> Sequence[Move]:
        """The moves that the seat in turn might make, the plainest first."""
        seat, bot = position.queue[0], self.step.opponents
        if seat != self.seat:
            if scripted := self.scripted(position):
                return [scripted]
            if bot:
                if name_of(bot) == "master" and len(position.legal_moves) > 1:
                    self.tries -= _TRIES_OF_MASTER
                with fields.blaming(f"The bot {name_of(bot)}"):
                    return [resolve(position, bot(view_of(position, seat)))]
        moves = position.legal_moves
        if position.pile or position.phase != "play":
            return moves
        # Leads with the weakest card come first, and a whole group or run before its parts.
        places: dict[object, int] = {}
        for move in moves:
            places.setdefault(move.rank, len(places))

        def weakest(move: Move) -> int:
            return min(places.get(card.rank, len(places)) for card in move.cards)

        return sorted(moves, key=lambda move: (weakest(move), -len(move.cards)))

    def next_reply(self, position: Position) -> MovePattern | None:
        replies = self.step.replies
        return next(iter(replies[self._replied(position) :]), None) if replies else None

    def scripted(self, position: Position) -> Move | None:
        """The next of the step's replies, if it is legal. Else a secret question is declined."""
        reply = self.next_reply(position)
        if reply is None:
            return None
        if str(reply) in position.legal_moves:
            return position.legal_moves.find(str(reply))
        return PASS if position.phase in SECRET_PHASES else None

    def _replied(self, position: Position) -> int:
        """How many replies are used up. A declined secret question has no event, and uses none."""
        events = position.events[len(self.start.match.position.events) :]
        passes = sum(event.kind == "pass" and event.seat != self.seat for event in events)
        others = position.history[self._begun :]
        return passes + sum(d.seat != self.seat and not d.move.is_pass for d in others)

    def after(self, position: Position, move: Move) -> Position:
        self.tries -= 1
        if self.tries < 0:
            raise TooLarge
        return advance(position, move)

    def key(self, position: Position) -> Hashable:
        """Equal only for positions from which the step goes on alike."""
        step = self.step
        # Code that we did not write may read the whole history, and so may most bots.
        if self.goal.is_function or step.opponents not in (None, bots.lowest):
            return position.hands, position.history[self._begun :]
        return (
            key_in_round(position),
            self.goal.verdicts(self.start, position),
            step.within and len(self.start.moves(position)),
            min(self._replied(position), len(step.replies)) if step.replies else 0,
        )

    def compiled_value(self, position: Position, kind: int) -> int:
        """The compiled engine's answer, or `UNDECIDED` if it cannot take the step on from here."""
        question = self._rest_of_goal(position) if self._may_compile else None
        if question is None or not can_compile(position):
            return UNDECIDED
        asked = question._replace(kind=kind, against_lowest=int(self.step.opponents is bots.lowest))
        budget = max(self.tries, 0) * _POSITIONS_OF_TRY
        values, positions = with_solver(
            position, budget, True, lambda solver: (solver.ask(position, asked), solver.positions)
        )
        self.tries -= _TRIES_OF_CALL + positions // _POSITIONS_OF_TRY
        if not values:
            raise TooLarge
        return values[0]

    def _rest_of_goal(self, position: Position) -> Question | None:
        step, goal = self.step, self.goal
        is_free = step.opponents in (None, bots.lowest) and not self.next_reply(position)
        if not is_free or goal.keep or step.within or goal.is_function:
            return None
        match [c for c in goal.conditions if not c.judge(self.start, position)]:
            case [Place(worst)]:
                return place_or_better(self.seat, worst)
            case [Points(least)]:
                return points_or_more(position, self.seat, least)
        return None

    def _value(self, position: Position, kind: int) -> int:
        # `after` counts the tries, so only the depth of a line can stop the search itself.
        values, _ = self._trees[kind].answer(position, Question(kind, self.seat), sys.maxsize)
        if not values:
            raise TooLarge
        return values[0]


class _StepTree(PositionTree):
    """The lines of play that a step allows, judged by its goal."""

    def __init__(self, solver: StepSolver) -> None:
        super().__init__()
        self._solver = solver

    def key(self, position: Position) -> Hashable:
        return self._solver.key(position)

    def options(self, search: Search, position: Position) -> Sequence[Move]:
        return self._solver.options(position)

    def after(self, position: Position, move: Move) -> Position:
        return self._solver.after(position, move)

    def judge(self, search: Search) -> int:
        position = self.line[search.depth]
        verdict = self._solver.verdict(position)
        if verdict is not None:
            return MET if verdict else MISSED
        value = self._solver.compiled_value(position, search.kind)
        # A loss is found much sooner than the chance of every line below it.
        is_lost = value == UNDECIDED and search.kind == LUCK and not self._solver.wins(position)
        return MISSED if is_lost else value
