"""Time a table: move its bots, run its clock, and end each chance to play out of turn."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from functools import partial
from math import inf
from typing import Protocol

from .... import bots
from ....game.match import Match
from ....game.moves import PASS, Move
from ....game.secrets import open_moves
from ....game.view import Bot
from ....table.failures import USER_ERRORS, describe_failure
from ....table.remote import RemoteTable
from ..plan import RoomPlan
from .thinking import Thinker, Thought, in_thread, now, think

Change = Callable[[], object]

# How long a table waits for somebody who has gone, before a bot plays for them.
AWAY_SECONDS = 15.0
# For how many times the pace a result shows, where nobody can ask for the next round.
_RESULT_PACES = 6


class Owner(Protocol):
    def run(self, work: Change) -> Awaitable[object]:
        """Do some work under the game's lock."""

    def cover(self, seat: int) -> None:
        """Let a bot play for somebody, until they come back."""

    def tell(self, seat: int, note: str) -> None: ...


class Pacer:
    """One thing is due at a time."""

    def __init__(self, table: RemoteTable, plan: RoomPlan, owner: Owner) -> None:
        self._table, self._plan, self._owner = table, plan, owner
        self._situation: object = None
        self._task: asyncio.Task[None] | None = None
        self._deadline: float | None = None
        self._start, self._shown = 0.0, (0, 0)
        self._thinker = Thinker(plan.pace)
        # Each with the moment that it is for. Coming and going does not wind the clock up again.
        self._thought: tuple[object, Bot, Thought] | None = None
        self._clock: tuple[object, float] | None = None

    @property
    def seconds(self) -> float | None:
        """What is left of a window or a wait, once the devices have shown the last move."""
        return self._deadline and round(max(self._deadline - max(now(), self._start), 0), 1)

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
        is_timed = bool(self._plan.clock and table.attendance.here)
        waits_for = player, is_timed, table.is_waiting_in_vain, table.deals_by_itself, live.is_held
        situation = live.moment, "window" if live.is_window_open else waits_for
        if situation != self._situation:
            self.stop()
            self._situation = situation
            due = None if live.is_held else self._due(turn, is_timed)
            self._task = due and asyncio.create_task(due())
            if not self._deadline:
                self._clock = None

    def stop(self) -> None:
        if self._task and self._task is not asyncio.current_task():
            self._task.cancel()
        self._task = self._deadline = None

    def _due(
        self, turn: int | None, is_timed: bool
    ) -> Callable[[], Coroutine[None, None, None]] | None:
        table, live, plan = self._table, self._table.live, self._plan
        news = self._count_news()
        # Devices show each event for a moment, and nobody's time runs before the last.
        self._start = start = now() + plan.pace * max(news - 1, 0)
        # A bot that is next thinks during the window.
        thought = None if turn is None else self._thought_of(turn)
        if live.is_window_open:
            # A new hand takes longer to look through.
            self._deadline = start + plan.window * (2 if live.questions.is_call else 1)
            asked = {
                seat: (question, bot)
                for seat, question in live.questions.asked.items()
                if (bot := live.seating.bot_at(seat))
            }
            return partial(self._keep_window, live.moment, self._deadline, asked)
        if thought:
            return partial(self._let_move, live.moment, now() + plan.pace * news, thought)
        if live.match.winners:
            return None
        if table.deals_by_itself:
            return partial(self._at, live.moment, start + plan.pace * _RESULT_PACES, self._move_on)
        end = self._end_of_clock(start) if is_timed else inf
        if turn is not None and table.is_waiting_in_vain:
            self._deadline = min(end, start + AWAY_SECONDS)
            return partial(self._at, live.moment, self._deadline, partial(self._owner.cover, turn))
        if is_timed:
            self._deadline = end
            return partial(self._at, live.moment, end, self._move_on)
        return None

    def _thought_of(self, turn: int) -> Thought | None:
        live = self._table.live
        if (bot := live.seating.bot_at(turn)) is None:
            return None
        if not self._thought or self._thought[:2] != (live.moment, bot):
            thought = self._thinker.start(live.questions.settled, live.seating, bot)
            self._thought = live.moment, bot, thought
        return self._thought[2]

    def _end_of_clock(self, start: float) -> float:
        moment = self._table.live.moment
        if not self._clock or self._clock[0] is not moment:
            self._clock = moment, start + (self._plan.clock or inf)
        return self._clock[1]

    def _count_news(self) -> int:
        match = self._table.live.shown_to(None)
        (number, count), events = self._shown, len(match.position.events)
        self._shown = match.round, events
        # A cell may have played a whole round at once, and devices do not wait for all of that.
        return min(max(events - count, 0) if number == match.round else events, 8)

    async def _keep_window(
        self, moment: object, end: float, asked: dict[int, tuple[Match, Bot]]
    ) -> None:
        """Bots think meanwhile. One that is not done by the end has let its chance go."""
        thoughts = {seat: in_thread(partial(think, *question)) for seat, question in asked.items()}
        live = self._table.live

        def close() -> None:
            for seat, thought in thoughts.items():
                question = live.questions.asked.get(seat)
                if question and thought.done() and self._make(question, thought.result()):
                    return
            live.close_window()

        await self._at(moment, end, close)

    async def _let_move(self, moment: object, earliest: float, thought: Thought) -> None:
        move = await asyncio.shield(thought.move)
        end = max(earliest, thought.due)
        await self._at(moment, end, lambda: self._make(self._table.live.match, move))

    def _move_on(self) -> None:
        live = self._table.live
        match, turn = live.match, live.match.position.turn
        if turn is None:
            live.go_to(match.next_round())
        elif match.position.legal_moves[-1].is_pass:
            live.go_to(match.play(PASS))
            self._owner.tell(turn, "Your time ran out, so you passed.")
        else:
            live.go_to(match.step(bots.lowest))
            self._owner.tell(turn, "Your time ran out, so the lowest move was made for you.")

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
        # When the host goes on, the bot is asked anew.
        self._thought = None

    async def _at(self, moment: object, time: float, work: Change) -> None:
        """Make a change at some time, unless the moment has passed by then."""

        def change() -> None:
            try:
                if self._table.live.moment is moment:
                    work()
            except USER_ERRORS as error:
                self._pause("A move", error)

        await asyncio.sleep(time - now())
        await self._owner.run(lambda: self._table.change(change))
