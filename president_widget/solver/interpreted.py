"""Walk the solver's tree in Python, through whole positions, so that users' code has its say."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple

from ..compiled.codes import DONE
from ..core.plays.choices import MOST_LISTED
from ..core.state import State
from ..game.keys import key_in_round
from ..game.moves import Move
from ..game.moves.move import play_of
from ..game.position import Position
from ..game.round import advance
from .search import (
    ANY_POINTS,
    FORCED,
    MOVES_OF_POSITION,
    Search,
    carry_on,
    priority,
    push,
    verdict,
)

# With so many positions in it, the table starts afresh.
_MOST_REMEMBERED = 100_000


class Question(NamedTuple):
    """The fields of a `Search` that say what it asks."""

    kind: int = FORCED
    seat: int = 0
    places: int = 0
    least_points: int = ANY_POINTS
    against_lowest: int = 0


class Answer(NamedTuple):
    """The `values` that a search found, or none if it gave up, and the `positions` that it took."""

    values: tuple[int, ...]
    positions: int


class PositionTree:
    """A `Tree` that keeps what it has proved. A subclass may add goals and opponents."""

    def __init__(self) -> None:
        self._search, self._question = Search(), Question()
        self._table: dict[Hashable, tuple[int, ...]] = {}
        # By depth.
        self.line: dict[int, Position] = {}
        self._keys: dict[int, Hashable] = {}
        self._options: dict[int, Sequence[Move]] = {}

    def answer(self, position: Position, question: Question, budget: int) -> Answer:
        search, self._question, self.line[0] = self._search, question, position
        for name, value in question._asdict().items():
            setattr(search, name, value)
        search.depth = search.top = search.positions = 0
        is_settled = carry_on(self, search, budget) == DONE
        return Answer(tuple(search.values[: search.top]) if is_settled else (), search.positions)

    def key(self, position: Position) -> Hashable:
        return key_in_round(position)

    def options(self, search: Search, position: Position) -> Sequence[Move]:
        search.positions += len(position.legal_moves) // MOVES_OF_POSITION
        return likeliest_first(position)

    def after(self, position: Position, move: Move) -> Position:
        return advance(position, move)

    def state(self, search: Search) -> State:
        return self.line[search.depth].state

    def judge(self, search: Search) -> int:
        position = self.line[search.depth]
        return verdict(position.setup.tables, position.state, search)

    def list_options(self, search: Search) -> int:
        options = self._options[search.depth] = self.options(search, self.line[search.depth])
        return len(options)

    def step(self, search: Search, option: int) -> None:
        depth = search.depth
        self.line[depth + 1] = self.after(self.line[depth], self._options[depth][option])

    def recall(self, search: Search) -> bool:
        key = self._keys[search.depth] = self._question, self.key(self.line[search.depth])
        values = self._table.get(key, ())
        for value in values:
            push(search, value)
        return bool(values)

    def remember(self, search: Search) -> None:
        if len(self._table) == _MOST_REMEMBERED:
            self._table.clear()
        values = search.values[search.starts[search.depth] : search.top]
        self._table[self._keys[search.depth]] = tuple(values)


def likeliest_first(position: Position) -> Sequence[Move]:
    """The legal moves, with those first that are most often right."""
    moves, tables, state = position.legal_moves, position.setup.tables, position.state
    if not 1 < len(moves) <= MOST_LISTED:
        return moves
    return sorted(moves, key=lambda move: priority(tables, state, play_of(move)))
