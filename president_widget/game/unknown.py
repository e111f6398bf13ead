"""Which cards of a game are facts, and which only stand in for cards that nobody has named.

`Game.from_hands` deals made-up cards to a hand that is given as a number, since the engine needs
every hand. The facts are what the seats with written hands know. Later rounds have no such hands.
"""

from collections import Counter

from ..cards import Card, in_order
from ..errors import PresidentError
from .events import Event
from .position import Cards, Position


def unknown_seats(position: Position) -> tuple[int, ...]:
    """The seats whose hands were given as numbers."""
    unknown = position.setup.opening.unknown
    return unknown.seats if unknown else ()


def written_seats(position: Position) -> list[int]:
    """All other seats. The game's facts are what these know together."""
    return [seat for seat in range(len(position.hands)) if seat not in unknown_seats(position)]


def unknown_cards(position: Position) -> tuple[Cards, ...]:
    """For each seat, the cards of its hand that are made up.

    An unknown hand's other cards came from a written hand. A written hand has made-up cards only
    while it holds a tribute that has not been reported.
    """
    if not (seats := unknown_seats(position)):
        return ((),) * len(position.hands)
    known: dict[int, Counter[Card]] = {seat: Counter() for seat in seats}
    for event in position.events:
        if event.seat in known and is_unseen(position, event):
            known[event.seat].clear()
        elif event.seat in known and event.kind != "clear":
            known[event.seat] -= Counter(event.cards)
        elif event.to in known:
            known[event.to].update(event.cards)
    made_up = {seat: Counter(position.hands[seat]) - cards for seat, cards in known.items()}
    made_up |= {event.to or 0: Counter(event.cards) for event in unreported_tributes(position)}
    return tuple(in_order(made_up.get(s, Counter()).elements()) for s in range(len(position.hands)))


def is_unseen(position: Position, event: Event) -> bool:
    """Whether its cards passed from one unknown hand to another."""
    return event.kind != "miss" and {event.seat, event.to} <= set(unknown_seats(position))


def unreported_tributes(position: Position) -> list[Event]:
    """The made-up tributes in written hands. One stands as it is once its taker gives back."""
    unknown, events = position.setup.opening.unknown, position.events
    if not unknown or position.setup.rules.tribute != "best":
        return []
    settled = {*unknown.seats, *(event.seat for event in events if event.kind == "gift")}
    tributes = [event for event in events if event.kind == "tribute" and event.to not in settled]
    return [e for e in tributes if e.seat in unknown.seats and e.seat not in unknown.paid]


def check_known(position: Position, seat: int) -> None:
    """Refuse to reason from a hand that is made up."""
    if seat in unknown_seats(position):
        raise PresidentError(
            f"Seat {seat}'s hand is unknown. Report the moves up to the turn of a seat whose hand "
            "is written, or take one possible deal with game.view(seat).imagine() for such a seat."
        )
    for tribute in unreported_tributes(position):
        if tribute.to == seat:
            raise PresidentError(
                f"Say first what seat {tribute.seat} handed to seat {seat}, "
                f"with report(cards, seat={tribute.seat})."
            )


def played_cards(position: Position) -> Cards:
    """All cards that have been face up in this round, the pile's too, low to high."""
    opening = position.setup.opening
    shown = [c for e in position.events if e.kind in ("play", "discard") for c in e.cards]
    return in_order([*(opening.played or ()), *opening.pile, *shown])
