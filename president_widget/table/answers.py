"""What the page asks for only when it is wanted, so that the snapshot stays small."""

from __future__ import annotations

from collections.abc import Sequence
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


def lines(timeline: Timeline, names: Sequence[str]) -> protocol.Timeline:
    return {
        "rounds": [position.setup.before.decisions for position in timeline.end.rounds],
        "lines": [
            {"line": line, "label": _label(timeline, line, names), "length": end.decisions}
            for line, end in enumerate(timeline.left)
        ],
    }


def _label(timeline: Timeline, line: int, names: Sequence[str]) -> str:
    """A line by the move that sets it apart: "Line 1: You played 7♥ at move 12 of 45"."""
    end = timeline.left[line]
    index = timeline.own_move(end)
    if index == end.decisions:
        return f"Line {line + 1}: other rules, {words.counted(index, 'move')}"
    position = end.rounds[end.at(index).round - 1]
    decision = position.history[index - position.setup.before.decisions]
    if decision.move.is_gift:
        # The cards of the exchange are secret.
        deed = "gave other cards"
    else:
        deed = f"played {words.symbols(decision.move.cards)}" if decision.move.cards else "passed"
    return f"Line {line + 1}: {names[decision.seat]} {deed} at move {index + 1} of {end.decisions}"
