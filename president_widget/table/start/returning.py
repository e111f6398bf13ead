"""What the start screen shows to someone who has played before."""

from __future__ import annotations

from time import time
from typing import TYPE_CHECKING, Any

from ...storage import mistakes, ratings, waiting
from ...storage.entries import Entries
from ...storage.store import Store
from ..options import DIFFICULTIES
from ..saving.own_code import OwnCode

if TYPE_CHECKING:
    from .. import protocol


def returning(store: Store, code: OwnCode) -> dict[str, Any]:
    """It reads no finished match, so a long history does not slow a table."""

    def read(entries: Entries) -> dict[str, Any]:
        slots = waiting.waiting(entries)
        replaced = waiting.replaced_by(slots, store.capacity.unfinished, from_cell=False)
        unfinished: list[protocol.Unfinished] = [
            {
                "key": slot.key,
                "heading": str(slot.head.get("heading")),
                "opponents": str(slot.head.get("opponents", "")),
                "time": slot.time,
                "needs": code.lacking(slot.head),
                "next_to_go": slot in replaced and slot.is_begun,
            }
            for slot in slots
        ]
        return {
            "unfinished": unfinished,
            "resume": next((each["heading"] for each in unfinished if not each["needs"]), None),
            "ratings": {rating.game: level(rating) for rating in ratings.ratings(entries)},
            "mistakes_due": practice_counts(entries)["due"],
        }

    return store.read(read)


def level(rating: ratings.Rating) -> protocol.Level:
    return {
        "rating": round(rating.value),
        "provisional": rating.rounds < ratings.PROVISIONAL_ROUNDS,
        "suggested": ratings.nearest_level(rating, DIFFICULTIES).capitalize(),
    }


def practice_counts(entries: Entries) -> protocol.PracticeCounts:
    known, now = mistakes.mistakes(entries), time()
    dues = [each.due for each in known if each.left]
    later = [due for due in dues if due > now]
    return {
        "due": len(dues) - len(later),
        "later": len(later),
        "learned": len(known) - len(dues),
        "next": min(later, default=None),
    }
