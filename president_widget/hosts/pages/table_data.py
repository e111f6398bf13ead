"""A table as plain data, which goes into a page and is opened there again."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NamedTuple

from ... import words
from ...bots.roster import BOTS
from ...errors import PresidentError
from ...game import match_file
from ...game.game import Game, game_of
from ...lessons import Lesson
from ...lessons.lesson import lesson_data, lesson_from_data
from ...seating import Player, Seats
from ...storage.store import MemoryStore, Store
from ...table.arguments import first_live_game
from ...table.controller import Controller
from ...table.live_game import LiveGame
from ...table.options import DealOptions
from ...table.settings import SETTINGS, last_pace


class TableData(NamedTuple):
    """A lesson, a match, rules, or else the start screen."""

    lesson: dict[str, Any] | None = None
    match: dict[str, Any] | None = None
    rules: dict[str, Any] | None = None
    seed: int | None = None
    seats: Sequence[Player] | None = None
    names: Sequence[str] | None = None
    # The rest comes only from a table in a notebook.
    settings: dict[str, Any] | None = None
    is_held: bool = False
    eyes: int | None = None

    @property
    def deals_afresh(self) -> bool:
        """Whether each visit gets other cards."""
        return not (self.lesson or self.match) and self.seed is None

    def open(self, store: Store, lesson: str = "") -> Controller:
        """`lesson` may name a built-in lesson to open in place of this one."""
        settings = self.settings or {}
        if self.lesson:
            return Controller(self.lesson_named(lesson), store=store, **settings)
        if self.match:
            game = game_of(match_file.from_data(self.match))
            live = first_live_game(game, self.seats, self.names, None, DealOptions.default(), store)
            live.is_held, live.eyes = self.is_held, self.eyes
            return Controller(live, store=store, **settings)
        rules = match_file.rules_from_data(self.rules) if self.rules else None
        return Controller(
            rules, seats=self.seats, names=self.names, seed=self.seed, store=store, **settings
        )

    def lesson_named(self, name: str = "") -> Lesson:
        assert self.lesson
        is_other = name != self.lesson["name"] and name in Lesson.names()
        return Lesson.load(name) if is_other else lesson_from_data(self.lesson)


def data_of_arguments(
    subject: object, seats: Seats = None, names: object = None, seed: int | None = None
) -> TableData:
    """The table that `Table` would make of these arguments."""
    live = first_live_game(subject, seats, names, seed, DealOptions.default(), MemoryStore())
    if isinstance(subject, Lesson):
        return TableData(lesson=lesson_data(subject))
    data = _of_seats(live)
    if seats is None:
        data = data._replace(seats=None)
    if isinstance(subject, Game):
        return data._replace(match=match_file.to_data(live.match))
    if subject is None and seed is None:
        return data
    seed = None if seed is None else live.match.seed
    return data._replace(rules=match_file.rules_data(live.match.rules), seed=seed)


def data_of_table(table: Controller) -> TableData:
    """A table as it stands, without its owner's progress or last choices."""
    live = table.live
    settings = {name: getattr(table, name) for name in SETTINGS}
    if live.learner:
        return TableData(lesson=lesson_data(live.learner.session.lesson), settings=settings)
    if live.is_in_room:
        raise PresidentError("This table only watches a room's game, whose hands are its players'.")
    if not table.in_setup:
        match = match_file.to_data(live.match)
        return _of_seats(live)._replace(
            match=match, settings=settings, is_held=live.is_held, eyes=live.eyes
        )
    usual = DealOptions.last_used(table.store)
    remembered = {"pace": last_pace(table.store), "auto_pass": usual.auto_pass}
    settings = {name: value for name, value in settings.items() if value != remembered.get(name)}
    data = TableData() if live.seating == usual.seating else _of_seats(live)
    return data._replace(settings=settings)


def _of_seats(live: LiveGame) -> TableData:
    """Who plays, provided that neither they nor the rules are a user's own code."""
    for rule in match_file.coded_rules(live.match):
        advice = "Write it as a When rule, or export a replay."
        raise _is_code(f"The house rule {type(rule).__name__}", advice)
    for seat, player in enumerate(live.seating.players):
        if callable(player):
            advice = f"Seat {words.listed(list(BOTS), 'or')} there."
            raise _is_code(f"The bot {words.name_of(player)} at seat {seat}", advice)
    return TableData(seats=live.seating.players, names=live.seating.given_names)


def _is_code(culprit: str, advice: str) -> PresidentError:
    return PresidentError(f"{culprit} is Python code, which cannot go into a page. {advice}")
