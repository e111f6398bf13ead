"""A match as a still picture of the table."""

from collections.abc import Container, Sequence

from .. import words
from ..render.pictures import SeatPicture, table_svg
from .match import Match
from .position import Position


def passed_and_skipped(position: Position) -> dict[int, str]:
    """The seats whose last turn on this pile was a "pass" or a "skip"."""
    marks: dict[int, str] = {}
    for event in position.events:
        if event.kind == "clear":
            marks.clear()
        elif event.kind in ("pass", "skip") and event.seat is not None:
            marks[event.seat] = event.kind
        elif event.kind == "play" and event.seat in marks:
            del marks[event.seat]
    return {seat: mark for seat, mark in marks.items() if seat != position.turn}


def match_svg(
    match: Match, shown: Container[int], *, bottom: int = 0, names: Sequence[str] | None = None
) -> str:
    """Draw a match with the hands of the `shown` seats face up."""
    position, tally = match.position, match.position.tally
    names = names or [f"Seat {seat}" for seat in range(match.rules.players)]
    marks = passed_and_skipped(position)
    seats = []
    for seat, (hand, place) in enumerate(zip(position.hands, position.places, strict=True)):
        score = tally.scores[seat]
        points = f"{score} point{'' if abs(score) == 1 else 's'}"
        mark = {"pass": "Passed", "skip": "Skipped"}.get(marks.get(seat, ""), "")
        seats.append(
            SeatPicture(
                name=names[seat],
                detail=" · ".join(filter(None, [tally.titles[seat], points])),
                cards=hand if seat in shown else None,
                size=len(hand),
                status=words.ordinal(place) if place else mark,
                in_turn=seat == position.turn,
            )
        )
    return table_svg(seats, pile=position.pile, caption=_caption(match, names), bottom=bottom)


def _caption(match: Match, names: Sequence[str]) -> str:
    position = match.position
    if match.winners:
        return f"{words.listed([names[seat] for seat in match.winners])} won the match"
    if position.turn is None:
        return f"Round {match.round} is over"
    revolution = " · ranks reversed" if position.reversed else ""
    return f"Round {match.round} · {names[position.turn]} to {position.task}{revolution}"
