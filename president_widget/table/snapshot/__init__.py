"""Describe a match for the page, with only what its viewer may see."""

from .choices import choice, plays_holding
from .events import events_since
from .prompts import prompt, report_wanted
from .scene import cards_on_table
from .sight import Sight, laid_out, texts

__all__ = [
    "Sight",
    "cards_on_table",
    "choice",
    "events_since",
    "laid_out",
    "plays_holding",
    "prompt",
    "report_wanted",
    "texts",
]
