"""Games that are opened from the record. Nothing that happens in them is saved or counted."""

from __future__ import annotations

from ... import checks
from ...engine.game import game_of
from ...engine.match import Match
from ...errors import PresidentError, RecordError
from ...storage import history
from ...storage.store import Store
from ..live_game import LiveGame
from ..saving.own_code import OwnCode
from ..seating import Seating
from ..timeline import end_of_round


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
        super().__init__(game_of(shown), seating, store)
        self.timeline.end, self.is_held = end, True

    def go_to(self, match: Match, *, jump: bool = False) -> None:
        """The next round waits at its deal, as the first did."""
        super().go_to(match, jump=jump or match.round > self.match.round)


def finished_match(store: Store, code: OwnCode, key: str) -> tuple[Match, Seating]:
    data = store.read(lambda entries: history.whole_match(entries, key))
    if data is None:
        raise RecordError("That match is damaged, or is no longer kept.")
    try:
        match = code.match(data, data.get("rounds"))
        return match, code.seating(data, match.rules.players)
    except PresidentError as error:
        raise RecordError(f"That match cannot be opened. {error}") from error
