"""A replay: every moment of a match as the table draws it. `js/src/page/film.ts` reads it."""

from collections.abc import Iterator, Mapping
from typing import Any

from ... import checks
from ...errors import PresidentError
from ...game.match import Match
from ...game.position import SECRET_PHASES, Position
from ...game.scene import wanted_of
from ...game.secrets import open_moments, open_moves, unless_asked
from ...lessons import fields
from ...seating import Seating
from ...table import answers
from ...table.snapshot import Sight, cards_on_table, events_since
from .document import Page, packed

MAX_MOVES = 20_000

Moment = dict[str, Any]


def replay_page(
    match: Match, viewer: int | None, comments: object, names: object, heading: str | None = None
) -> Page:
    """A `heading` takes the place of the game's name and the round."""
    if match.decisions > MAX_MOVES:
        raise PresidentError(
            f"A replay holds up to {MAX_MOVES:,} moves, and this match has {match.decisions:,}. "
            f"Export game.at({MAX_MOVES}) for its first part."
        )
    size = match.rules.players
    if viewer is not None:
        viewer = checks.whole("viewer", viewer, 0, size - 1)
    notes = _comments(comments, match)
    # To end on a question to another seat would show that it was asked.
    if viewer is not None:
        match = unless_asked(match, viewer)
    seating = _seating(names, size, viewer)
    headed = {"heading": heading} if heading else {}
    film = list(_differences(moment | headed for moment in _moments(match, seating, viewer)))
    data = {"viewer": viewer, "comments": notes, "film": packed(film)}
    return Page("President: a replay", data, "replay")


def _comments(comments: object, match: Match) -> dict[int, str]:
    """The comments by the number of open moves before theirs, as the page counts."""
    moves = match.decisions
    if comments is None:
        return {}
    if not isinstance(comments, Mapping):
        checks.refuse("comments", "a dict of texts by index in game.history", comments)
    if comments and not moves:
        raise PresidentError("comments belong to moves, and this game has none yet.")
    notes = {}
    for key, text in comments.items():
        index = checks.whole("A comment's index in game.history", key, -moves, moves - 1) % moves
        shown = open_moves(match.at(index))
        if shown == open_moves(match.at(index + 1)):
            raise PresidentError(
                f"The move at index {index} lets a secret chance go, which no replay shows. "
                "Put its comment on another move."
            )
        if shown in notes:
            raise PresidentError(f"Two comments are on the move at index {index}.")
        notes[shown] = fields.text(f"The comment at {key}", text)
    return notes


def _seating(names: object, size: int, viewer: int | None) -> Seating:
    # A game does not record who played its seats, so the name tags leave that blank.
    seating = Seating(("",) * size)
    if names is None:
        names = ["You" if seat == viewer else name for seat, name in enumerate(seating.names)]
    return seating._replace(given_names=checks.names(names, size))


def _moments(match: Match, seating: Seating, viewer: int | None) -> Iterator[Moment]:
    """The table after each deal and each open move. With a viewer, only that seat's sight."""
    others = range(match.rules.players) if viewer is None else ()
    sheets: Moment = {}
    eyes: dict[int, Moment] = {}
    for now, first_event in _steps(match):
        if not first_event or now.position.standing:
            sheets = {
                "round": now.round,
                "rules": answers.rules_text(now.rules),
                "standings": answers.standings(now, now.round + 1, now.round),
            }
        shown = _seen(Sight(now, seating, viewer, open_hands=viewer is None), first_event)
        # The page turns the hands over by itself. The rest differs only around gifts and secrets.
        eyes = {
            seat: own
            for seat in (others if _has_secrets(now.position, first_event) else eyes)
            if (own := _changes(shown, _seen(Sight(now, seating, seat), first_event), "seats"))
        }
        yield shown | sheets | {"eyes": eyes}


def _has_secrets(position: Position, first_event: int) -> bool:
    """Whether a seat that saw all as an onlooker does may see this moment otherwise."""
    latest = position.events[first_event:] or position.events[-1:]
    is_private = any(event.to is not None or event.kind == "demote" for event in latest)
    return is_private or position.phase in SECRET_PHASES


def _steps(match: Match) -> Iterator[tuple[Match, int]]:
    """Each moment of a match, and the index of the first event that is new in it."""
    rounds = match.rounds
    for index, end in enumerate(rounds):
        earlier, told = rounds[:index], 0
        for position in open_moments(end):
            yield match._replace(earlier=earlier, position=position), told
            told = len(position.events)


def _seen(sight: Sight, first_event: int) -> Moment:
    wanted = wanted_of(sight.match.position, sight.turn, sight.seating.names)
    prompt = f"{wanted}." if wanted else ""
    events = events_since(sight, first_event, first_id=0)
    return {**cards_on_table(sight), "prompt": prompt, "events": events}


def _differences(film: Iterator[Moment]) -> Iterator[Moment]:
    """Each moment as what has changed since the one before, seat by seat."""
    before = next(film)
    yield before
    for moment in film:
        seats = list(map(_changes, before["seats"], moment["seats"]))
        yield _changes(before, moment) | {"seats": seats}
        before = moment


def _changes(old: Moment, new: Moment, ignored: str | None = None) -> Moment:
    return {key: value for key, value in new.items() if key != ignored and value != old[key]}
