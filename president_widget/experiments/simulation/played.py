"""The places, points and lengths of the rounds that bots have played."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple
from zlib import crc32

from ...bots.compiled_bots import Rounds, no_rounds
from ...game.position import Position


class Played(NamedTuple):
    """Some matches. The first three are memoryviews with a dimension for each "by"."""

    places: Any  # By match, round and seat.
    decisions: Any  # By match and round.
    points: Any  # As the places.
    # By match, where a user's code took part: only built-in code is sure to play the same again.
    checksums: Sequence[int] = ()

    def flat(self) -> tuple[Any, Any, Any]:
        """The places, the decisions and the points, round after round."""
        return self.places.obj, self.decisions.obj, self.points.obj


def checksum(end: Position) -> int:
    """A number that tells a round from any that was played otherwise. A match's is their sum."""
    moves = "|".join(str(decision.move) for decision in end.history)
    return crc32(f"{end.places} {moves}".encode())


def played_in(matches: Iterable[Iterable[tuple[Position, int]]], is_checked: bool) -> Played:
    """From the end of each round, and the decisions made in it before the bots took over."""
    rounds, checksums = no_rounds(), []
    for match in matches:
        checksums.append(0)
        for end, made in match:
            rounds.places.extend(end.state.places[: len(end.hands)])
            rounds.decisions.append(len(end.history) - made)
            rounds.points.extend(end.state.points[: len(end.hands)])
            checksums[-1] += is_checked and checksum(end)
    played = played_of(rounds, len(end.hands), len(rounds.decisions) // len(checksums))
    return played._replace(checksums=checksums) if is_checked else played


def played_of(rounds: Rounds, players: int, length: int) -> Played:
    """For matches of one length."""
    shape = len(rounds.decisions) // length, length
    return Played(
        _shaped(rounds.places, *shape, players),
        _shaped(rounds.decisions, *shape),
        _shaped(rounds.points, *shape, players),
    )


def _shaped(numbers: Any, *shape: int) -> memoryview:
    return memoryview(numbers).cast("B").cast(numbers.typecode, shape)
