"""What the page may do with the record, and with the matches that wait."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from ... import checks
from ...engine.game import game_of
from ...engine.match import Match
from ...errors import RecordError
from ...storage import waiting
from .. import autosave
from ..controller import Controller
from ..live_game import LiveGame
from . import answers, history
from .detours import Replay

if TYPE_CHECKING:
    from ...experiments.coaching.verdicts import Verdict


def resume(table: Controller, key: object = None) -> None:
    """Open an unfinished match, by default the latest, or go back to it if it is on the table."""
    if key is None:
        slot = autosave.offer(table.store, table.code)
    else:
        slot = next((each for each in table.store.read(waiting.waiting) if each.key == key), None)
    if slot is None:
        raise RecordError(autosave.GONE)
    if table.live.autosave.is_in(slot):
        table.change(table.close_setup)
        return
    saved = autosave.load(table.store, slot.key, table.code)
    live = LiveGame(game_of(saved.match), saved.seating, table.store, saved.eligibility)
    live.timeline.end, live.is_chosen = saved.end, True
    live.is_held = saved.match is not saved.end
    table.replace(live)


def discard(table: Controller, intent: dict[str, Any]) -> None:
    table.store.write(partial(waiting.discard, key=_key(intent)))


def erase(table: Controller, intent: dict[str, Any]) -> None:
    table.store.write(history.erase)


def replay(table: Controller, intent: dict[str, Any]) -> None:
    at_end = checks.switch("at_end", intent.get("at_end"))
    detour(table, Replay(table.store, table.code, _key(intent), intent.get("round"), at_end))


def practise(table: Controller, intent: dict[str, Any]) -> None:
    # Imported here, so that a table for play opens without the experiments.
    from .practice import Practice, Sitting

    detour(table, Practice(Sitting.of_those_due(table.store)))


def note_verdict(table: Controller, match: Match, verdict: Verdict) -> None:
    if verdict.better is not None:
        from .practice import keep_mistake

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
            table.replace(live)
            live.catch_up()
            live.go_to(live.match, jump=True)
        table.code.take_from(live.match, live.seating)
        table.in_setup, table.has_dealt = True, has_dealt

    table.locked(lambda: table.change(come_back), also=live.game)


def _key(intent: dict[str, Any]) -> str:
    key = intent.get("key")
    if not isinstance(key, str):
        checks.refuse("key", "a text", key)
    return checks.sendable(key)


QUESTIONS: dict[str, Callable[[Controller, dict[str, Any]], object]] = {
    "history": lambda table, _: answers.whole_record(table.store),
    "rounds": lambda table, intent: answers.rounds(table.store, table.code, _key(intent)),
    "rated": lambda table, _: answers.rated(table.store, table.live.match.position),
}
