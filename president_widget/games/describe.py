"""The rules in force, and the advice that fits them, in a player's words."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from .. import words
from ..cards import Card
from .hooks import description
from .standings import FIRST, LAST, SECOND, SECOND_LAST, tier

if TYPE_CHECKING:
    from .rules import Rules

_PASSING = {
    "free": "You may pass even when you could play, and come back in after the next play.",
    "final": "You may pass even when you could play, but then you sit out until the pile clears.",
    "one_lap": "Everyone, the leader too, has one turn on each pile, to play or to pass.",
}


def sections(rules: Rules) -> dict[str, list[str]]:
    """Sentences by heading."""
    parts = {
        "The cards": _cards(rules),
        "Playing": _playing(rules),
        "House rules": _house_rules(rules),
        "Titles and points": _scoring(rules),
        "The exchange": _exchange(rules),
    }
    return {heading: lines for heading, part in parts.items() if (lines := list(part))}


def tips(rules: Rules) -> list[str]:
    strong = ["2s", *["jokers"] * bool(rules.jokers), *["bombs"] * rules.bombs]
    advice = [
        "Get rid of low cards when you lead, a whole group at once.",
        "Break up a group only when it wins you something.",
        f"Save your {words.listed(strong)} for a pile whose lead you need.",
        "Down to an unbeatable play and one other group? Start with the unbeatable one.",
        "Do not pass too often: cards that you never play leave you last.",
    ]
    if any(rules.exchange):
        advice.append("In the exchange, hand back low single cards and hold on to pairs.")
    return advice


def _plural(ranks: Sequence[str], joiner: str) -> str:
    return words.listed([f"{words.rank_word(rank)}s" for rank in ranks], joiner)


def _cards(rules: Rules) -> Iterator[str]:
    yield "Be the first to get rid of all your cards."
    jokers = f" and {words.counted(rules.jokers, 'joker')}" if rules.jokers else ""
    yield f"{words.number(rules.players).capitalize()} players share out " + (
        f"{words.counted(rules.decks, 'deck')}{jokers}."
    )
    top = ", then the joker" if rules.jokers else ""
    yield f"From low to high, the ranks are 3 4 5 6 7 8 9 10 J Q K A 2{top}. Suits do not matter."
    if rules.wild_jokers:
        yield "Jokers are wild: play them on their own, or add them to cards of another rank."
    elif rules.jokers:
        yield "Jokers are played on their own, never with other cards, and their number must match."


def _playing(rules: Rules) -> Iterator[str]:
    opener = words.symbols([Card(rules.first_lead)])
    yield f"Whoever is dealt the {opener} leads the first round, with any cards they like."
    if rules.rounds != 1:
        leader = rules.titles[FIRST if rules.later_lead == "president" else LAST]
        yield f"The {leader} leads each later round."
    yield "The leader plays one or more cards of one rank, and cannot pass."
    count = "at least as many" if rules.larger_sets else "the same number of"
    rank = "a higher rank" if rules.equal_rank == "no" else "the same or a higher rank"
    yield f"Going clockwise, play {count} cards of {rank}, or pass."
    yield _PASSING[rules.passing]
    yield (
        "When nobody is left to answer, the pile clears and whoever played last leads. "
        "If they have gone out, the next player leads."
    )


def _house_rules(rules: Rules) -> Iterator[str]:
    if rules.equal_rank == "skip":
        yield "Playing the pile's own rank skips the next player."
    if rules.clearing_ranks:
        yield (
            f"A play of {_plural(rules.clearing_ranks, 'or')} clears the pile at once. "
            "It must still be a legal play, with the right number of cards."
        )
    if rules.bombs:
        yield (
            "Four or more cards of one rank are a bomb, which beats any pile and clears it at "
            "once. Play it on your turn: never out of turn."
        )
    if rules.complete_set:
        yield "When plays of one rank in a row add up to four or more cards, the pile clears."
    if rules.revolution:
        jokers = " Jokers stay on top." if rules.jokers else ""
        yield (
            "A play of four or more cards is a revolution: the ranks reverse until the next "
            f"revolution or the end of the round.{jokers}"
        )
    if rules.forbidden_finish:
        ranks = _plural(rules.forbidden_finish, "or")
        yield f"If your last play contains {ranks}, you take the worst free place."
    if rules.president_falls:
        yield (
            f"When someone else takes first place, the last round's {rules.titles[FIRST]} is out "
            "at once, in the worst free place."
        )
    yield from map(description, rules.extra)


def _scoring(rules: Rules) -> Iterator[str]:
    yield "Going out takes the best free place. The round ends when only one player holds cards."
    places: dict[int, list[str]] = {}
    for place in range(1, rules.players + 1):
        places.setdefault(tier(place, rules.players), []).append(words.ordinal(place))
    for index, ordinals in places.items():
        points = rules.points[index]
        worth = f"{points:+} point{'' if abs(points) == 1 else 's'}" if points else "no points"
        yield f"{words.listed(ordinals)}: {rules.titles[index]}, {worth}."
    if rules.rounds is None:
        yield "The match goes on until you end it. Then the highest total wins, shared if tied."
    else:
        rounds = words.counted(rules.rounds, "round")
        yield f"The highest total after {rounds} wins, shared if tied."


def _exchange(rules: Rules) -> Iterator[str]:
    pairs = [(FIRST, LAST), (SECOND, SECOND_LAST)][: rules.players // 2]
    trades = [(pair, size) for pair, size in zip(pairs, rules.exchange, strict=False) if size]
    if not trades:
        yield "No cards are exchanged."
    for (upper, lower), size in trades:
        best = "best card" if size == 1 else f"{words.number(size)} best cards"
        yield (
            f"After each deal from round 2, the {rules.titles[lower]} hands the "
            f"{rules.titles[upper]} their {best}. The {rules.titles[upper]} chooses "
            f"{words.counted(size, 'card')} to give back."
        )
