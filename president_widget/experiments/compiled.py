"""Experiments on the compiled engine, which is in `bots.compiled`. Importing this needs numba."""

from collections.abc import Sequence

from ..bots.compiled import pieces
from ..bots.compiled.deals import dealt_anew
from ..bots.compiled.records import BOT_NAMES, Array, blank_notes, records_at, signed, state_records
from ..bots.compiled.runner import Matches, Runner, openers_for, piece_names
from ..bots.compiled.runner import Rounds as Rounds
from ..bots.roster import BOTS
from ..core import chance
from ..core.state import State
from ..engine.imagining.dealer import Hands
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.view import Bot
from ..games.rules import Rules

_BOTS = [BOTS[name] for name in BOT_NAMES]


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
    matches = Matches(signed(chance.draw(seed, chance.MATCHES)), first, rounds.start, previous)
    runner = Runner(rules, _codes(bots), weights)
    return runner.play_matches(states, notes, matches, (count, len(rounds)), log)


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
    runner = Runner(position.setup.rules, notes["bots"][0].tolist())
    return runner.play_on(states, notes, openers_for(position.legal_moves, moves), log)


def _codes(bots: Sequence[Bot]) -> list[int]:
    return [_BOTS.index(bot) for bot in bots]


def _names_for_any_rules(bots: Sequence[Bot]) -> list[str]:
    return [name for splits in (False, True) for name in piece_names(_codes(bots), splits)]
