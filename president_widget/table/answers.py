"""What the page asks for only when it is wanted, so that the snapshot stays small."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .. import words
from ..engine.match import Match
from ..games import describe
from ..games.rules import Rules
from ..games.standings import tier
from .snapshot import Sight
from .timeline import Timeline

if TYPE_CHECKING:
    from . import protocol

_ROUNDS_AT_A_TIME = 20


def rules_text(rules: Rules) -> list[protocol.RulesSection]:
    sections = describe.sections(rules) | {"Tips": describe.tips(rules)}
    return [{"heading": heading, "items": items} for heading, items in sections.items()]


def standings(match: Match, before: int, rounds_ended: int) -> protocol.Standings:
    counted, players = match.rounds[:rounds_ended], match.rules.players
    tally = counted[-1].tally if counted else match.rounds[0].setup.before
    finished = [position for position in counted[: before - 1] if position.standing]
    rounds: list[protocol.RoundStanding] = [
        {
            "round": position.setup.number,
            "titles": list(standing.titles),
            "tiers": [tier(place, players) for place in standing.places],
            "points": list(standing.points),
        }
        for position in finished[-_ROUNDS_AT_A_TIME:]
        if (standing := position.standing)
    ]
    return {"rounds": rounds, "totals": [*tally.scores], "presidencies": [*tally.presidencies]}


def log(sight: Sight, number: int) -> protocol.Log:
    events = sight.match.rounds[number - 1].events
    return {"round": number, "lines": [{"seat": e.seat, "text": sight.told(e)} for e in events]}


def lines(timeline: Timeline) -> protocol.Timeline:
    return {
        "rounds": [position.setup.before.decisions for position in timeline.end.rounds],
        "lines": [
            {
                "line": line,
                "label": f"Left in round {end.round}, after {words.counted(end.decisions, 'move')}",
                "length": end.decisions,
            }
            for line, end in enumerate(timeline.left)
        ],
    }
