"""Goals. Each is a set of conditions, so every line of play that meets them is accepted."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol, TypeAlias

from ... import checks, words
from ...engine.game import Game, game_of
from ...engine.match import Match
from ...engine.moves import ranks_of
from ...engine.position import Position
from ...errors import PresidentError
from ...words import name_of
from .. import fields
from ..fields import Ranks
from . import phrases

# True once met, False once missed, and None until then.
Verdict: TypeAlias = bool | None


class Start(NamedTuple):
    """Where a step begins, and the learner's seat."""

    match: Match
    seat: int

    def moves(self, position: Position) -> tuple[Ranks, ...]:
        """The learner's moves from here to a later position."""
        since = position.history[len(self.match.position.history) :]
        return tuple(ranks_of(d.move.cards) for d in since if d.seat == self.seat)


class Condition(Protocol):
    def judge(self, start: Start, position: Position) -> Verdict: ...

    def clause(self, start: Start) -> str:
        """What to do, such as "win this pile"."""

    def data(self) -> dict[str, Any]: ...


@dataclass(frozen=True)
class Play:
    """The learner's first move is one of these. With none named, any but a pass will do."""

    moves: tuple[Ranks, ...]
    is_gift: bool

    def judge(self, start: Start, position: Position) -> Verdict:
        made = start.moves(position)
        if not made:
            return None
        return made[0] in self.moves if self.moves else bool(made[0])

    def clause(self, start: Start) -> str:
        if not self.moves:
            return "give back any cards" if self.is_gift else "make any play"
        return words.listed([phrases.order(move, self.is_gift) for move in self.moves], "or")

    def data(self) -> dict[str, Any]:
        return {"give" if self.is_gift else "play": [*map(fields.written, self.moves)] or "any"}


@dataclass(frozen=True)
class WinPile:
    """The next pile to clear is the learner's."""

    def judge(self, start: Start, position: Position) -> Verdict:
        for event in position.events[len(start.match.position.events) :]:
            if event.kind == "clear":
                return event.seat == start.seat
        # The play that ends the round stays on top, though no pile clears.
        return position.pile_by == start.seat if position.standing else None

    def clause(self, start: Start) -> str:
        return "win this pile"

    def data(self) -> dict[str, Any]:
        return {"win_pile": True}


@dataclass(frozen=True)
class Place:
    """The learner takes this place or a better one."""

    worst: int

    def judge(self, start: Start, position: Position) -> Verdict:
        if place := position.places[start.seat]:
            return place <= self.worst
        return False if all(p in position.places for p in range(1, self.worst + 1)) else None

    def clause(self, start: Start) -> str:
        places, place = start.match.position.places, phrases.PLACES[self.worst - 1]
        if self.worst == len(places):
            return "play to the end of your round"
        if all(better in places for better in range(1, self.worst)):
            return f"go out {place}"
        return f"go out {place} or better"

    def data(self) -> dict[str, Any]:
        return {"place": self.worst}


@dataclass(frozen=True)
class Function:
    """A teacher's function of the game returns true."""

    function: Callable[[Game], object]

    def judge(self, start: Start, position: Position) -> Verdict:
        with fields.blaming(f"The goal {name_of(self.function)}"):
            return True if self.function(game_of(start.match._replace(position=position))) else None

    def clause(self, start: Start) -> str:
        return "meet the goal"

    def data(self) -> dict[str, Any]:
        raise PresidentError(
            f"The goal {name_of(self.function)} is a Python function, "
            f"which cannot leave this notebook. Use {words.listed(list(CONDITIONS), 'or')}."
        )


@dataclass(frozen=True)
class Goal:
    """Conditions that must all be met, with the cards in `keep` still in hand."""

    conditions: tuple[Condition, ...]
    keep: Ranks = ()

    @property
    def is_function(self) -> bool:
        return isinstance(self.conditions[0], Function)

    def verdicts(self, start: Start, position: Position) -> tuple[Verdict, ...]:
        return tuple([condition.judge(start, position) for condition in self.conditions])

    def spent(self, start: Start, position: Position) -> Ranks:
        """The cards that were to be kept, and are gone."""
        held = Counter(ranks_of(position.hands[start.seat]))
        return tuple((Counter(self.keep) - held).elements())

    def clause(self, start: Start, position: Position | None = None) -> str:
        """What to do, without the conditions that are already met at `position`."""
        left = [c for c in self.conditions if not (position and c.judge(start, position))]
        clauses = [condition.clause(start) for condition in left]
        return words.listed([*clauses, *[f"keep {phrases.cards(self.keep)}"] * bool(self.keep)])

    def data(self) -> dict[str, Any]:
        data = {name: value for c in self.conditions for name, value in c.data().items()}
        return data | ({"keep": fields.written(self.keep)} if self.keep else {})


def read_goal(value: object, players: int) -> Goal:
    if callable(value):
        return Goal((Function(value),))
    if isinstance(value, str):
        checks.refuse("It", "a table such as { place = 1 } (the words for it go in task)", value)
    given = fields.table("It", value, [*CONDITIONS, "keep"])
    keep = fields.ranks(given.pop("keep")) if "keep" in given else ()
    if not given:
        raise PresidentError(f"It needs one of {words.listed(list(CONDITIONS), 'or')}.")
    conditions = [read(given[name], players) for name, read in CONDITIONS.items() if name in given]
    return Goal(tuple(conditions), keep)


def _moves(name: str, value: object) -> tuple[Ranks, ...]:
    if isinstance(value, str) and value.strip().lower() == "any":
        return ()
    moves = tuple(map(fields.ranks, fields.items(name, [value] if type(value) is int else value)))
    if not moves:
        checks.refuse(name, 'a move, a list of moves or "any"', value)
    if len(set(moves)) < len(moves):
        checks.refuse(name, 'a list of different moves (a pair is one move: "7 7")', value)
    return moves


def _win_pile(value: object, players: int) -> Condition:
    if value is not True:
        checks.refuse("win_pile", "true", value)
    return WinPile()


CONDITIONS: dict[str, Callable[[object, int], Condition]] = {
    "give": lambda value, _: Play(_moves("give", value), is_gift=True),
    "play": lambda value, _: Play(_moves("play", value), is_gift=False),
    "win_pile": _win_pile,
    "place": lambda value, players: Place(checks.whole("place", value, 1, players)),
}
