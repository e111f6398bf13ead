"""A match as the page draws it, through one pair of eyes."""

from __future__ import annotations

from collections.abc import Container, Iterable
from typing import TYPE_CHECKING, Literal, NamedTuple

from .. import words
from ..engine.events import Event, seen_by, sentence
from ..engine.match import Match
from ..engine.moves import by_rank, ranks_of
from ..engine.position import Cards
from ..engine.scene import passed_and_skipped
from ..errors import IllegalMove
from ..games.standings import tier
from .options import departures, preset_of
from .seating import Seating

if TYPE_CHECKING:
    from .protocol import Choice, Exchange, GameEvent, Result, ResultRow, Scene, Seat

_SHOWN_PLAYS = 3
_PAGE_KINDS = {"tribute": "give", "gift": "give", "demote": "out"}
_MARKS: dict[str, Literal["passed", "skipped"]] = {"pass": "passed", "skip": "skipped"}


class Sight(NamedTuple):
    """A moment of a match, and how much of it may be seen."""

    match: Match
    seating: Seating
    # The seat whose hand shows, or None for an onlooker.
    seat: int | None
    open_hands: bool = False

    def sees(self, seat: int) -> bool:
        return self.open_hands or seat == self.seat

    def seen(self, event: Event) -> Event:
        return event if self.open_hands else seen_by(event, self.seat)

    def told(self, event: Event) -> str:
        return sentence(self.seen(event), self.seating.names)


def cards_on_table(sight: Sight) -> Scene:
    match, position = sight.match, sight.match.position
    plays = [event for event in position.events if event.kind == "play"]
    # A position that was set up can start with a pile that no event played.
    owners = [position.setup.opening.pile_by, *(event.seat for event in plays)]
    pile = list(zip(reversed(owners), reversed(position.trick), strict=False))[:_SHOWN_PLAYS]
    return {
        "heading": heading(match),
        "phase": match.phase,
        "seats": _seats(sight),
        "turn": position.turn,
        "pile": [{"seat": seat, "cards": texts(play.cards)} for seat, play in reversed(pile)],
        "reversed": position.reversed,
        "said": sight.told(position.events[-1]),
        "exchange": _exchange(sight),
        "result": _result(sight),
        "rounds_ended": match.round if position.standing else match.round - 1,
        "at": match.decisions,
    }


def heading(match: Match) -> str:
    rounds = match.next_rules.rounds
    length = f" of {rounds}" if rounds else ""
    variant = " variant" if departures(match.rules).keys() - {"rounds"} else ""
    return f"{preset_of(match.rules).capitalize()}{variant} · Round {match.round}{length}"


def texts(cards: Iterable[str]) -> list[str]:
    return list(map(str, cards))


def events_since(
    sight: Sight, start: int, first_id: int, automatic: Container[int] = ()
) -> list[GameEvent]:
    """This round's events from index `start` on. Those in `automatic` are automatic passes."""
    events = []
    for index, event in enumerate(sight.match.position.events[start:], start):
        text = sight.told(event)
        if index in automatic:
            text = text.removesuffix("passed.") + "could not play, and passed."
        seen = sight.seen(event)
        cards = [] if event.kind == "clear" else texts(seen.cards) or ["back"] * (event.size or 0)
        shown: GameEvent = {
            "id": first_id + index - start,
            "kind": _PAGE_KINDS.get(event.kind, event.kind),
            "seat": event.seat,
            "cards": cards,
            "text": text,
        }
        if event.to is not None:
            shown["to"] = event.to
        if event.place is not None:
            shown["place"] = event.place
        events.append(shown)
    return events


def choice(match: Match) -> Choice:
    """What the seat in turn may do, and why it may not do the rest."""
    position = match.position
    legal = position.legal_moves
    if position.phase == "exchange":
        return {"plays": [], "pass": False, "give": len(legal[0].cards), "reasons": {}}
    plays = [texts(ranks_of(move.cards)) for move in legal if move.cards]
    groups = by_rank(position.hands[match.seat_in_turn()])
    playable = {rank for play in plays for rank in play}
    return {
        "plays": plays,
        "pass": legal[-1].is_pass,
        "give": 0,
        "reasons": {
            str(r): _why_not(match, cards) for r, cards in groups.items() if r not in playable
        },
    }


def _why_not(match: Match, group: Cards) -> str:
    """Why no play can be made from the cards of one rank."""
    size = len(match.position.pile) or 1
    if len(group) < size:
        held = words.counted(len(group), words.rank_word(group[0].rank))
        return f"The pile is {words.set_of(size)}, and you hold only {held}."
    try:
        match.resolve(group[:size])
    except IllegalMove as refusal:
        return str(refusal)
    return "No play can be made with this card now."


def prompt(sight: Sight, is_paused: bool) -> str:
    """What is wanted now."""
    match, position = sight.match, sight.match.position
    if position.turn is None:
        return "The match is over." if match.winners else "The round is over."
    name = sight.seating.names[position.turn]
    if position.turn not in sight.seating.people:
        return f"Paused. Step lets {name} move." if is_paused else f"Waiting for {name}."
    if position.turn != sight.seat:
        return f"Waiting for {name}."
    wanted = _wanted(sight)
    if name == "You":
        return wanted[0].upper() + wanted[1:]
    return f"{name}, {wanted}"


def _wanted(sight: Sight) -> str:
    position = sight.match.position
    legal, pile = position.legal_moves, position.pile
    if position.phase == "exchange":
        trade = position.setup.trades[len(position.history)]
        taker = sight.seating.names[trade.lower]
        return f"choose {words.counted(trade.size, 'card')} to give back to {taker}."
    if not pile:
        return "your lead: play one or more cards of one rank."
    top = words.of_rank(len(pile), pile[0].rank)
    # On a shared screen, the others may read or hear this.
    if legal[0].is_pass and len(sight.seating.people) == 1:
        return f"you have no answer to {top}, so pass."
    verb = "beat" if position.setup.rules.equal_rank == "no" else "match or beat"
    return f"your turn: {verb} {top}{', or pass' if legal[-1].is_pass else ''}."


def _seats(sight: Sight) -> list[Seat]:
    position, rules = sight.match.position, sight.match.rules
    tally, previous = position.tally, position.setup.opening.previous
    marks, names = passed_and_skipped(position), sight.seating.names
    counts_presidencies = preset_of(rules) == "scum"
    seats: list[Seat] = []
    for seat, hand in enumerate(position.hands):
        last_place = previous.index(seat) + 1 if previous else None
        if position.standing:
            last_place = position.standing.places[seat]
        seats.append(
            {
                "name": names[seat],
                "player": sight.seating.label(seat),
                "title": tally.titles[seat],
                "tier": tier(last_place, rules.players) if last_place else None,
                "score": _presidencies(tally.presidencies[seat])
                if counts_presidencies
                else _points(tally.scores[seat]),
                "hand": texts(hand) if sight.sees(seat) else ["back"] * len(hand),
                "mark": _MARKS.get(marks.get(seat, "")),
                "place": position.places[seat],
            }
        )
    return seats


def _points(score: int) -> str:
    shown = f"{score:+}".replace("-", "−") if score else "0"
    return f"{shown} {'pt' if abs(score) == 1 else 'pts'}"


def _presidencies(count: int) -> str:
    return f"{count} {'presidency' if count == 1 else 'presidencies'}"


def _exchange(sight: Sight) -> Exchange | None:
    position, seat = sight.match.position, sight.seat
    trade = next((t for t in position.setup.trades if seat in (t.upper, t.lower)), None)
    # A pass does not end it, since an automatic one can come before the seat has had a look.
    if trade is None or any(e.seat == seat and e.kind == "play" for e in position.events):
        return None
    moved = [event for event in position.events if event.to is not None]
    return {
        "seat": trade.lower if seat == trade.upper else trade.upper,
        "gave": [str(card) for event in moved if event.seat == seat for card in event.cards],
        "got": [str(card) for event in moved if event.to == seat for card in event.cards],
    }


def _result(sight: Sight) -> Result | None:
    match, standing = sight.match, sight.match.position.standing
    if standing is None:
        return None
    totals = match.position.tally.scores
    seats = sorted(range(len(totals)), key=standing.places.__getitem__)
    if match.winners:
        seats.sort(key=lambda seat: -totals[seat])
    rows: list[ResultRow] = [
        {
            "seat": seat,
            "title": standing.titles[seat],
            "tier": tier(standing.places[seat], len(seats)),
            "points": standing.points[seat],
            "total": totals[seat],
        }
        for seat in seats
    ]
    return {"headline": _headline(sight), "rows": rows, "winners": list(match.winners)}


def _headline(sight: Sight) -> str:
    match, names, people = sight.match, sight.seating.names, sight.seating.people
    if len(match.winners) > 1:
        return f"{words.listed([names[seat] for seat in match.winners])} share the win"
    if match.winners:
        name = names[match.winners[0]]
        return "You win the match!" if name == "You" else f"{name} wins the match"
    seat = people[0] if len(people) == 1 else match.position.places.index(1)
    title = match.position.tally.titles[seat]
    cheer = "!" if match.position.places[seat] == 1 else ""
    return f"{names[seat]} {'are' if names[seat] == 'You' else 'is'} {title}{cheer}"
