"""Keep the mistakes that Review finds as puzzles, and note how their practice goes."""

from __future__ import annotations

from dataclasses import dataclass, field
from functools import partial
from time import time

from ..errors import PresidentError
from ..experiments.coaching.verdicts import Verdict
from ..game import match_file
from ..game.match import Match
from ..lessons.practice import Puzzle
from . import mistakes
from .store import Store

AT_A_SITTING = 10


def keep_mistake(store: Store, match: Match, verdict: Verdict) -> None:
    """Not under a user's rule class, which would have to be supplied for each sitting."""
    if verdict.better is None or match_file.coded_rules(match):
        return
    puzzle = Puzzle.of(match.at(verdict.at), verdict.played, verdict.better, verdict.cost)
    store.write(mistakes.add(puzzle.key, puzzle.to_data(), int(time())))


@dataclass
class Sitting:
    store: Store
    puzzles: list[Puzzle]
    # By key, when each was due.
    due: dict[str, int]
    # By index. Only the first try decides when a puzzle comes back.
    tried: set[int] = field(default_factory=set)
    solved: set[int] = field(default_factory=set)

    @classmethod
    def of_those_due(cls, store: Store) -> Sitting:
        due = {each.key: each.due for each in store.read(mistakes.unlearned) if each.due <= time()}
        puzzles: list[Puzzle] = []
        for key in list(due)[:AT_A_SITTING]:
            try:
                puzzles.append(Puzzle.from_data(store.read(partial(mistakes.puzzle, key=key))))
            except PresidentError:
                store.write(mistakes.drop(key))
        if not puzzles:
            raise PresidentError("No mistake is waiting to be practised.")
        return cls(store, puzzles, due)

    def note_try(self, index: int, is_solved: bool) -> None:
        if index not in self.tried:
            key, now = self.puzzles[index].key, int(time())
            self.store.write(mistakes.note_try(key, self.due[key], is_solved, now))
        self.tried.add(index)
        if is_solved:
            self.solved.add(index)
