"""The compiled engine: the same games as the Python engine, for the built-in rules and bots.

Importing it needs numba. One call cannot be interrupted, so callers keep each one short.
"""

import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager
from typing import NamedTuple

import numpy as np

from ...bots.expert_bot.network import weight_bytes
from ...bots.packed import pack
from ...bots.roster import BOTS
from ...core import chance
from ...engine.moves import Move
from ...engine.position import Position
from ...engine.view import Bot
from ...games.rules import Rules
from . import kernel
from .expert import brain_of
from .jit import on_compiling
from .state import BOT_NAMES, EASY, EXPERT, HARD, Array, blank_states, states_at

_BOTS = [BOTS[name] for name in BOT_NAMES]


def prepare(bots: Sequence[Bot]) -> None:
    """Compile what these bots need, or load it from the cache, where workers will find it."""
    play_matches(Rules(players=len(bots)), bots, seed=0, first=0, count=0)


def is_ready(bots: Sequence[Bot]) -> bool:
    """Whether these bots can play without a wait for the compiler."""

    def give_up() -> None:
        raise _NotCompiled

    try:
        with on_compiling(give_up):
            prepare(bots)
    except _NotCompiled:
        return False
    return True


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
) -> tuple[Array, Array]:
    """Play `count` matches of an experiment, from number `first` on.

    Returns the places by match, round and seat, and the decisions by match and round. A match may
    be played in pieces: `rounds` has the numbers of this piece, and `previous` the places by match
    and seat in the round before it. `log` takes the packed moves by match, round and decision.
    `weights` take the place of Expert's own.
    """
    if rounds is None:
        assert rules.rounds, "Endless rules need a range of rounds."
        rounds = range(1, rules.rounds + 1)
    if rounds.start > 1:
        assert previous is not None and previous.shape == (count, rules.players)
    states = blank_states(rules, _codes(bots), 1)
    matches = _Matches(chance.draw(seed, chance.MATCHES), first, rounds.start, previous)
    return _run(states, [], matches, (count, len(rounds), rules.players), log, weights)


def play_out(
    positions: Sequence[Position],
    bots: Sequence[Bot],
    moves: Sequence[Move | None] = (None,),
    *,
    log: Array | None = None,
) -> tuple[Array, Array]:
    """Play each position to the end of its round, once for each first move.

    The positions share their rules and have a seat in turn, for which the moves are legal. None
    leaves the first move to the bot. Returns arrays as `play_matches` does, by position and move.
    """
    states = states_at(positions, _codes(bots))
    openers = [kernel.OWN_CHOICE if move is None else pack(move.cards) for move in moves]
    return _run(states, openers, _Matches(), (len(states), len(moves), len(bots)), log)


class _NotCompiled(Exception):
    pass


class _Matches(NamedTuple):
    key: int = 0
    first: int = 0
    first_round: int = 1
    previous: Array | None = None


def _announcing(piece: str) -> AbstractContextManager[None]:
    notice = f"Compiling {piece}. This happens once."
    return on_compiling(lambda: print(notice, file=sys.stderr, flush=True))


def _codes(bots: Sequence[Bot]) -> list[int]:
    return [_BOTS.index(bot) for bot in bots]


def _run(
    states: Array,
    openers: list[int],
    matches: _Matches,
    shape: tuple[int, int, int],
    log: Array | None,
    weights: bytes | None = None,
) -> tuple[Array, Array]:
    places, decisions = np.empty(shape, np.int8), np.empty(shape[:2], np.int32)
    previous = np.empty((0, 0)) if matches.previous is None else matches.previous
    seated = set(states["bots"][0].tolist())
    with _announcing("Hard for the fast engine"):
        hard = kernel.hard() if seated & {EASY, HARD} else None
    with _announcing("Expert for the fast engine"):
        expert = kernel.expert() if EXPERT in seated else None
    with _announcing("the fast engine"):
        kernel.engine()(
            states,
            np.array(openers, np.int64),
            np.uint64(matches.key),
            matches.first,
            matches.first_round,
            np.array(previous, np.int8, order="C"),
            places,
            decisions,
            np.empty((*shape[:2], 0), np.int64) if log is None else log,
            hard or kernel.nobody(),
            expert or kernel.nobody(),
            brain_of((weights or weight_bytes()) if expert else b""),
        )
    return places, decisions
