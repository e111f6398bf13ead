"""Convert a room that was saved in format 1, which had seats but no people, to format 2."""

from collections.abc import Callable, Sequence
from typing import Any

from .... import checks
from ....storage.entries import new_id
from ..plan import RoomPlan

_MAX_MATCHES = 10_000


def migrated(
    tables: Sequence[dict[str, Any]], plan: RoomPlan, has_file: Callable[[int, int], bool]
) -> dict[str, Any]:
    """A table's last match counts for those who have its seats, as it did in that format.

    Nothing says who played the earlier ones, so they are kept and count for nobody.
    """
    people: dict[str, Any] = {}
    new_tables = []
    for index, table in enumerate(tables):
        last = checks.whole("match", table.get("match"), 1, _MAX_MATCHES)
        old = checks.row(
            "seats", table.get("seats"), plan.rules.players, "seat", checks.json_object
        )
        seats, sitters = [], []
        for number, seat in enumerate(old):
            id, name, bot = seat.get("link") and new_id(), seat.get("name"), seat.get("bot")
            if id:
                people[id] = {
                    "name": name or f"Player {plan.seat_count(index, number)}",
                    "named": name is not None,
                    "come": seat.get("taken"),
                    # Once a guest has taken a seat, its own link must open it no longer.
                    "token": seat.get("guest") or seat["link"],
                }
            seats.append({"person": id, "bot": bot, "name": None if id else name})
            label = bot.capitalize() if isinstance(bot, str) else _own_bot(plan, number)
            is_persons = id and (seat.get("taken") or not bot)
            sitters.append({"person": id} if is_persons else {"bot": label})
        stints = [[{"from": 0, **who}] for who in sitters]
        earlier = [{"number": n, "stints": []} for n in range(1, last) if has_file(index, n)]
        matches = [*earlier, {"number": last, "sitters": sitters, "stints": stints}]
        new_tables.append({"started": table.get("started"), "seats": seats, "matches": matches})
    return {"closed": False, "people": people, "tables": new_tables}


def _own_bot(plan: RoomPlan, seat: int) -> str:
    return "Hard" if seat in plan.seating.people else plan.seating.label(seat)
