"""Ask the engine for the chance that a question names, from what the learner can see."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from ... import checks
from ...cards import read_cards
from ...errors import PresidentError
from ...game.unknown import written_seats
from ...game.view import view_of
from ...rules.rules import deck_for, whole_deck
from .. import fields
from .goals import Start
from .patterns import read_pattern

if TYPE_CHECKING:
    from ...experiments.estimates import Estimate


def read_event(value: object, start: Start, open_hands: bool) -> dict[str, Any]:
    """The fields of a question's `odds`, each in its one clean form."""
    given, rules = (
        fields.table("It", value, ("seat", "holds", "at_least", "beaten")),
        start.match.rules,
    )
    _check_premises(start, open_hands)
    event: dict[str, Any]
    if given.keys() == {"beaten"}:
        event = {"beaten": str(read_pattern(rules, given["beaten"]))}
    elif given.keys() - {"at_least"} == {"seat", "holds"}:
        names = read_cards(given["holds"], deck_for(rules))
        event = {
            "seat": checks.whole("seat", given["seat"], 0, rules.players - 1),
            "holds": " ".join(sorted(name.card or name.rank for name in names)),
            "at_least": checks.whole(
                "at_least", given.get("at_least", 1), 1, len(whole_deck(rules))
            ),
        }
    else:
        raise PresidentError('Write { seat = 1, holds = "A" } or { beaten = "K K" }.')
    # So that whatever the engine refuses is refused when the lesson loads.
    chance_of(event, start, samples=2)
    return event


def chance_of(event: dict[str, Any], start: Start, samples: int = 2_000) -> Estimate:
    # Imported here, since most lessons ask for no chance.
    from ...experiments.probability.chances import odds

    chances = odds(view_of(start.match.position, start.seat), samples=samples)
    if "beaten" in event:
        return chances.beaten(event["beaten"])
    return chances.holds(event["seat"], event["holds"], event["at_least"])


def _check_premises(start: Start, open_hands: bool) -> None:
    """The learner must see just what the engine assumes."""
    position = start.match.position
    setup, others = position.setup, {*written_seats(position)} - {start.seat}
    if open_hands and any(position.hands[seat] for seat in others):
        raise PresidentError(
            "A chance needs the other hands face down. "
            "Give them as numbers, or set open_hands = false."
        )
    if setup.opening.played is None and len(setup.in_play) < len(whole_deck(setup.rules)):
        raise PresidentError(
            "The learner cannot see which cards are out of play. "
            "Give the other hands as numbers, or list the cards that were played."
        )
