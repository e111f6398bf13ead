"""A finished match on the table again. Nothing that happens in it is saved or counted."""

from __future__ import annotations

from ... import checks
from ...game.game import game_of
from ...game.lines import end_of_round
from ...storage.matches.opening import finished_match
from ...storage.matches.own_code import OwnCode
from ...storage.store import Store
from ..played_game import PlayedGame


class Replay(PlayedGame):
    """A finished match, at the deal or the end of one of its rounds."""

    def __init__(self, store: Store, code: OwnCode, key: str, number: object, at_end: bool) -> None:
        end, seating = finished_match(store, code, key)
        shown = end_of_round(end, checks.whole("round", number, end.first_round, end.round))
        if not at_end:
            shown = shown.at(shown.position.setup.before.decisions)
        super().__init__(game_of(shown), seating)
        self.timeline.end, self.is_held = end, True
        self.journal.id = key

    def next_round(self) -> None:
        """It waits at its deal, as the first did."""
        self.look_at(self.match.next_round())
