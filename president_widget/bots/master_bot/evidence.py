"""How likely an imagined deal is, given how the others have played.

A rival is taken to choose much as Expert would with that hand, but at times at random. How often
is not known, so each hand is tried with several temperaments, and no move rules a hand out.
"""

from collections.abc import Sequence
from math import exp, fsum, log, prod, tanh
from operator import add, sub
from random import Random
from typing import NamedTuple

from ...engine.imagining.dealer import Hands
from ...engine.moves.move import play_of
from ...engine.position import Position
from ...engine.round import moments
from ..expert_bot.network import LOGIT
from ..expert_bot.remit import NO_NETWORK, network_for
from ..records import Start, hands_in, start_at
from ..runner import Runner, in_rows

# By temperament: how common it is, how often it moves at random, and the logits by which Expert
# must prefer a move before it mostly makes it.
_TEMPERAMENTS = ((0.4, 0.01, 0.4), (0.4, 0.1, 1.5), (0.2, 0.6, 2.0))
# Of each rival, the latest moves that count.
_MOST_MOVES = 16
# The weights are evened out until a pool is worth this share of its number in equal deals.
_LEAST_SPREAD = 0.1


class _Rival(NamedTuple):
    """The moments at which a seat moved, as one deal had them."""

    seat: int
    starts: list[Start]
    made: list[int]  # The counts of each move.
    # By moment, what the hand had then and has no more: counts, minors and majors.
    shed: list[list[int]]
    known: dict[tuple[int, ...], float]  # The log-likelihood of each hand that has been judged.


class Evidence:
    """The plays and passes that led to an imagined `position`, but for those of `seat`."""

    def __init__(self, position: Position, seat: int, runner: Runner) -> None:
        self._position, self._runner = position, runner
        self._rivals: list[_Rival] = []
        if network_for(position.setup.rules) == NO_NETWORK:
            return
        for rival, turns in _turns_by_rival(position, seat).items():
            starts = [start_at(moment, runner.notes) for moment, _ in turns]
            now = _hand(position, rival)
            shed = [list(map(sub, _hand(moment, rival), now)) for moment, _ in turns]
            self._rivals.append(_Rival(rival, starts, [cards for _, cards in turns], shed, {}))

    def __bool__(self) -> bool:
        return bool(self._rivals)

    def log_likelihoods(self, deals: Sequence[Hands]) -> list[float]:
        """Of all those moves, for each deal of that position."""
        fields = [list(hands_in(self._position, deal).values()) for deal in deals]
        by_rival = [
            self._of(rival, [(*(field[rival.seat] for field in f), 0, 0)[:3] for f in fields])
            for rival in self._rivals
        ]
        return list(map(fsum, zip(*by_rival, strict=True)))

    def _of(self, rival: _Rival, hands: list[tuple[int, ...]]) -> list[float]:
        if new := [hand for hand in dict.fromkeys(hands) if hand not in rival.known]:
            held = [list(map(add, hand, shed)) for hand in new for shed in rival.shed]
            found = self._runner.judge(rival.starts, rival.made, held)
            by_hand = map(log_likelihood, *(in_rows(each, len(rival.made)) for each in found))
            rival.known.update(zip(new, by_hand, strict=True))
        return [rival.known[hand] for hand in hands]


def log_likelihood(margins: Sequence[int], choices: Sequence[int]) -> float:
    """Of a hand, from Expert's margin for each move made and the number of moves there were."""

    def chance(whim: float, slack: float) -> float:
        return prod(
            (1 - whim) * (0.5 + 0.5 * tanh(margin / (2 * LOGIT * slack))) + whim / max(count, 1)
            for margin, count in zip(margins, choices, strict=True)
        )

    return log(fsum(share * chance(whim, slack) for share, whim, slack in _TEMPERAMENTS))


def drawn(log_likelihoods: Sequence[float], count: int, rng: Random) -> dict[int, float]:
    """Which deals to play, in order, and their weights, which average 1.

    This is priority sampling: a likely deal is taken once with its weight, and not many times.
    """
    most = max(log_likelihoods)
    weights = [exp(each - most) for each in log_likelihoods]
    while fsum(weights) ** 2 < _LEAST_SPREAD * len(weights) * fsum(w * w for w in weights):
        weights = [weight**0.9 for weight in weights]
    priorities = [weight / (1 - rng.random()) for weight in weights]
    order = sorted(range(len(weights)), key=lambda index: -priorities[index])
    kept = {index: max(weights[index], priorities[order[count]]) for index in sorted(order[:count])}
    mean = fsum(kept.values()) / count
    return {index: weight / mean for index, weight in kept.items()}


def _turns_by_rival(end: Position, seat: int) -> dict[int, list[tuple[Position, int]]]:
    """Each moment of play with the counts of its move, for the rivals that still hold cards."""
    turns: dict[int, list[tuple[Position, int]]] = {}
    for moment, decision in zip(moments(end), end.history, strict=False):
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


def _hand(position: Position, seat: int) -> tuple[int, int, int]:
    state = position.state
    return state.hands[seat], state.minors[seat], state.majors[seat]
