"""What is kept of the rounds that bots have played."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from ...bots.runner import Rounds, in_rows
from ...engine.position import Position


class Played(NamedTuple):
    """Some matches."""

    places: Any  # By match, round and seat.
    decisions: Any  # By match and round.
    points: Any  # As the places.
    # By match, where a user's code took part: only built-in code is sure to play the same again.
    checksums: Sequence[int] = ()


def checksum(end: Position) -> int:
    """A number that tells a round from any that was played otherwise. A match's is their sum."""
    moves = "|".join(str(decision.move) for decision in end.history)
    return crc32(f"{end.places} {moves}".encode())


def played_in(matches: Iterable[Iterable[tuple[Position, int]]], is_checked: bool) -> Played:
    """From the end of each round, and the decisions made in it before the bots took over."""
    rows: list[list[tuple[Any, ...]]] = [
        [
            (end.places, len(end.history) - made, points_at(end), is_checked and checksum(end))
            for end, made in rounds
        ]
        for rounds in matches
    ]
    places, decisions, points, sums = ([[r[n] for r in row] for row in rows] for n in range(4))
    return Played(places, decisions, points, list(map(sum, sums)) if is_checked else ())


def played_of(rounds: Rounds, players: int, length: int) -> Played:
    """From the compiled engine's answer, for matches of one length."""
    places, points = (in_rows(each, players) for each in (rounds.places, rounds.points))
    return Played(*(in_rows(each, length) for each in (places, rounds.decisions, points)))


def points_at(position: Position) -> list[int]:
    """By seat, and true for each that has its place."""
    return position.state.points[: len(position.hands)]
