"""Repeat the effects that users' classes had, when a round is played again on another deal.

A class may set off effects by what else the mover holds, and then hardly any deal fits.
"""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ...rules import effects
from ...rules.effects import Effect
from ...rules.hooks import Hooks, HouseRule
from ..events import Event
from ..moves import Move
from ..view import View

_PLAIN: dict[str, Effect] = {
    "reverse": effects.Reverse(),
    "revolution": effects.Revolution(),
    "brief_revolution": effects.Revolution("clear"),
    "revolution_over": effects.Revolution("clear"),
    "lock": effects.Lock(),
}


class RecordedEffects(HouseRule):
    """Each play sets off what the `events` say that it did, unless its effects are `unfinished`."""

    def __init__(self, events: Sequence[Event], hooks: Hooks, unfinished: bool) -> None:
        self._events, self._hooks, self._unfinished = events, hooks, unfinished

    def after(self, view: View, move: Move) -> Iterator[Effect]:
        later = self._events[len(view.events) + 1 :]
        caused = list(takewhile(lambda event: event.kind not in ("play", "pass", "clear"), later))
        if self._unfinished and len(caused) == len(later):
            yield from self._hooks.effects("after", view, move)
            return
        for event in caused:
            if event.kind in _PLAIN:
                yield _PLAIN[event.kind]
            elif event.kind == "demote":
                yield effects.Demote(event.seat)
            elif event.kind in ("give", "discard"):
                kind = effects.Give if event.kind == "give" else effects.Discard
                yield kind(min(len(event.cards), effects.MAX_HANDED))
        if skipped := sum(event.kind == "skip" for event in caused):
            yield effects.Skip(skipped)
        elif later[len(caused) :] and later[len(caused)].kind == "clear":
            yield effects.Clear()
