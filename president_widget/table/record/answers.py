"""What the page is shown of the record."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...engine.position import Position
from ...games.nearest import preset_of
from ...games.presets import PRESETS
from ...games.standings import tier
from ...storage import history, ratings
from ...storage.store import Entries, Store
from ..options import DIFFICULTIES
from ..saving.own_code import OwnCode
from ..saving.results import deal_checksum
from ..start.returning import level, practice_counts
from .detours import finished_match

if TYPE_CHECKING:
    from .. import protocol


def whole_record(store: Store) -> protocol.PlayerRecord:
    def read(entries: Entries) -> protocol.PlayerRecord:
        return {
            "matches": list(map(_row, reversed(history.summaries(entries)))),
            "limit": store.capacity.matches,
            "ratings": [_chart(entries, r) for r in ratings.ratings(entries) if r.game in PRESETS],
            "practice": practice_counts(entries),
        }

    return store.read(read)


def rounds(store: Store, code: OwnCode, key: str) -> protocol.FinishedRounds:
    match, seating = finished_match(store, code, key)
    scores, people = match.position.tally.scores, seating.people
    seat = max(people, key=scores.__getitem__, default=0)
    steps = _steps(store, match.position)
    return {
        "rounds": [
            {
                "round": end.setup.number,
                "title": standing.titles[seat],
                "tier": tier(standing.places[seat], len(scores)),
                "points": standing.points[seat],
                "rated": steps.get(deal_checksum(end)),
            }
            for end in match.rounds
            if (standing := end.standing)
        ],
        "can_review": len(people) == 1,
    }


def rated(store: Store, end: Position) -> protocol.Rated | None:
    return _steps(store, end).get(deal_checksum(end)) if end.standing else None


def _steps(store: Store, position: Position) -> dict[int, protocol.Rated]:
    steps = store.read(lambda entries: ratings.steps(entries, preset_of(position.setup.rules)))
    return {step.deal: {"rating": step.rating, "change": step.change} for step in steps}


def _row(summary: history.Summary) -> protocol.FinishedMatch:
    return {
        "key": summary.key,
        "time": summary.time,
        "game": summary.game,
        "players": summary.players,
        "opponents": summary.opponents,
        "rounds": summary.rounds,
        "result": summary.result,
        "place": summary.place,
        "points": summary.points,
        "unaided": summary.unaided,
    }


def _chart(entries: Entries, rating: ratings.Rating) -> protocol.RatingChart:
    steps, bots = ratings.steps(entries, rating.game), ratings.bot_ratings().get(rating.game, {})
    start = [[step.time, step.rating - step.change] for step in steps[:1]]
    return {
        **level(rating),
        "game": PRESETS[rating.game].label,
        "rounds": rating.rounds,
        "trail": [*start, *([step.time, step.rating] for step in steps)],
        "bots": {name.capitalize(): bots[name] for name in DIFFICULTIES if name in bots},
    }
