"""Let bots think in threads, and delay their moves so that the time reveals no cards."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import NamedTuple, TypeVar

from ....game.match import Match
from ....game.moves import Move
from ....game.view import Bot
from ....seating import Seating
from ....table.failures import USER_ERRORS

Result = TypeVar("Result")

# What Master is given for every move, even a forced pass.
MASTER_SECONDS = 1.0
# A bot is given this many times the longest of its latest choices, up to a limit.
_MARGIN, _LATEST, _MOST_SECONDS = 1.25, 30, 5.0


def in_thread(work: Callable[[], Result]) -> asyncio.Future[Result]:
    """Not in a pool, where it would queue behind other tables, and keep Python from exiting."""
    loop = asyncio.get_running_loop()
    future: asyncio.Future[Result] = loop.create_future()

    def run() -> None:
        try:
            settle = partial(future.set_result, work())
        except BaseException as error:
            settle = partial(future.set_exception, error)
        # The room may have closed meanwhile.
        with suppress(RuntimeError):
            loop.call_soon_threadsafe(lambda: None if future.done() else settle())

    Thread(target=run, name="president room: thinking", daemon=True).start()
    return future


def now() -> float:
    return asyncio.get_running_loop().time()


class Thought(NamedTuple):
    move: asyncio.Future[Move | BaseException]
    # The move is not shown before this time, however soon it is found.
    due: float


class Thinker:
    """A quick answer would show that a bot had no choice, so every answer takes as long."""

    def __init__(self, pace: float) -> None:
        self._pace = pace
        self._taken: dict[str, deque[float]] = {}

    def start(self, match: Match, seating: Seating, bot: Bot) -> Thought:
        seat, began = match.seat_in_turn(), now()
        player, move = seating.players[seat], in_thread(partial(think, match, bot))
        # The other built-in bots need a small part of the pace.
        if player != "master" and not callable(player):
            return Thought(move, began + self._pace)
        taken = self._taken.setdefault(seating.label(seat), deque(maxlen=_LATEST))
        if len(match.position.legal_moves) > 1:
            move.add_done_callback(lambda _: taken.append(now() - began))
        usual = min(_MARGIN * max(taken, default=0), _MOST_SECONDS)
        least = MASTER_SECONDS if player == "master" else 0
        return Thought(move, began + max(self._pace, least, usual))


def think(match: Match, bot: Bot) -> Move | BaseException:
    try:
        return match.step(bot).position.history[-1].move
    except USER_ERRORS as error:
        return error
