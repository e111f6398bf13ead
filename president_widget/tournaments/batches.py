"""Play a batch: one rotation of the seats over many deals, which is one task for a worker.

Each batch starts the entries' processes anew. A process that saw two rotations of one deal could
remember the cards from the first.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from ..experiments.extras import need
from ..game.moves import Move
from ..game.round import PositionBuilder
from .deals import Lineup, chance_of, dealt, rotated
from .entries.entrants import Entry
from .players import Contestant, Failure, Terms, fallback
from .scorebook import KEPT_FAULTS, Round

if TYPE_CHECKING:
    from .entries.processes import Supervisor


class Batch(NamedTuple):
    terms: Terms
    entries: Sequence[Entry]
    key: bytes
    first: int  # The number of the first deal.
    tables: Sequence[Lineup]
    rotation: int
    retired: Mapping[int, str]


class PlayedBatch(NamedTuple):
    rounds: list[Round]
    retired: dict[int, str]
    slowest: float  # The longest that an answer took, in seconds.


def try_loading(entries: Sequence[Entry], terms: Terms) -> list[Failure | None]:
    with _supervisor(entries, terms) as supervisor:
        return [Contestant(entry, terms, supervisor).load() for entry in entries]


def play(batch: Batch) -> PlayedBatch:
    with _supervisor(batch.entries, batch.terms) as supervisor:
        players = [
            Contestant(entry, batch.terms, supervisor, batch.retired.get(index, ""))
            for index, entry in enumerate(batch.entries)
        ]
        counts: Counter[tuple[Contestant, str]] = Counter()
        rounds = [
            _round(batch, number, [players[i] for i in rotated(table, batch.rotation)], counts)
            for number, table in enumerate(batch.tables, batch.first)
        ]
    retired = {index: player.retired for index, player in enumerate(players) if player.retired}
    return PlayedBatch(rounds, retired, max(player.slowest for player in players))


def _round(
    batch: Batch, number: int, seated: list[Contestant], counts: Counter[tuple[Contestant, str]]
) -> Round:
    draft = PositionBuilder(dealt(batch.terms.rules, batch.key, number).position)
    chances = [chance_of(batch.key, number, seat) for seat in range(len(seated))]
    fallbacks, faults = [], []
    for player in seated:
        player.begin_round()
    while (position := draft.settled()).queue:
        seat, legal = position.queue[0], position.legal_moves
        player, made = seated[seat], None
        if len(legal) == 1:
            draft.make(legal[0])
            continue
        if player.is_asked:
            made = player.move(position, chances[seat])
        if isinstance(made, Failure):
            counts[player, made.kind] += 1
            is_kept = counts[player, made.kind] <= KEPT_FAULTS
            faults.append(
                (len(position.history), seat, made if is_kept else Failure(made.kind, ""))
            )
        if not isinstance(made, Move):
            fallbacks.append(len(position.history))
            made = fallback(position)
        draft.make(made)
    assert position.standing
    moves = ",".join([str(decision.move) for decision in position.history])
    return Round(moves, position.standing.places, position.standing.points, fallbacks, faults)


def _supervisor(
    entries: Sequence[Entry], terms: Terms
) -> AbstractContextManager["Supervisor | None"]:
    if all(entry.built_in for entry in entries):
        return nullcontext()
    need("psutil", "An entry that is not built in")
    from .entries.processes import Supervisor

    return Supervisor(terms.memory)
