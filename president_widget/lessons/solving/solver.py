"""Whether a step's goal can still be met, found by searching the real engine."""

from collections.abc import Hashable, Iterator, Sequence

from ... import bots
from ...experiments.transpositions import prospects
from ...game.moves import PASS, Move
from ...game.moves.refusals import resolve
from ...game.position import SECRET_PHASES, Position
from ...game.round import advance
from ...game.view import view_of
from ...rules.when import When
from ...words import name_of
from .. import fields
from ..steps.goals import Goal, Verdict
from ..steps.patterns import MovePattern
from ..steps.step import Step

# How many moves one answer may try: about a second or two.
MAX_TRIES = 40_000
# Master's search for one move takes as long as so many.
_TRIES_OF_MASTER = 1_000
# Longer than any round of one deck, and well inside Python's limit on recursion.
_MAX_DEPTH = 420


class TooLarge(Exception):
    """The search ran out of tries."""


class StepSolver:
    """Searches one step, with every hand in sight. It remembers what it has proved."""

    def __init__(self, step: Step, goal: Goal) -> None:
        self.step, self.goal, self.start, self.seat = step, goal, step.start, step.start.seat
        self.tries = MAX_TRIES
        # Whether every line meets the goal, so that nothing needs a search.
        self.is_sure = goal.is_sure(step.start) and not step.within
        self._begun = len(step.start.match.position.history)
        self._wins: dict[Hashable, bool] = {}
        self._luck: dict[Hashable, float] = {}
        # Code that we did not write may read the whole history, so no two lines count as one.
        self._reads_history = (
            goal.is_function
            or not all(isinstance(rule, When) for rule in step.start.match.rules.extra)
            or step.opponents not in (None, bots.lowest)
        )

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
        verdict = self.verdict(position)
        if verdict is not None:
            return verdict
        key = self._key(position)
        if key not in self._wins:
            # The learner needs one move that wins, and the opponents one that does not.
            wanted = position.turn == self.seat
            result = not wanted
            for move in self.options(position):
                if self.wins(self.after(position, move)) == wanted:
                    result = wanted
                    break
            self._wins[key] = result
        return self._wins[key]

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
        if not self.wins(position):
            return 0.0
        if self.verdict(position):
            return 1.0
        key = self._key(position)
        if key not in self._luck:
            chances = []
            for move in self.options(position):
                chances.append(self.luck(self.after(position, move)))
            is_learner = position.turn == self.seat
            self._luck[key] = sum(chances) / len(chances) if is_learner else min(chances)
        return self._luck[key]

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
        if self.tries < 0 or len(position.history) - self._begun > _MAX_DEPTH:
            raise TooLarge
        return advance(position, move)

    def _key(self, position: Position) -> Hashable:
        if self._reads_history:
            return position.hands, tuple([d.move for d in position.history[self._begun :]])
        step = self.step
        return (
            prospects(position.state),
            self.goal.verdicts(self.start, position),
            step.within and len(self.start.moves(position)),
            min(self._replied(position), len(step.replies)) if step.replies else 0,
        )
