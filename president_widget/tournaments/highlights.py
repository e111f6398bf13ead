"""A few games that tell something about a tournament, found in one pass over its deals."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from ..words import ordinal
from .deals import rotated
from .journal import Deal, Journal


class Highlight(NamedTuple):
    title: str
    story: str
    games: dict[str, int]  # By the entry to watch.


class _Seat(NamedTuple):
    """What an entry made of a seat in a round."""

    rank: int
    name: str
    game: int
    seat: int
    place: int


def highlights(journal: Journal, ranking: Sequence[str]) -> list[Highlight]:
    """Of the entries in `ranking`, in rounds without a fault."""
    ranks = {name: rank for rank, name in enumerate(ranking, 1)}
    best: dict[str, tuple[tuple[int, ...], _Seat, _Seat]] = {}
    names = journal.head.names
    for number, deal in enumerate(journal.deals()):
        for upper, lower in permutations(_seats(number, deal, names, ranks), 2):
            if upper.rank < lower.rank:
                for title, merit in _merits(upper, lower):
                    if title not in best or merit > best[title][0]:
                        best[title] = merit, upper, lower
    return [tell(title, *best[title][1:]) for title, tell in _STORIES.items() if title in best]


def _seats(number: int, deal: Deal, names: Sequence[str], ranks: dict[str, int]) -> Iterator[_Seat]:
    for rotation, played in enumerate(deal.rounds):
        if not played.faults:
            for seat, entry in enumerate(rotated(deal.table, rotation)):
                if rank := ranks.get(names[entry]):
                    game = number * len(deal.rounds) + rotation
                    yield _Seat(rank, names[entry], game, seat, played.places[seat])


def _merits(upper: _Seat, lower: _Seat) -> Iterator[tuple[str, tuple[int, ...]]]:
    lead = lower.place - upper.place
    if upper.seat == lower.seat and lead > 0:
        yield "The same cards", (-upper.rank, lead, -lower.rank)
    if upper.game == lower.game and lead > 0:
        yield "The leaders meet", (-lower.rank, -upper.rank, -lower.place)
    if upper.game == lower.game and lower.place == 1:
        yield "An upset", (lower.rank - upper.rank, upper.place)


def _meeting(title: str, upper: _Seat, lower: _Seat) -> Highlight:
    first, second = sorted([upper, lower], key=lambda seat: seat.place)
    story = f"{_finish(first)}, and {_finish(second)}."
    return Highlight(title, story, {first.name: first.game})


def _same_cards(title: str, upper: _Seat, lower: _Seat) -> Highlight:
    story = f"With one hand in one seat, {_finish(upper)}, and {_finish(lower)}."
    return Highlight(title, story, {upper.name: upper.game, lower.name: lower.game})


def _finish(seat: _Seat) -> str:
    return f"{seat.name} (rank {seat.rank}) came {ordinal(seat.place)}"


_STORIES = {"The leaders meet": _meeting, "The same cards": _same_cards, "An upset": _meeting}
