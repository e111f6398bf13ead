"""Carry out the page's messages about stored matches: continue, discard, replay, practise."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ... import checks
from ...errors import RecordError
from ...game.match import Match
from ...storage import stats, unfinished
from ...storage.matches import opening
from ..controller import Controller
from ..live_game import LiveGame
from ..played_game import SavedGame
from . import answers
from .replay import Replay

if TYPE_CHECKING:
    from ...experiments.coaching.verdicts import Verdict


_WENT_ON = "This match went on at another table, so this one has caught up with it."


def resume(table: Controller, key: object = None) -> None:
    """Open an unfinished match, or go back to it if it is on the table.

    By default it is the one that the start screen offers, or else the latest.
    """
    listed = (table.snapshot["setup"] or {}).get("unfinished", [])
    key = key or next((each["key"] for each in listed if not each["needs"]), None)
    if key is None:
        found = opening.offer(table.store, table.code)
    else:
        found = table.store.read(lambda entries: unfinished.find(entries, str(key)))
    if found is None:
        table.refresh()
        raise RecordError(opening.GONE)
    live = table.live

    def go_back() -> None:
        if live.journal.is_looking_back:
            live.look_at(live.journal.line.match)
        table.close_setup()

    if live.saved_as == found.version:
        table.change(go_back)
    else:
        stored = opening.open_unfinished(table.store, table.code, found.key)
        table.replace(SavedGame.of(stored, table.store))


def follow_later_play(table: Controller) -> bool:
    """Show what another table has since made of this match, if one has, and say whether one has."""
    later = table.live.autosave.later_play() if table.live.autosave else None
    if later is None:
        return False
    is_unfinished = isinstance(later, unfinished.UnfinishedMatch)
    opened = opening.open_unfinished if is_unfinished else opening.open_finished
    try:
        live = SavedGame.of(opened(table.store, table.code, later.key), table.store)
    except RecordError:
        # This table then plays a line of its own, which is kept beside the other.
        return False
    live.notice = _WENT_ON
    table.replace(live)
    return True


def discard(table: Controller, intent: dict[str, Any]) -> None:
    table.store.write(unfinished.discard(_key(intent)))


def erase(table: Controller, intent: dict[str, Any]) -> None:
    table.store.write(stats.erase_the_rest())


def replay(table: Controller, intent: dict[str, Any]) -> None:
    at_end = checks.switch("at_end", intent.get("at_end"))
    detour(table, Replay(table.store, table.code, _key(intent), intent.get("round"), at_end))


def practise(table: Controller, intent: dict[str, Any]) -> None:
    # Imported here, so that a table for play opens without the experiments.
    from ...storage.practice import Sitting
    from .practice import Practice

    detour(table, Practice(Sitting.of_those_due(table.store)))


def note_verdict(table: Controller, match: Match, verdict: Verdict) -> None:
    if verdict.better is not None:
        from ...storage.practice import keep_mistake

        keep_mistake(table.store, match, verdict)


def detour(table: Controller, live: LiveGame) -> None:
    """Put a game on the table for a while. The start screen brings back the one before it."""

    def leave() -> None:
        parked = table.parked or (table.live, table.has_dealt)
        table.replace(live)
        table.parked = parked

    table.change(leave)


def open_setup(table: Controller) -> None:
    live, has_dealt = table.parked or (table.live, table.has_dealt)

    def come_back() -> None:
        if table.parked:
            table.replace(live, live.switches)
            live.catch_up()
            live.look_at(live.match)
        live.screen.uncovered = None
        table.code.take_from(live.match, live.seating)
        table.in_setup, table.has_dealt = True, has_dealt

    table.locked(lambda: table.change(come_back), also=live.game)


def _history(table: Controller, intent: dict[str, Any]) -> object:
    # Another table may have played since the screen behind the panel was drawn.
    table.refresh()
    return answers.whole_record(table.store)


def _key(intent: dict[str, Any]) -> str:
    key = intent.get("key")
    if not isinstance(key, str):
        checks.refuse("key", "a text", key)
    return checks.sendable(key)


QUESTIONS: dict[str, Callable[[Controller, dict[str, Any]], object]] = {
    "history": _history,
    "rounds": lambda table, intent: answers.rounds(table.store, table.code, _key(intent)),
    "rated": lambda table, _: answers.rated(table.store, table.live),
}
