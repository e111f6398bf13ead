"""Turn a finished round or match into the row that statistics, ratings and History use."""

import json
from time import time

from ... import words
from ...bots.master_bot.stand_in import label_under
from ...game import match_file
from ...game.match import Match
from ...game.openings import deal
from ...game.position import Position
from ...rules.hooks import own_classes
from ...rules.nearest import game_name, preset_of
from ...rules.rules import Rules
from ...seating import Seating
from .. import history, ratings, stats
from ..changes import Change
from ..rounds import PlayedRound, checksums, round_key
from ..store import Capacity
from .journal import MatchJournal
from .own_code import stored


def round_played(journal: MatchJournal, end: Position) -> Change:
    """For a match with one person. To be rated, it must be a whole deal among rated bots."""
    assert end.standing
    rules, game, seating = end.setup.rules, preset_of(end.setup.rules), journal.seating
    rated, places = ratings.bot_ratings().get(game, {}), end.standing.places
    is_stand_in = seating.why_as_expert(rules)
    bots = [
        [rated["expert" if bot == "master" and is_stand_in else bot], place]
        for bot, place in zip(seating.players, places, strict=True)
        if isinstance(bot, str) and bot in rated
    ]
    may_be_rated = (
        len(bots) == rules.players - 1
        and not own_classes(rules)
        and end.setup.opening.hands == deal(rules, journal.line.end.seed, end.setup.number)[0]
    )
    cards, ending = checksums(match_file.round_data(end))
    played = PlayedRound(
        match=journal.id,
        number=end.setup.number,
        ending=ending,
        time=time(),
        place=places[seating.people[0]],
        unaided=True,
        game=game if may_be_rated else "",
        deal=cards,
        bots=bots,
    )
    return stats.add_round(played, journal.marks)


def key_of(match_id: str, end: Position) -> str:
    """What the record knows this ending of a round by."""
    return round_key(match_id, end.setup.number, checksums(match_file.round_data(end))[1])


def match_finished(journal: MatchJournal, capacity: Capacity) -> Change:
    end, seating = journal.line.match, journal.seating
    data = stored(end, seating) | {"rounds": list(map(match_file.round_data, end.rounds))}
    seat, place, points = best_person(end, seating)
    is_shared = len(seating.people) > 1
    summary = history.Summary(
        key=journal.id,
        time=time(),
        game=game_name(end.rules),
        players=end.rules.players,
        seat=seat,
        opponents=opponents(seating, end.rules),
        rounds=len(end.rounds),
        result="shared screen" if is_shared else "won" if place == 1 else "lost",
        place=place,
        points=points,
        unaided=True,
        characters=len(json.dumps(data)),
        counts=False,
    )
    limits = capacity.matches, capacity.characters
    return history.keep(summary, data, journal.marks, end.round, *limits)


def best_person(end: Match, seating: Seating) -> tuple[int, int, int]:
    """Their seat, their place in the match and their points."""
    scores = end.position.tally.scores
    seat = max(seating.people, key=scores.__getitem__, default=0)
    return seat, 1 + sum(score > scores[seat] for score in scores), scores[seat]


def opponents(seating: Seating, rules: Rules) -> str:
    """Such as "Hard", or "People and Easy"."""
    seats = (seat for seat in range(len(seating.players)) if seat not in seating.people)
    bots = {label_under(seating.label(seat), rules.extra) for seat in seats}
    return words.listed([*(["People"] if len(seating.people) > 1 else []), *sorted(bots)])
