"""Games that are opened from the record. Nothing that happens in them is saved or counted."""

from __future__ import annotations

from ... import checks
from ...game.game import game_of
from ...storage.store import MemoryStore, Store
from ..live_game import LiveGame
from ..saving.own_code import OwnCode
from ..timeline import end_of_round
from .opening import finished_match


class Detour(LiveGame):
    def save(self) -> None:
        pass


class Replay(Detour):
    """A finished match, at the deal or the end of one of its rounds."""

    def __init__(self, store: Store, code: OwnCode, key: str, number: object, at_end: bool) -> None:
        end, seating = finished_match(store, code, key)
        shown = end_of_round(end, checks.whole("round", number, end.first_round, end.round))
        if not at_end:
            shown = shown.at(shown.position.setup.before.decisions)
        super().__init__(game_of(shown), seating, MemoryStore())
        self.timeline.end, self.is_held = end, True
        self.journal.id = key

    def next_round(self) -> None:
        """It waits at its deal, as the first did."""
        self.look_at(self.match.next_round())
