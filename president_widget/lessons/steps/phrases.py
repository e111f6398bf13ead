"""Moves and lines of play in a learner's words."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from ... import words
from ...engine.events import Event
from ...engine.moves import ranks_of
from ..fields import Ranks

PLACES = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth")
# A longer line is cut short, to fit a phone.
_MOST_DEEDS = 7


def cards(ranks: Ranks) -> str:
    """Such as "two 7s" or "a 3 and a king"."""
    return words.listed([words.of_rank(count, rank) for rank, count in Counter(ranks).items()])


def order(ranks: Ranks, is_gift: bool = False) -> str:
    """Such as "play two 7s"."""
    return f"{'give back' if is_gift else 'play'} {cards(ranks)}" if ranks else "pass"


def deed(ranks: Ranks, is_gift: bool = False) -> str:
    """Such as "playing two 7s"."""
    return f"{'giving back' if is_gift else 'playing'} {cards(ranks)}" if ranks else "passing"


def as_sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."


def story(events: Iterable[Event], names: Sequence[str], learner: int) -> str:
    """Such as "Otter plays a king and wins the pile. You play a 4." Passes are left out."""
    deeds = [
        (event.seat, clause)
        for event in events
        if event.seat is not None and (clause := _clause(event, event.seat == learner))
    ]

    def told(part: Sequence[tuple[int, str]], opener: str = "") -> list[str]:
        sentences = []
        for seat, own in groupby(part, key=lambda entry: entry[0]):
            who = "you" if seat == learner else names[seat]
            sentences.append(as_sentence(f"{opener}{who} {words.listed([c for _, c in own])}"))
            opener = ""
        return sentences

    if len(deeds) <= _MOST_DEEDS:
        return " ".join(told(deeds))
    return " ".join([*told(deeds[: _MOST_DEEDS - 3]), *told(deeds[-2:], "in the end ")])


def _clause(event: Event, is_learner: bool) -> str | None:
    place = PLACES[(event.place or 1) - 1]
    forms = {
        "play": ("play", "plays", cards(ranks_of(event.cards))),
        "clear": ("win", "wins", "the pile"),
        "skip": ("are", "is", "skipped"),
        "revolution": ("reverse", "reverses", "the ranks"),
        "out": ("go", "goes", f"out {place}"),
        "demote": ("drop", "drops", f"to {place} place"),
    }
    if event.kind not in forms:
        return None
    you, other, rest = forms[event.kind]
    return f"{you if is_learner else other} {rest}"
