"""Turn the arguments of `Table(...)` into the first game on the table."""

from collections.abc import Mapping, Set, Sized
from reprlib import repr as brief

from .. import checks
from ..errors import PresidentError, RulesError
from ..game.game import Game
from ..rules.options import MAX_PLAYERS, MIN_PLAYERS
from ..rules.rules import Rules, as_rules
from ..seating import Seating, Seats
from ..storage.store import Store
from .live_game import LiveGame
from .options import DealOptions
from .played_game import SavedGame
from .watching import WatchedGame, in_rooms


def first_live_game(
    subject: object, seats: Seats, names: object, seed: int | None, usual: DealOptions, store: Store
) -> LiveGame:
    """The game and seating that a caller asked for. `usual` fills in what they left out."""
    if isinstance(subject, LiveGame):
        return subject
    if isinstance(subject, Game):
        if seed is not None:
            raise PresidentError("A game has its seed already, so leave seed out.")
        seating = Seating.of(seats, names, subject.rules.players)
        return live_game(subject, seating, store, has_names=names is not None)
    if subject is not None and not isinstance(subject, Rules | str):
        return _lesson(subject, store, has_others=any(x is not None for x in (seats, names, seed)))
    rules = usual.rules if subject is None else _rules(subject)
    if not isinstance(subject, Rules):
        rules = sized_for(rules, seats, names)
    if seats is None:
        seats = usual.seating.rearranged(rules.players, len(usual.seating.people)).players
    return SavedGame(Game(rules, seed), Seating.of(seats, names, rules.players), store)


def live_game(game: Game, seating: Seating, store: Store, *, has_names: bool = False) -> LiveGame:
    """A game from a cell. It brings its own names, unless the table `has_names` for it."""
    if game in in_rooms:
        return WatchedGame(game)
    if game.names and not has_names:
        seating = seating._replace(given_names=game.names)
    return SavedGame(game, seating, store)


def sized_for(rules: Rules, seats: Seats, names: object) -> Rules:
    """A preset's rules, for as many seats as were listed."""
    for listed in (seats, names):
        if isinstance(listed, Sized) and not isinstance(listed, str | Set | Mapping):
            size = checks.whole("The number of seats", len(listed), MIN_PLAYERS, MAX_PLAYERS)
            return rules.replace(players=size)
    return rules


def _rules(subject: Rules | str) -> Rules:
    try:
        return as_rules(subject)
    except RulesError as error:
        raise RulesError(f"{error} For a lesson, give Lesson.load({brief(subject)}).") from None


def _lesson(subject: object, store: Store, has_others: bool) -> LiveGame:
    # Imported here, so that a table for play opens without the lessons.
    from ..lessons import Lesson
    from .learner import Learner
    from .live_lesson import LiveLesson

    if not isinstance(subject, Lesson):
        checks.refuse("What a table shows", "a Game, Rules, a preset's name or a Lesson", subject)
    if has_others:
        raise PresidentError("A lesson sets its own seats, names and cards, so leave those out.")
    return LiveLesson(Learner(subject, store))
