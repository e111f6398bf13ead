"""The decisions of a simulation or a tournament as rows to train on."""

from __future__ import annotations

import json
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from os import PathLike
from typing import TYPE_CHECKING, Any, NamedTuple

from .. import checks
from ..files import whole_file
from ..game.match_file import rules_data
from ..game.position import Position
from ..game.round import real_choices
from ..game.view import view_of
from ..rules.rules import Rules
from .extras import need, progress_bar
from .rl.encoder import Encoder

if TYPE_CHECKING:
    from pandas import DataFrame

FORMAT = 1
_ROWS_AT_A_TIME = 10_000


class FinishedRound(NamedTuple):
    """A round, and who played it."""

    game: int
    end: Position
    bots: Sequence[str]  # By seat.
    not_theirs: Container[int] = ()  # The indices of the moves that no bot chose.


class HasDecisions:
    """The methods that a result and a tournament share, since both can replay their rounds."""

    rules: Rules
    rounds: int

    def _finished(self) -> Iterator[FinishedRound]:
        raise NotImplementedError

    def decisions_table(self, *, rounds: int | None = None, progress: bool = True) -> DataFrame:
        """A row for each choice that a bot made: in all rounds, or in the first `rounds`.

        The columns are game, round, decision (its index in the round), seat, bot, move, step,
        `Encoder`'s observation, action_mask and action, and the round's place and points for that
        seat. A move of several actions has a row for each `step`. A forced move has none.
        """
        need("pandas", "decisions_table()")
        from pandas import DataFrame

        encoder = Encoder(self.rules)
        rows = list(self._decisions(encoder, rounds, progress))
        return DataFrame(rows, columns=list(_Row._fields))

    def write_decisions(
        self, path: str | PathLike[str], *, rounds: int | None = None, progress: bool = True
    ) -> None:
        """Write `decisions_table` as Parquet, a part at a time, so that any size fits in memory."""
        need("pyarrow", "write_decisions()")
        from pyarrow import Table
        from pyarrow.parquet import ParquetWriter

        encoder = Encoder(self.rules)
        rows, schema = self._decisions(encoder, rounds, progress), _schema(encoder, self.rules)
        with whole_file(path) as file, ParquetWriter(file, schema, compression="zstd") as writer:
            while part := list(islice(rows, _ROWS_AT_A_TIME)):
                writer.write_table(Table.from_arrays(list(zip(*part, strict=True)), schema=schema))

    def _decisions(self, encoder: Encoder, rounds: int | None, progress: bool) -> Iterator[_Row]:
        asked = self.rounds if rounds is None else checks.whole("rounds", rounds, 1, 2**63)
        total = min(asked, self.rounds)
        with progress_bar(total, "rounds", progress) as advance:
            for finished in islice(self._finished(), total):
                yield from _rows_of(finished, encoder)
                advance(1)


class _Row(NamedTuple):
    game: int
    round: int
    decision: int
    seat: int
    bot: str
    move: str
    step: int
    observation: Any
    action_mask: Any
    action: int
    place: int
    points: int


def _rows_of(finished: FinishedRound, encoder: Encoder) -> Iterator[_Row]:
    game, end, bots, not_theirs = finished
    assert end.standing
    encoding, places, points = encoder._encoding, end.standing.places, end.standing.points
    for position in real_choices(end, range(len(bots))):
        index = len(position.history)
        if index not in not_theirs:
            number, seat, move = end.history[index]
            view, actions = view_of(position, seat), encoding.spelling(move)
            for step, action in enumerate(actions):
                seen = encoding.observe(view, actions[:step])
                choice = seen["observation"], seen["action_mask"], action
                about = game, number, index, seat, bots[seat], str(move), step
                yield _Row(*about, *choice, places[seat], points[seat])


def _schema(encoder: Encoder, rules: Rules) -> Any:
    import pyarrow as pa

    types = dict.fromkeys(_Row._fields, pa.int64()) | {
        "bot": pa.string(),
        "move": pa.string(),
        "observation": pa.list_(pa.int8(), encoder.features),
        "action_mask": pa.list_(pa.int8(), len(encoder.actions)),
    }
    about = {"format": FORMAT, "rules": rules_data(rules), "actions": encoder.actions}
    return pa.schema(types, metadata={"president_widget": json.dumps(about)})
