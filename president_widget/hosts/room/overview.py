"""The summary of tables, seats and standings that a device is sent. It holds no cards."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import TYPE_CHECKING

from ...errors import PresidentError
from ...rules.nearest import game_name
from ...rules.presets import PRESETS
from ...rules.rules import Rules
from ...seating import HUMAN
from .devices import Device, Request
from .state.standings import PlayerTotal

if TYPE_CHECKING:
    from .live_room import LiveRoom
    from .protocol import Asking, GameChoice, HostsPart, Overview


def overview_for(
    room: LiveRoom, device: Device, standings: Callable[[], list[PlayerTotal]]
) -> Overview:
    overview: Overview = {
        "role": device.role,
        "game": game_name(room.tables[device.table].controller.live.match.rules),
        "tables": [table.summary for table in room.tables],
        "table": device.table,
        "seat": device.seat,
    }
    if device.request:
        overview["asking"] = _asking(room, device.request)
    if device.role in ("watcher", "host"):
        overview["standings"] = [
            {"name": row.name, "table": row.table, "rounds": row.rounds, "points": row.points}
            for row in standings()
            if row.player == HUMAN
        ]
    if device.role == "host":
        overview["host"] = _hosts_part(room, device.table)
    return overview


def _asking(room: LiveRoom, request: Request) -> Asking:
    known = room.state.people.named(request.name)
    return {"id": request.id, "name": request.name, "is_known": bool(known and known.has_come)}


def _hosts_part(room: LiveRoom, index: int) -> HostsPart:
    address, tokens = room.address, room.state.tokens
    errors = [
        f"Table {number}: {error}" if len(room.tables) > 1 else error
        for number, table in enumerate(room.tables, 1)
        if (error := table.controller.live.error)
    ]
    return {
        "join": address.invitation(tokens.join),
        "watch_link": address.link(tokens.watch),
        "reach": address.reach,
        "is_local": address.is_local,
        "problems": [*errors, *filter(None, [room.problem])],
        "asking": [_asking(room, device.request) for device in room.devices if device.request],
        "games": _games_for(room.plan.rules.players),
        "earlier": [
            {"number": each.number, "game": game_name(each.match.rules)}
            for each in room.state.tables[index].matches[:-1]
        ],
    }


@cache
def _games_for(players: int) -> list[GameChoice]:
    games: list[GameChoice] = []
    for name, preset in PRESETS.items():
        # A preset's deck may be too small for so many.
        with suppress(PresidentError):
            Rules.preset(name).replace(players=players)
            games.append({"name": name, "label": preset.label})
    return games
