"""How likely an imagined deal is, given how the others have played. This needs numba.

A rival is taken to choose much as Expert would with that hand, but at times at random. How often
is not known, so each hand is tried with several temperaments, and no move rules a hand out.
"""

from random import Random
from typing import NamedTuple

import numpy as np

from ...engine.moves.move import play_of
from ...engine.position import Position
from ...engine.round import moments
from ..compiled.records import EXPERT, Array, records_at
from ..compiled.runner import Runner
from ..expert_bot.network import LOGIT
from ..expert_bot.remit import NO_NETWORK, network_for

# By temperament: how common it is, how often it moves at random, and the logits by which Expert
# must prefer a move before it mostly makes it.
_SHARES = np.array([0.4, 0.4, 0.2])
_WHIMS = np.array([0.01, 0.1, 0.6])
_SLACKS = np.array([0.4, 1.5, 2.0])
# Of each rival, the latest moves that count.
_MOST_MOVES = 16
# The weights are evened out until a pool is worth this share of its number in equal deals.
_LEAST_SPREAD = 0.1


class _Rival(NamedTuple):
    """The moments at which a seat moved, as one deal had them."""

    seat: int
    states: Array
    notes: Array
    made: Array  # The counts of each move.
    shed: Array  # By moment, what the hand had then and has no more: counts, minors and majors.
    known: dict[tuple[int, ...], float]  # The log-likelihood of each hand that has been judged.


class Evidence:
    """The plays and passes that led to an imagined `position`, but for those of `seat`."""

    def __init__(self, position: Position, seat: int, runner: Runner) -> None:
        self._runner, self._rivals = runner, []
        rules = position.setup.rules
        if network_for(rules) == NO_NETWORK:
            return
        seated = [EXPERT] * rules.players
        now, _ = records_at([position], seated)
        for rival, turns in _turns_by_rival(position, seat).items():
            states, notes = records_at([moment for moment, _ in turns], seated)
            made = np.array([cards for _, cards in turns], np.int64)
            shed = _hands(states, rival) - _hands(now, rival)
            self._rivals.append(_Rival(rival, states, notes, made, shed, {}))

    def __bool__(self) -> bool:
        return bool(self._rivals)

    def log_likelihoods(self, states: Array) -> Array:
        """Of all those moves, for each deal of that position."""
        by_rival = [self._of(rival, _hands(states, rival.seat)) for rival in self._rivals]
        found: Array = np.sum(by_rival, 0)
        return found

    def _of(self, rival: _Rival, hands: Array) -> list[float]:
        keys = list(map(tuple, hands.tolist()))
        if new := [key for key in dict.fromkeys(keys) if key not in rival.known]:
            held = np.array(new, np.int64)[:, None] + rival.shed
            margins, choices = self._runner.judge(rival.states, rival.notes, rival.made, held)
            rival.known.update(zip(new, log_likelihood(margins, choices).tolist(), strict=True))
        return [rival.known[key] for key in keys]


def log_likelihood(margins: Array, choices: Array) -> Array:
    """By hand, from Expert's margin for each move made and the number of moves that there were."""
    agrees = 0.5 + 0.5 * np.tanh(margins[..., None] / (2 * LOGIT * _SLACKS))
    chances = (1 - _WHIMS) * agrees + _WHIMS / np.maximum(choices, 1)[..., None]
    found: Array = np.log((chances.prod(axis=1) * _SHARES).sum(axis=1))
    return found


def drawn(log_likelihoods: Array, count: int, rng: Random) -> tuple[Array, Array]:
    """Which deals to play, in order, and their weights, which average 1.

    This is priority sampling: a likely deal is taken once with its weight, and not many times.
    """
    weights = np.exp(log_likelihoods - log_likelihoods.max())
    while weights.sum() ** 2 < _LEAST_SPREAD * len(weights) * (weights**2).sum():
        weights **= 0.9
    priorities = weights / np.array([1 - rng.random() for _ in weights])
    order = np.argsort(-priorities, kind="stable")
    kept = np.sort(order[:count])
    weights = np.maximum(weights[kept], priorities[order[count]])
    return kept, weights / weights.mean()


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


def _hands(states: Array, seat: int) -> Array:
    return np.stack([states[name][:, seat] for name in ("hands", "minors", "majors")], axis=1)
