"""Make the snapshots for one seat's devices, or for those who only watch."""

from __future__ import annotations

from typing import Any

from ... import words
from ...game.events import Event
from ..snapshot import Sight, cards_on_table, choice, events_since, prompt
from .table import RemoteTable


class Viewer:
    """Its revisions count only what it was shown, so that they tell of nothing else."""

    def __init__(self, seat: int | None) -> None:
        self.seat = seat
        self.snapshot: dict[str, Any] = {"revision": 0, "epoch": 0}
        self._picture: dict[str, Any] = {}
        self._live: object = None
        self._events: tuple[Event, ...] = ()
        self._events_sent = 0
        # The moment that it was last shown, and the revision that first showed it.
        self._moment: object = None
        self._moment_since = 0

    def sight(self, table: RemoteTable) -> Sight:
        seating = table.live.seating
        seat = None if self.seat in table.attendance.late else self.seat
        names = tuple("You" if n == seat else name for n, name in enumerate(seating.names))
        match = table.shown_to(seat)
        return Sight(match, seating._replace(given_names=names), seat, is_remote=True)

    def is_current(self, table: RemoteTable, revision: int) -> bool:
        """Whether a revision showed this moment. Somebody's coming or going voids no move."""
        is_shown = self._moment is table.live.moment
        return is_shown and self._moment_since <= revision <= self.snapshot["revision"]

    def refresh(self, table: RemoteTable) -> bool:
        """Draw a new `snapshot`, if anything that it shows has changed."""
        live, sight = table.live, self.sight(table)
        picture, events = _picture(table, sight), sight.match.position.events
        if picture == self._picture and live.moment is self._moment:
            return False
        first = self._first_new(table, events)
        is_fresh = not live.match.position.state.decisions and not live.is_held
        start = (0 if is_fresh else len(events)) if first is None else first
        self.snapshot = picture | {
            "events": events_since(sight, start, self._events_sent),
            "revision": self.snapshot["revision"] + 1,
            "epoch": self.snapshot["epoch"] + (first is None),
        }
        if live.moment is not self._moment:
            self._moment, self._moment_since = live.moment, self.snapshot["revision"]
        self._picture, self._live, self._events = picture, live, events
        self._events_sent += len(events) - start
        return True

    def _first_new(self, table: RemoteTable, events: tuple[Event, ...]) -> int | None:
        """The index of the first event not yet shown, or None if the game has jumped."""
        shown = self._events
        if table.live is not self._live:
            return None
        if events[: len(shown)] == shown:
            return len(shown)
        has_ended = shown[-1].kind == "round_over"
        return 0 if has_ended and events[0].round == shown[0].round + 1 else None


def _picture(table: RemoteTable, sight: Sight) -> dict[str, Any]:
    live, seat = table.live, sight.seat
    question, scene = live.question_for(seat), cards_on_table(sight)
    if seat is not None:
        scene["seats"][seat]["name"] = live.seating.names[seat]
    can = {
        "hint": table.hints and question is not None and not live.is_window_open,
        "next_round": scene["phase"] == "round_over"
        and seat in live.seating.people
        and seat not in live.ready,
    }
    notice = live.seating.notice(sight.match)
    return {
        **scene,
        **({"notice": notice} if notice else {}),
        "setup": None,
        "viewer": seat or 0,
        "prompt": prompt(sight, is_paused=False) if question else _waiting(table, sight),
        "choice": question and choice(question, is_fleeting=live.is_window_open),
        "cover": None,
        "cut_in": None,
        "can": [action for action, is_on in can.items() if is_on],
        "length": scene["at"],
        "pace": table.pace,
        "reveal": False,
        "autoplay": True,
        "auto_pass": False,
        # A failure can quote a bot's cards, so it is for the host alone.
        "error": None,
        "lesson": None,
        "remote": {"hints": table.hints, "seconds": None, "away": sorted(table.attendance.away)},
    }


def _waiting(table: RemoteTable, sight: Sight) -> str:
    live, turn = table.live, sight.turn
    names = live.seating.names
    if live.is_window_open:
        if live.questions.is_call:
            return "A revolution can be called only now."
        return "Anyone may cut in. You are next." if turn == sight.seat else "Anyone may cut in."
    if sight.match.winners:
        return "The match is over."
    if turn is None:
        awaited = [names[seat] for seat in table.awaited]
        return f"Waiting for {words.listed(awaited) if awaited else 'the next round'}."
    if live.is_held and turn not in live.seating.people:
        return "Paused, until the host goes on."
    if turn == sight.seat:
        return "A bot is playing for you."
    if table.is_waiting_in_vain and not live.is_held:
        return f"{names[turn]} is away. A bot takes over in a moment."
    is_away = turn in table.attendance.away and turn in live.seating.people
    return f"Waiting for {names[turn]}{', who is away' if is_away else ''}."
