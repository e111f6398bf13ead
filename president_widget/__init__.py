"""The card game President: an engine to script, bots to beat and a table to play on."""

from importlib import import_module
from typing import TYPE_CHECKING

__version__ = "0.3.0"

if TYPE_CHECKING:
    from . import bots as bots
    from .cards import Card as Card
    from .cards import Rank as Rank
    from .engine.game import Game as Game
    from .engine.moves import Move as Move
    from .engine.view import View as View
    from .errors import IllegalMove as IllegalMove
    from .errors import NotationError as NotationError
    from .errors import PresidentError as PresidentError
    from .errors import RecordError as RecordError
    from .errors import RulesError as RulesError
    from .experiments import Estimate as Estimate
    from .experiments import analyse as analyse
    from .experiments import compare as compare
    from .experiments import playouts as playouts
    from .experiments import review as review
    from .experiments import simulate as simulate
    from .experiments.tournaments.checking import check_bot as check_bot
    from .games.effects import Allow as Allow
    from .games.effects import Clear as Clear
    from .games.effects import Demote as Demote
    from .games.effects import Discard as Discard
    from .games.effects import Forbid as Forbid
    from .games.effects import Give as Give
    from .games.effects import Lock as Lock
    from .games.effects import Reverse as Reverse
    from .games.effects import Revolution as Revolution
    from .games.effects import Skip as Skip
    from .games.hooks import HouseRule as HouseRule
    from .games.rules import Rules as Rules
    from .games.when import When as When
    from .hosts.notebook.widget import Table as Table
    from .hosts.pages.files import export_html as export_html
    from .hosts.room.room import Room as Room
    from .hosts.tournaments import Tournament as Tournament
    from .hosts.tournaments import tournament as tournament
    from .lessons import Lesson as Lesson
    from .lessons import Progress as Progress

# Each name is imported on first use, so that the engine alone loads no other package.
_HOMES = {
    "Allow": "games.effects",
    "Card": "cards",
    "Clear": "games.effects",
    "Demote": "games.effects",
    "Discard": "games.effects",
    "Estimate": "experiments",
    "Forbid": "games.effects",
    "Game": "engine.game",
    "Give": "games.effects",
    "HouseRule": "games.hooks",
    "IllegalMove": "errors",
    "Lesson": "lessons",
    "Lock": "games.effects",
    "Move": "engine.moves",
    "NotationError": "errors",
    "PresidentError": "errors",
    "Progress": "lessons",
    "Rank": "cards",
    "RecordError": "errors",
    "Reverse": "games.effects",
    "Revolution": "games.effects",
    "Room": "hosts.room.room",
    "Rules": "games.rules",
    "RulesError": "errors",
    "Skip": "games.effects",
    "Table": "hosts.notebook.widget",
    "Tournament": "hosts.tournaments",
    "View": "engine.view",
    "When": "games.when",
    "analyse": "experiments",
    "check_bot": "experiments.tournaments.checking",
    "compare": "experiments",
    "export_html": "hosts.pages.files",
    "playouts": "experiments",
    "review": "experiments",
    "simulate": "experiments",
    "tournament": "hosts.tournaments",
}
_PACKAGES = ("bots", "experiments")

__all__ = [*_HOMES, "bots"]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name in _PACKAGES:
            return import_module(f"{__name__}.{name}")
        if name in _HOMES:
            return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
