"""All that happens at a table as time passes: windows close, bots move and clocks run out."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from concurrent.futures import Future
from functools import partial
from threading import Thread
from typing import TypeVar

from .... import bots
from ....engine.match import Match
from ....engine.moves import PASS, Move
from ....engine.secrets import open_moves
from ....engine.view import Bot
from ....table.failures import USER_ERRORS, describe_failure
from ....table.remote import RemoteTable
from ..plan import Plan

Result = TypeVar("Result")
Change = Callable[[], object]


def in_thread(work: Callable[[], Result]) -> asyncio.Future[Result]:
    """Not in a pool, where it would queue behind other tables, and keep Python from exiting."""
    future: Future[Result] = Future()

    def run() -> None:
        if not future.set_running_or_notify_cancel():
            return
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    Thread(target=run, name="president room: thinking", daemon=True).start()
    return asyncio.wrap_future(future)


class Pacer:
    """One thing is due at a time. `run` does some work under the game's lock."""

    def __init__(
        self, table: RemoteTable, plan: Plan, run: Callable[[Change], Awaitable[object]]
    ) -> None:
        self._table, self._plan, self._run = table, plan, run
        self._situation: object = None
        self._task: asyncio.Task[None] | None = None
        self._deadline: float | None = None
        self._start, self._shown = 0.0, (0, 0)

    @property
    def seconds(self) -> float | None:
        """What is left of the window or the clock, once the devices have shown the last move."""
        return self._deadline and round(max(self._deadline - max(_now(), self._start), 0), 1)

    def follow(self) -> None:
        """Called after every change. What it sets going depends on open moves alone."""
        table, live = self._table, self._table.live
        if live.questions.asked and not (live.is_window_open or live.is_held):
            table.change(live.close_window)
        if live.ready and not table.awaited and live.match.phase == "round_over":
            table.next_round()
        turn = live.questions.settled.position.turn
        player = None if turn is None else live.seating.players[turn]
        # With everybody away, a clock would play the whole match without them.
        is_timed = self._plan.clock and not table.away.issuperset(live.seating.people)
        waits_for = "window" if live.is_window_open else (player, is_timed, live.is_held)
        if (live.moment, waits_for) != self._situation:
            self.stop()
            self._situation = live.moment, waits_for
            due = None if live.is_held else self._due(turn, bool(is_timed))
            self._task = due and asyncio.create_task(due())

    def stop(self) -> None:
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task = self._deadline = None

    def _due(
        self, turn: int | None, is_timed: bool
    ) -> Callable[[], Coroutine[None, None, None]] | None:
        live, plan = self._table.live, self._plan
        match, news = live.questions.settled, self._count_news()
        # Devices show each event for a moment, and nobody's time runs before the last.
        self._start = start = _now() + plan.pace * max(news - 1, 0)
        if live.is_window_open:
            # A new hand takes longer to look through.
            self._deadline = start + plan.window * (2 if live.questions.is_call else 1)
            asked = {
                seat: (question, bot)
                for seat, question in live.questions.asked.items()
                if (bot := live.seating.bot_at(seat))
            }
            return partial(self._keep_window, live.moment, self._deadline, asked)
        if turn is not None and (bot := live.seating.bot_at(turn)):
            return partial(self._let_move, live.moment, _now() + plan.pace * news, match, bot)
        if plan.clock and is_timed and not match.winners:
            self._deadline = start + plan.clock
            return partial(self._keep_clock, live.moment, self._deadline)
        return None

    def _count_news(self) -> int:
        match = self._table.live.shown_to(None)
        (number, count), now = self._shown, len(match.position.events)
        self._shown = match.round, now
        # A cell may have played a whole round at once, and devices do not wait for all of that.
        return min(max(now - count, 0) if number == match.round else now, 8)

    async def _keep_window(
        self, moment: object, end: float, asked: dict[int, tuple[Match, Bot]]
    ) -> None:
        """Bots think meanwhile. One that is not done by the end has let its chance go."""
        thoughts = {seat: in_thread(partial(_think, *question)) for seat, question in asked.items()}
        await asyncio.sleep(end - _now())
        live = self._table.live

        def close() -> None:
            for seat, thought in thoughts.items():
                question = live.questions.asked.get(seat)
                if question and thought.done() and self._make(question, thought.result()):
                    return
            live.close_window()

        await self._change(moment, close)

    async def _let_move(self, moment: object, earliest: float, match: Match, bot: Bot) -> None:
        move = await in_thread(partial(_think, match, bot))
        await asyncio.sleep(earliest - _now())
        await self._change(moment, lambda: self._make(self._table.live.match, move))

    async def _keep_clock(self, moment: object, end: float) -> None:
        await asyncio.sleep(end - _now())
        live = self._table.live

        def move_on() -> None:
            match = live.match
            if match.position.turn is None:
                live.go_to(match.next_round())
            elif match.position.legal_moves[-1].is_pass:
                live.go_to(match.play(PASS))
            else:
                live.go_to(match.step(bots.lowest))

        await self._change(moment, move_on)

    def _make(self, match: Match, move: Move | BaseException) -> bool:
        """Make a bot's move, unless it declines a question. Say whether anything came of it."""
        live = self._table.live
        if isinstance(move, BaseException):
            seat = match.seat_in_turn()
            self._pause(f"The move of {live.seating.names[seat]} (seat {seat})", move)
        elif open_moves(after := match.play(move)) > open_moves(match):
            live.go_to(after)
        else:
            return False
        return True

    def _pause(self, culprit: str, error: BaseException) -> None:
        live = self._table.live
        live.is_held, live.error = True, describe_failure(culprit, error)

    async def _change(self, moment: object, work: Change) -> None:
        def change() -> None:
            try:
                if self._table.live.moment is moment:
                    work()
            except USER_ERRORS as error:
                self._pause("A move", error)

        await self._run(lambda: self._table.change(change))


def _think(match: Match, bot: Bot) -> Move | BaseException:
    try:
        return match.step(bot).position.history[-1].move
    except USER_ERRORS as error:
        return error


def _now() -> float:
    return asyncio.get_running_loop().time()
