"""The effects of house rules, such as `Skip` and `Clear`."""

from __future__ import annotations

from dataclasses import FrozenInstanceError, dataclass, fields

from .. import checks, words
from ..core import tables as core

MAX_REASON = 200
MAX_HANDED = 20


# Generating more than the constructors would slow the import down.
@dataclass(init=False, eq=False, repr=False)
class Effect:
    """Frozen, and equal to another of its class with the same fields."""

    def _coded(self) -> tuple[int, int]:
        """The core's number for it, and its amount."""
        raise NotImplementedError

    def _clause(self, amount: str) -> str:
        """What players are told. `amount` words the number of cards that set it off."""
        raise NotImplementedError

    def _keep(self, name: str, value: object) -> None:
        object.__setattr__(self, name, value)

    def __setattr__(self, name: str, value: object) -> None:
        if name in vars(self) or name not in self.__dataclass_fields__:
            raise FrozenInstanceError(f"cannot assign to field {name!r}")
        self._keep(name, value)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash((type(self), *vars(self).values()))

    def __repr__(self) -> str:
        given = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        return f"{type(self).__name__}({', '.join(f'{n}={getattr(self, n)!r}' for n in given)})"


class Reverse(Effect):
    """An effect: the direction of play turns, until the end of the round."""

    def _coded(self) -> tuple[int, int]:
        return core.REVERSE, 0

    def _clause(self, amount: str) -> str:
        return "the direction of play turns"


@dataclass(eq=False, repr=False)
class _OfCards(Effect):
    n: int | None = None

    def __post_init__(self) -> None:
        if self.n is not None:
            self._keep("n", checks.whole(f"The n of {type(self).__name__}", self.n, 1, MAX_HANDED))

    def _cards(self, amount: str) -> str:
        return words.counted(self.n, "card") if self.n else amount


class Give(_OfCards):
    """An effect: in phase "give", the mover hands `n` cards to the next seat that holds cards.

    By default `n` is the number of cards that met a `When`'s `rank` or `card`, and otherwise 1.
    """

    def _coded(self) -> tuple[int, int]:
        return core.GIVE, self.n or core.AS_MATCHED

    def _clause(self, amount: str) -> str:
        return f"its player gives {self._cards(amount)} to the next player"


class Discard(_OfCards):
    """An effect: in phase "discard", the mover puts `n` cards face up, out of play.

    By default `n` is the number of cards that met a `When`'s `rank` or `card`, and otherwise 1.
    """

    def _coded(self) -> tuple[int, int]:
        return core.DISCARD, self.n or core.AS_MATCHED

    def _clause(self, amount: str) -> str:
        return f"its player discards {self._cards(amount)}"


@dataclass(eq=False, repr=False)
class Demote(Effect):
    """An effect: `seat`, by default the mover, is out at once, in the worst free place."""

    seat: int | None = None

    def _coded(self) -> tuple[int, int]:
        return core.DEMOTE, core.MOVER if self.seat is None else int(self.seat)

    def _clause(self, amount: str) -> str:
        who = "its player" if self.seat is None else f"seat {self.seat}"
        return f"{who} is out at once, in the worst free place"


@dataclass(eq=False, repr=False)
class Revolution(Effect):
    """An effect: the ranks reverse, `until` the end of the "round" or the pile's "clear".

    Jokers stay on top. A second one undoes the first.
    """

    until: str = "round"

    def __post_init__(self) -> None:
        self._keep("until", checks.choice("until", self.until, ("round", "clear")))

    def _coded(self) -> tuple[int, int]:
        return core.REVOLUTION if self.until == "round" else core.BRIEF_REVOLUTION, 0

    def _clause(self, amount: str) -> str:
        end = "the round ends" if self.until == "round" else "the pile clears"
        return f"the ranks reverse until {end}"


class Lock(Effect):
    """An effect: until the pile clears, every answer must have this play's suits."""

    def _coded(self) -> tuple[int, int]:
        return core.LOCK, 0

    def _clause(self, amount: str) -> str:
        return "the rest of the pile must have its suits"


class Clear(Effect):
    """An effect: the pile clears at once, and whoever played leads."""

    def _coded(self) -> tuple[int, int]:
        return core.CLEAR, 0

    def _clause(self, amount: str) -> str:
        return "the pile clears at once"


@dataclass(eq=False, repr=False)
class Skip(Effect):
    """An effect: the next player misses their turn. `seats` says how many players do."""

    seats: int = 1

    def __post_init__(self) -> None:
        self._keep("seats", checks.whole("The seats to skip", self.seats, 1, core.MAX_SEATS - 1))

    def _coded(self) -> tuple[int, int]:
        return core.SKIP, self.seats

    def _clause(self, amount: str) -> str:
        who = "player is" if self.seats == 1 else f"{words.number(self.seats)} players are"
        return f"the next {who} skipped"


@dataclass(eq=False, repr=False)
class Allow(Effect):
    """An effect of a `When`: the play may answer a pile of its size, whatever its rank or lock.

    With `any_size`, it may answer any pile at all.
    """

    any_size: bool = False

    def __post_init__(self) -> None:
        self._keep("any_size", checks.switch("any_size", self.any_size))

    def _coded(self) -> tuple[int, int]:
        return core.ALLOW_ANY_SIZE if self.any_size else core.ALLOW, 0

    def _clause(self, amount: str) -> str:
        pile = "a pile of any size" if self.any_size else "a pile of as many cards"
        return f"it may answer {pile}, whatever the rank"


@dataclass(eq=False, repr=False)
class Forbid(Effect):
    """An effect of a `When`: the play is refused with this `reason`. It wins over `Allow`."""

    reason: str = ""

    def __post_init__(self) -> None:
        if not isinstance(self.reason, str) or not 0 < len(self.reason.strip()) <= MAX_REASON:
            checks.refuse("The reason to forbid", f"1 to {MAX_REASON} characters", self.reason)
        self._keep("reason", checks.sendable(self.reason.strip()))

    def _coded(self) -> tuple[int, int]:
        return core.FORBID, 0

    def _clause(self, amount: str) -> str:
        return "it is refused"


# In the order in which they happen.
EFFECTS = (Allow, Forbid, Reverse, Give, Discard, Demote, Revolution, Lock, Clear, Skip)
# These say whether a play is legal, and the others what follows from it.
JUDGING = (Allow, Forbid)


def code_of(effect: Effect) -> tuple[int, int]:
    return effect._coded()


def clause_of(effect: Effect, amount: str) -> str:
    return effect._clause(amount)
