"""Pick a few games worth replaying, such as the leaders' meeting or an upset."""

from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import NamedTuple

from ..words import ordinal
from .deals import rotated
from .scorebook import PlayedDeal, Scorebook


class Highlight(NamedTuple):
    title: str
    story: str
    games: dict[str, int]  # By the entry to watch.


class _Finish(NamedTuple):
    """What an entry made of a seat in a round."""

    rank: int
    name: str
    game: int
    seat: int
    place: int


def highlights(book: Scorebook, ranking: Sequence[str]) -> list[Highlight]:
    """Of the entries in `ranking`, in rounds without a fault."""
    ranks = {name: rank for rank, name in enumerate(ranking, 1)}
    best: dict[str, tuple[tuple[int, ...], _Finish, _Finish]] = {}
    names = book.head.names
    for number, deal in enumerate(book.deals()):
        for upper, lower in permutations(_seats(number, deal, names, ranks), 2):
            if upper.rank < lower.rank:
                for title, merit in _merits(upper, lower):
                    if title not in best or merit > best[title][0]:
                        best[title] = merit, upper, lower
    return [tell(title, *best[title][1:]) for title, tell in _STORIES.items() if title in best]


def _seats(
    number: int, deal: PlayedDeal, names: Sequence[str], ranks: dict[str, int]
) -> Iterator[_Finish]:
    for rotation, played in enumerate(deal.rounds):
        if not played.faults:
            for seat, entry in enumerate(rotated(deal.table, rotation)):
                if rank := ranks.get(names[entry]):
                    game = number * len(deal.rounds) + rotation
                    yield _Finish(rank, names[entry], game, seat, played.places[seat])


def _merits(upper: _Finish, lower: _Finish) -> Iterator[tuple[str, tuple[int, ...]]]:
    lead = lower.place - upper.place
    if upper.seat == lower.seat and lead > 0:
        yield "The same cards", (-upper.rank, lead, -lower.rank)
    if upper.game == lower.game and lead > 0:
        yield "The leaders meet", (-lower.rank, -upper.rank, -lower.place)
    if upper.game == lower.game and lower.place == 1:
        yield "An upset", (lower.rank - upper.rank, upper.place)


def _meeting(title: str, upper: _Finish, lower: _Finish) -> Highlight:
    first, second = sorted([upper, lower], key=lambda seat: seat.place)
    story = f"{_finish(first)}, and {_finish(second)}."
    return Highlight(title, story, {first.name: first.game})


def _same_cards(title: str, upper: _Finish, lower: _Finish) -> Highlight:
    story = f"With one hand in one seat, {_finish(upper)}, and {_finish(lower)}."
    return Highlight(title, story, {upper.name: upper.game, lower.name: lower.game})


def _finish(seat: _Finish) -> str:
    return f"{seat.name} (rank {seat.rank}) came {ordinal(seat.place)}"


_STORIES = {"The leaders meet": _meeting, "The same cards": _same_cards, "An upset": _meeting}
