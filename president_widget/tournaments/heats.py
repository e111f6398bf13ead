"""A heat is one rotation of many deals, and the unit of work that a worker gets.

Each heat starts the entries' processes anew. A process that saw two rotations of one deal could
remember the cards from the first.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from typing import TYPE_CHECKING, NamedTuple

from ..experiments.extras import need
from ..game.moves import Move
from ..game.round import Draft
from .deals import Table, chance_of, dealt, rotated
from .entries.field import Entry
from .journal import KEPT_FAULTS, Round
from .players import Player, Slip, Terms, fallback

if TYPE_CHECKING:
    from .entries.processes import Watch


class Heat(NamedTuple):
    terms: Terms
    field: Sequence[Entry]
    key: bytes
    first: int  # The number of the first deal.
    tables: Sequence[Table]
    rotation: int
    retired: Mapping[int, str]


class Played(NamedTuple):
    rounds: list[Round]
    retired: dict[int, str]
    slowest: float  # The longest that an answer took, in seconds.


def try_loading(entries: Sequence[Entry], terms: Terms) -> list[Slip | None]:
    with _watch(entries, terms) as watch:
        return [Player(entry, terms, watch).load() for entry in entries]


def play(heat: Heat) -> Played:
    with _watch(heat.field, heat.terms) as watch:
        players = [
            Player(entry, heat.terms, watch, heat.retired.get(index, ""))
            for index, entry in enumerate(heat.field)
        ]
        counts: Counter[tuple[Player, str]] = Counter()
        rounds = [
            _round(heat, number, [players[i] for i in rotated(table, heat.rotation)], counts)
            for number, table in enumerate(heat.tables, heat.first)
        ]
    retired = {index: player.retired for index, player in enumerate(players) if player.retired}
    return Played(rounds, retired, max(player.slowest for player in players))


def _round(
    heat: Heat, number: int, seated: list[Player], counts: Counter[tuple[Player, str]]
) -> Round:
    draft = Draft(dealt(heat.terms.rules, heat.key, number).position)
    chances = [chance_of(heat.key, number, seat) for seat in range(len(seated))]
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
        if isinstance(made, Slip):
            counts[player, made.kind] += 1
            is_kept = counts[player, made.kind] <= KEPT_FAULTS
            faults.append((len(position.history), seat, made if is_kept else Slip(made.kind, "")))
        if not isinstance(made, Move):
            fallbacks.append(len(position.history))
            made = fallback(position)
        draft.make(made)
    assert position.standing
    moves = ",".join([str(decision.move) for decision in position.history])
    return Round(moves, position.standing.places, position.standing.points, fallbacks, faults)


def _watch(field: Sequence[Entry], terms: Terms) -> AbstractContextManager["Watch | None"]:
    if all(entry.built_in for entry in field):
        return nullcontext()
    need("psutil", "An entry that is not built in")
    from .entries.processes import Watch

    return Watch(terms.memory)
