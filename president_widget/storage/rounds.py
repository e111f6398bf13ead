"""The rounds that a person has finished lately. Statistics and ratings are worked out from them."""

from collections.abc import Iterable
from typing import Any, NamedTuple
from zlib import crc32

from .entries import Entries

_KIND = "played"
_MOST_RATING = 10_000


class PlayedRound(NamedTuple):
    # The id of its match, its number, and a checksum that tells this ending from a second try's.
    match: str
    number: int
    ending: int
    # In seconds since 1970.
    time: float
    place: int
    unaided: bool
    # The preset in which it is rated, or "" if it is not.
    game: str
    # A checksum of the cards dealt, and each bot's rating and place.
    deal: int
    bots: list[list[int]]

    @property
    def key(self) -> str:
        return round_key(self.match, self.number, self.ending)

    @property
    def entry(self) -> str:
        """The same for every ending of the round, of which only the first is kept."""
        return f"{_KIND} {self.match} {self.number}"


def round_key(match: str, number: int, ending: int) -> str:
    return f"{match} {number} {ending}"


def checksums(data: dict[str, Any]) -> tuple[int, int]:
    """Of the deal and of the moves, from a round as it stands in a saved match."""
    return _checksum(data["hands"]), _checksum(data["moves"])


def recent_rounds(entries: Entries) -> list[PlayedRound]:
    """Oldest first."""
    rows = (entries.get_row(f"{_KIND} {name}", PlayedRound) for name in entries.names(_KIND))
    return sorted((row for row in rows if row and _is_sound(row)), key=lambda row: row.time)


def _checksum(texts: Iterable[str]) -> int:
    return crc32("/".join(texts).encode())


def _is_sound(played: PlayedRound) -> bool:
    return all(
        type(bot) is list and list(map(type, bot)) == [int, int] and abs(bot[0]) < _MOST_RATING
        for bot in played.bots
    )
