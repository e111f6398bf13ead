"""How likely an imagined deal is, given how the others have played.

The compiled engine judges each hand: see `tools/engine/exports/judge.py`.
"""

from array import array
from collections.abc import Sequence
from functools import partial
from itertools import chain
from math import fsum, sqrt
from operator import mul, sub
from random import Random
from typing import NamedTuple

from ...compiled.codes import MORE
from ...compiled.instances import Instance
from ...game.moves.move import play_of
from ...game.position import Position
from ..compiled_bots import CompiledBots
from ..expert_bot.coverage import NO_NETWORK, network_for
from ..packing import PackedHand, Start, hand_of, hands_at, start_at

# Of each rival, the latest moves that count.
_MOST_MOVES = 16
# The weights are evened out until a pool is worth this share of its number in equal deals.
_LEAST_SPREAD = 0.1
# Beside the likeliest deal. It keeps a weight from rounding to zero.
_LEAST_WEIGHT = 1e-150


class _Rival(NamedTuple):
    """The moments at which a seat moved, as one deal had them."""

    seat: int
    starts: list[Start]
    made: list[int]  # The counts of each move.
    shed: list[int]  # Moment after moment, the `PackedHand` that it had then and has no more.
    known: dict[PackedHand, float]  # The likelihood of each hand that has been judged.


class Evidence:
    """The plays and passes among the `moments` of an imagined round, but for those of `seat`."""

    def __init__(self, moments: list[Position], seat: int, runner: CompiledBots) -> None:
        position, self._runner = moments[-1], runner
        self._rivals: list[_Rival] = []
        if network_for(position.setup.rules) == NO_NETWORK:
            return
        for rival, turns in _turns_by_rival(moments, seat).items():
            starts = [start_at(moment, runner.notes) for moment, _ in turns]
            now = hand_of(position.state, rival)
            shed = [n for moment, _ in turns for n in map(sub, hand_of(moment.state, rival), now)]
            self._rivals.append(_Rival(rival, starts, [cards for _, cards in turns], shed, {}))

    def __bool__(self) -> bool:
        return bool(self._rivals)

    def weights(self, deals: Sequence[Start]) -> list[float]:
        """The likelihood of all those moves in each deal of the last moment. The greatest is 1."""
        weights, by_seat = [1.0] * len(deals), hands_at(deals, [r.seat for r in self._rivals])
        for rival, hands in zip(self._rivals, by_seat, strict=True):
            if new := [hand for hand in dict.fromkeys(hands) if hand not in rival.known]:
                found = self._runner.run(partial(_judge, rival, new))
                rival.known.update(zip(new, found, strict=True))
            weights = list(map(mul, weights, map(rival.known.__getitem__, hands)))
            most = max(weights)
            weights = [weight / most + _LEAST_WEIGHT for weight in weights]
        return weights


def drawn(weights: list[float], count: int, rng: Random) -> dict[int, float]:
    """Which deals to play, in order, and their weights, which average 1.

    This is priority sampling: a likely deal is taken once with its weight, and not many times.
    """
    while equal_deals(weights) < _LEAST_SPREAD * len(weights):
        weights = [weight / sqrt(sqrt(sqrt(weight))) for weight in weights]
    priorities = [weight / (1 - rng.random()) for weight in weights]
    order = sorted(range(len(weights)), key=priorities.__getitem__, reverse=True)
    kept = {index: max(weights[index], priorities[order[count]]) for index in sorted(order[:count])}
    mean = fsum(kept.values()) / count
    return {index: weight / mean for index, weight in kept.items()}


def equal_deals(weights: list[float]) -> float:
    """As many deals of equal weight as would tell as much."""
    total = fsum(weights)
    return total * total / fsum(map(mul, weights, weights))


def _judge(rival: _Rival, hands: list[PackedHand], engine: Instance) -> Sequence[float]:
    states, notes = map(b"".join, zip(*rival.starts, strict=True))
    engine.write("evidence", states=states, notes=notes, made=rival.made, shed=rival.shed)
    engine.write("evidence", hands=chain.from_iterable(hands), next=0, end=len(hands))
    engine.write("evidence", moment=0, moments=len(rival.made))
    while engine.call("judge") == MORE:
        pass
    return array("d", engine.read("evidence", "likelihoods", len(hands)).tobytes())


def _turns_by_rival(moments: list[Position], seat: int) -> dict[int, list[tuple[Position, int]]]:
    """Each moment of play with the counts of its move, for the rivals that still hold cards."""
    turns: dict[int, list[tuple[Position, int]]] = {}
    end = moments[-1]
    for moment, decision in zip(moments, end.history, strict=False):
        if moment.phase == "play":
            turns.setdefault(decision.seat, []).append((moment, play_of(decision.move).cards))
        elif moment.phase == "give" and seat not in (decision.seat, moment.other):
            # The hands before an unseen gift do not follow from those after it.
            turns[decision.seat], turns[moment.other or 0] = [], []
    return {
        rival: own[-_MOST_MOVES:]
        for rival, own in turns.items()
        if own and rival != seat and end.hands[rival]
    }
