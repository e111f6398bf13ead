"""Play whole matches, or rounds from a position, on the compiled engine."""

from collections.abc import Sequence

from ..bots.compiled_bots import CompiledBots, Rounds, openers_for
from ..bots.packing import start_at
from ..bots.roster import BOTS
from ..compiled.codes import BOT_NAMES
from ..core import chance
from ..game.moves import Move
from ..game.position import Position
from ..game.view import Bot
from ..rules.rules import Rules

_BOTS = [BOTS[name] for name in BOT_NAMES]


def play_matches(
    rules: Rules,
    bots: Sequence[Bot],
    seed: int,
    first: int,
    count: int,
    *,
    log: int = 0,
    weights: bytes | None = None,
) -> Rounds:
    """Play `count` matches of an experiment, from number `first` on.

    `log` is how many moves of each round to keep. `weights` take the place of Expert's own.
    """
    assert rules.rounds, "A match needs a length."
    runner, key = CompiledBots(rules, _codes(bots), weights), chance.draw(seed, chance.MATCHES)
    return runner.play_matches(key, first, count, rules.rounds, log)


def play_out(
    positions: Sequence[Position],
    bots: Sequence[Bot],
    moves: Sequence[Move | None] = (None,),
    *,
    log: int = 0,
) -> Rounds:
    """Play each position to the end of its round, once for each first move.

    The positions share their rules and their legal moves. None leaves the first move to the bot.
    """
    runner = CompiledBots(positions[0].setup.rules, _codes(bots))
    starts = [start_at(position, runner.notes) for position in positions]
    return runner.play_on(starts, openers_for(positions[0].legal_moves, moves), log)


def _codes(bots: Sequence[Bot]) -> list[int]:
    return [_BOTS.index(bot) for bot in bots]
