"""What the two encodings share: action masks, legal actions, and a policy as a bot."""

from collections.abc import Callable, Iterable, Sequence
from typing import SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ... import checks
from ...errors import IllegalMove, PresidentError
from ...game.moves import Move
from ...game.view import View
from ...words import name_of

Observation: TypeAlias = dict[str, NDArray[np.int8]]
Policy: TypeAlias = Callable[[Observation], SupportsIndex]
Actions: TypeAlias = tuple[int, ...]


class Encoding:
    """A move is spelt with one action or several. `taken` are those of the move being made."""

    players: int
    names: tuple[str, ...]  # By action.
    moves: tuple[Move, ...] = ()  # By action, if each is a whole move.
    features: int
    highest: int

    def spelling(self, move: Move) -> Actions:
        """No move's actions are the start of another's."""
        raise NotImplementedError

    def features_of(self, view: View, taken: Actions) -> list[int]:
        raise NotImplementedError

    def follow(self, view: View, taken: Actions, action: object) -> Move | Actions:
        """The legal move that an action completes, or else the actions taken so far."""
        if isinstance(action, np.ndarray) and action.shape == ():
            action = action.item()
        number = checks.whole("An action", action, 0, len(self.names) - 1)
        taken = (*taken, number)
        for move, spelling in self._open(view, taken):
            return move if spelling == taken else taken
        name = self.names[number]
        raise IllegalMove(f"Action {number} ({name}) is not legal now: see the action_mask.")

    def observe(self, view: View, taken: Actions = ()) -> Observation:
        if view.rules.players != self.players:
            raise PresidentError(
                f"This policy was made for {self.players} players, not {view.rules.players}."
            )
        mask = np.zeros(len(self.names), np.int8)
        mask[[spelling[len(taken)] for _, spelling in self._open(view, taken)]] = 1
        features = np.minimum(self.features_of(view, taken), self.highest)
        return {"observation": features.astype(np.int8), "action_mask": mask}

    def _open(self, view: View, taken: Actions) -> Iterable[tuple[Move, Actions]]:
        spelt = ((move, self.spelling(move)) for move in view.legal_moves)
        return (entry for entry in spelt if entry[1][: len(taken)] == taken)


class PolicyBot:
    """A policy as a bot. It can be pickled if the policy can."""

    def __init__(self, encoding: Encoding, policy: Policy) -> None:
        self._encoding, self._policy = encoding, policy
        self.__name__ = name_of(policy)

    def __call__(self, view: View) -> Move:
        made: Move | Actions = ()
        while not isinstance(made, Move):
            action = self._policy(self._encoding.observe(view, made))
            made = self._encoding.follow(view, made, action)
        return made


def unknown(move: Move) -> PresidentError:
    return PresidentError(f"The rules that this policy was made for have no move {move}.")


def seats_from(view: View) -> Sequence[int]:
    """By number, from the observer."""
    return [(view.seat + step) % view.rules.players for step in range(view.rules.players)]


def about_seats(view: View) -> list[int]:
    """Five entries for each seat."""
    seats = seats_from(view)
    return [
        *[view.hand_sizes[seat] for seat in seats],
        *[seat == view.pile_by for seat in seats],
        *[seat in view.queue for seat in seats],
        *[seat in view.sitting_out for seat in seats],
        *[view.previous.index(seat) + 1 if view.previous else 0 for seat in seats],
    ]
