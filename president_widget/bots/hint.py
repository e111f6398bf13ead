"""Advice for a person, from a bot or from a lesson."""

from typing import NamedTuple

from .. import words
from ..engine.moves import Move


class Hint(NamedTuple):
    """A `move` for the seat in turn, and the `reason` for it. `str(hint)` says both.

    A lesson's first hint can be a nudge in words, whose `move` is None.
    """

    move: Move | None
    reason: str

    def __str__(self) -> str:
        if self.move is None:
            return self.reason
        verb = "Pass" if self.move.is_pass else "Give back " if self.move.is_gift else "Play "
        return f"{verb}{words.symbols(self.move.cards)}. {self.reason}"
