"""Secret questions among devices, where a pause for one seat would show that it was asked.

So a *window* opens wherever an onlooker could think that somebody is asked, whether or not anybody
is. All who are asked are asked at once, and the first to take their chance has it. Meanwhile the
others see the match as it would be if everyone declined.
"""

from dataclasses import replace
from typing import NamedTuple

from ...game.match import Match
from ...game.moves import PASS
from ...game.position import SECRET_PHASES
from ...game.secrets import may_be_called
from .. import sharing


class Questions(NamedTuple):
    # For each seat that is asked, the match once those before it have declined.
    asked: dict[int, Match]
    # The match once all have declined.
    settled: Match

    @classmethod
    def of(cls, match: Match) -> "Questions":
        asked = {}
        while match.phase in SECRET_PHASES:
            asked[match.seat_in_turn()] = match
            match = match.play(PASS)
        return cls(asked, match)

    @property
    def is_call(self) -> bool:
        return may_be_called(self.settled.position)

    @property
    def need_window(self) -> bool:
        """It follows from open moves alone."""
        return self.is_call or bool(sharing.could_have_cut_in(self.settled))

    @property
    def meanwhile(self) -> Match:
        """What is shown, in the window, to anyone who has no question to answer."""
        if not self.is_call:
            return self.settled
        # A tribute must not be seen before it is certain to be paid.
        dealt = sharing.looking(self.settled, 0)
        return dealt._replace(position=replace(dealt.position, queue=()))
