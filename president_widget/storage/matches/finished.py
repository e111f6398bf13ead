"""`table.history`: the finished matches as games and as a frame, and the ratings."""

from __future__ import annotations

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import TYPE_CHECKING, overload

from ...game.game import Game, game_of
from ...render.reports import table_html
from .. import history, ratings, stats
from ..store import Store
from .opening import finished_match
from .own_code import OwnCode

if TYPE_CHECKING:
    from pandas import DataFrame

_COLUMNS = (
    "game",
    "players",
    "seat",
    "opponents",
    "rounds",
    "result",
    "place",
    "points",
    "unaided",
)
_SHOWN = 10


class History(Sequence[Game]):
    """The finished matches that are kept, oldest first. `history[-1]` is the latest, as a `Game`.

    It lists those that had ended when `table.history` was read.
    """

    def __init__(self, store: Store, code: OwnCode) -> None:
        self._store, self._code = store, code
        self._summaries = store.read(history.summaries)

    @property
    def ratings(self) -> dict[str, int]:
        """Your rating in each game that you have played unaided, by the name of its preset."""
        return {each.game: round(each.value) for each in self._store.read(ratings.ratings)}

    def to_pandas(self) -> DataFrame:
        """A row per match, under its index here.

        The columns are ended (UTC), game, players, seat, opponents, rounds, result, place, points
        and unaided. On a shared screen, the seat is that of the person who did best.
        """
        from ...experiments.extras import data_frame

        rows = [[_ended(each), *(getattr(each, c) for c in _COLUMNS)] for each in self._summaries]
        return data_frame(rows, columns=["ended", *_COLUMNS])

    def clear(self) -> None:
        """Erase the finished matches, the ratings and the mistakes to practise."""
        self._store.write(stats.erase_the_rest())
        self._summaries = []

    def __len__(self) -> int:
        return len(self._summaries)

    @overload
    def __getitem__(self, index: int) -> Game: ...
    @overload
    def __getitem__(self, index: slice) -> list[Game]: ...
    def __getitem__(self, index: int | slice) -> Game | list[Game]:
        if isinstance(index, slice):
            return [self[each] for each in range(len(self))[index]]
        match, seating = finished_match(self._store, self._code, self._summaries[index].key)
        return game_of(match, seating.given_names)

    def __repr__(self) -> str:
        won = sum(each.result == "won" for each in self._summaries)
        return f"<History: {len(self):,} finished, {won:,} won>"

    def _repr_html_(self) -> str:
        rows = [
            [str(n), f"{_ended(each).astimezone():%Y-%m-%d %H:%M}"]
            + [str(getattr(each, column)) for column in _COLUMNS]
            for n, each in list(enumerate(self._summaries))[-_SHOWN:]
        ]
        caption = f"Finished matches: the latest {len(rows)} of {len(self):,}"
        return table_html(["index", "ended", *_COLUMNS], rows, caption)


def _ended(summary: history.Summary) -> datetime:
    return datetime.fromtimestamp(int(summary.time), UTC)
