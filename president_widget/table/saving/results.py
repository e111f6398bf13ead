"""What the end of a round adds to the rating, and the end of a match to the history."""

import json
from collections.abc import Callable
from functools import partial
from time import time
from zlib import crc32

from ... import words
from ...engine import records
from ...engine.match import Match
from ...engine.openings import deal
from ...engine.position import Position
from ...games.nearest import game_name, preset_of
from ...games.when import When
from ...storage import history, ratings
from ...storage.eligibility import Eligibility
from ...storage.store import Capacity, Entries
from ..seating import Seating
from .own_code import stored

Change = Callable[[Entries], None]


def rating_change(end: Position, seed: int, seating: Seating) -> Change | None:
    """For a round that one person played unaided. It must be a whole deal, among rated bots."""
    rules, game = end.setup.rules, preset_of(end.setup.rules)
    rated = ratings.bot_ratings().get(game, {})
    bots = [rated[bot] for bot in seating.bots if isinstance(bot, str) and bot in rated]
    if (
        end.standing is None
        or len(bots) != rules.players - 1
        or not all(isinstance(rule, When) for rule in rules.extra)
        or end.setup.opening.hands != deal(rules, seed, end.setup.number)[0]
    ):
        return None
    places = list(end.standing.places)
    own = places.pop(seating.people[0])
    rivals, checksum, now = list(zip(bots, places, strict=True)), deal_checksum(end), int(time())
    return partial(ratings.count, game=game, place=own, bots=rivals, deal=checksum, time=now)


def deal_checksum(position: Position) -> int:
    return crc32("/".join(map(" ".join, position.setup.opening.hands)).encode())


def history_change(end: Match, seating: Seating, marks: Eligibility, capacity: Capacity) -> Change:
    data = stored(end, seating) | {"rounds": list(map(records.round_data, end.rounds))}
    people, scores = seating.people, end.position.tally.scores
    seat = max(people, key=scores.__getitem__)
    place = 1 + sum(score > scores[seat] for score in scores)
    summary = history.Summary(
        key=marks.key,
        time=int(time()),
        game=game_name(end.rules),
        players=len(scores),
        seat=seat,
        opponents=opponents(seating),
        rounds=len(end.rounds),
        result="shared screen" if len(people) > 1 else "won" if place == 1 else "lost",
        place=place,
        points=scores[seat],
        # On a shared screen every round is marked as scripted, to keep it from the statistics.
        unaided=not (marks.aided or (marks.scripted and len(people) == 1)),
        characters=len(json.dumps(data)),
    )
    return partial(history.keep, summary=summary, data=data, capacity=capacity)


def opponents(seating: Seating) -> str:
    """Such as "Hard", or "People and Easy"."""
    bots = {seating.label(s) for s in range(len(seating.players)) if s not in seating.people}
    return words.listed([*(["People"] if len(seating.people) > 1 else []), *sorted(bots)])
