"""The compiled engine: the core and the built-in bots, compiled by numba. It has no rules itself.

Importing it needs numba. One call cannot be interrupted, so callers keep each one short.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...bots.expert_bot.network import weight_bytes
from ...bots.expert_bot.remit import NO_NETWORK, network_for
from ...bots.roster import BOTS
from ...core import chance
from ...core.plays.play import MAX_MOVES
from ...core.state import State
from ...engine.imagining.dealer import Hands
from ...engine.moves import Move
from ...engine.moves.move import play_of
from ...engine.position import Position
from ...engine.view import Bot
from ...errors import RulesError
from ...games.rules import Rules
from . import pieces
from .deals import dealt_anew
from .expert import brain_of
from .playing import OWN_CHOICE
from .records import (
    BOT_NAMES,
    EASY,
    EXPERT,
    LOWEST,
    MOVES,
    Array,
    blank_notes,
    records_at,
    signed,
    state_records,
    tables_record,
)

_BOTS = [BOTS[name] for name in BOT_NAMES]


class Rounds(NamedTuple):
    places: Array  # By row, column and seat.
    decisions: Array  # By row and column.
    points: Array  # As the places.


def prepare(bots: Sequence[Bot]) -> None:
    """Compile what these bots need, or load it from the cache, where workers will find it."""
    pieces.obtain(_names_for_any_rules(bots))


def is_ready(bots: Sequence[Bot]) -> bool:
    """Whether these bots can play without a wait for the compiler, in this thread or another."""
    return pieces.are_at_hand(_names_for_any_rules(bots))


def play_matches(
    rules: Rules,
    bots: Sequence[Bot],
    seed: int,
    first: int,
    count: int,
    rounds: range | None = None,
    previous: Array | None = None,
    *,
    log: Array | None = None,
    weights: bytes | None = None,
) -> Rounds:
    """Play `count` matches of an experiment, from number `first` on. A row is a match.

    A match may be played in pieces: `rounds` has the numbers of this piece, and `previous` the
    places by match and seat in the round before it. `log` takes the cards of each move as counts,
    by match, round and decision. `weights` take the place of Expert's own.
    """
    if rounds is None:
        assert rules.rounds, "Endless rules need a range of rounds."
        rounds = range(1, rules.rounds + 1)
    if rounds.start > 1:
        assert previous is not None and previous.shape == (count, rules.players)
    states, notes = state_records([State()]), blank_notes(rules, _codes(bots), 1)
    matches = _Matches(signed(chance.draw(seed, chance.MATCHES)), first, rounds.start, previous)
    return _run(rules, states, notes, [], matches, (count, len(rounds)), log, weights)


def play_out(
    positions: Sequence[Position],
    bots: Sequence[Bot],
    moves: Sequence[Move | None] = (None,),
    *,
    log: Array | None = None,
) -> Rounds:
    """Play each position to the end of its round, once for each first move. A row is a position.

    The positions share their rules and their legal moves. None leaves the first move to the bot.
    """
    return _play_on(positions[0], *records_at(positions, _codes(bots)), moves, log)


def play_deals(
    position: Position,
    deals: Sequence[Hands],
    keys: Sequence[int],
    bots: Sequence[Bot],
    moves: Sequence[Move | None],
) -> Rounds:
    """`play_out` for one position with each of the bots' `keys`, and with each deal if given."""
    records = records_at([position], _codes(bots))
    return _play_on(position, *dealt_anew(position, *records, deals, keys), moves, None)


def _play_on(
    position: Position, states: Array, notes: Array, moves: Sequence[Move | None], log: Array | None
) -> Rounds:
    plays = {play_of(move): index for index, move in enumerate(position.legal_moves)}
    openers = [OWN_CHOICE if move is None else plays[play_of(move)] for move in moves]
    shape = (len(states), len(moves))
    return _run(position.setup.rules, states, notes, openers, _Matches(), shape, log)


class _Matches(NamedTuple):
    key: int = 0
    first: int = 0
    first_round: int = 1
    previous: Array | None = None


def _codes(bots: Sequence[Bot]) -> list[int]:
    return [_BOTS.index(bot) for bot in bots]


def _names(seated: Sequence[int], hard: str) -> list[str]:
    """The loop, the lister and three bots. The lister takes the place of a bot with no seat."""
    needed = {"lowest": LOWEST in seated, hard: max(seated) >= EASY, "expert": EXPERT in seated}
    return [
        "loop",
        "lister",
        *(name if is_seated else "lister" for name, is_seated in needed.items()),
    ]


def _names_for_any_rules(bots: Sequence[Bot]) -> list[str]:
    return [name for hard in ("hard", "splitting_hard") for name in _names(_codes(bots), hard)]


def _run(
    rules: Rules,
    states: Array,
    notes: Array,
    openers: list[int],
    matches: _Matches,
    shape: tuple[int, int],
    log: Array | None,
    weights: bytes | None = None,
) -> Rounds:
    seated = notes["bots"][0].tolist()
    hard = "splitting_hard" if notes["needs_splitting"][0] else "hard"
    loop, *called = pieces.obtain(_names(seated, hard))
    places, points = (np.empty((*shape, rules.players), kind) for kind in (np.int8, np.int32))
    decisions, moves = np.empty(shape, np.int32), np.empty(1, MOVES)
    moves["is_unjudged"] = 0
    previous = np.empty((0, 0)) if matches.previous is None else matches.previous
    network = network_for(rules) if EXPERT in seated else NO_NETWORK
    is_done = loop(
        tables_record(rules),
        np.ascontiguousarray(states),
        moves,
        notes,
        brain_of((weights or weight_bytes(network)) if network != NO_NETWORK else b""),
        *called,
        np.array(openers, np.int64),
        *matches[:3],
        np.array(previous, np.int8, order="C"),
        places,
        points,
        decisions,
        np.empty((*shape, 0), np.int64) if log is None else log,
    )
    if not is_done:
        raise RulesError(f"Under these rules, a hand came to have more than {MAX_MOVES:,} moves.")
    return Rounds(places, decisions, points)
