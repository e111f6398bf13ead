"""The settings of a match, and the two presets."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields, replace
from difflib import get_close_matches
from functools import partial
from reprlib import repr as brief
from typing import Any

from .. import checks
from ..cards import JOKER, Card, Rank, read_cards
from ..errors import NotationError, RulesError
from ..render.markup import table_html
from . import describe
from .hooks import HouseRule, as_house_rules

MIN_PLAYERS, MAX_PLAYERS = 3, 8
MAX_ROUNDS = 1_000_000_000
MAX_POINTS = 1_000_000
MAX_TITLE = 200

PRESETS: dict[str, dict[str, Any]] = {
    "classic": {},
    "scum": {
        "rounds": None,
        "first_lead": "3D",
        "later_lead": "last",
        "titles": ("President", "Vice President", "Citizen", "Peasant", "Scum"),
        "clearing_ranks": ("2",),
        "bombs": True,
    },
}


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The rules of a match: classic, unless fields say otherwise. Frozen and comparable.

    `describe()` says what the fields mean for these very rules.
    """

    players: int = 4
    rounds: int | None = 5
    first_lead: str = "3C"
    later_lead: str = "president"
    titles: Sequence[str] = ("President", "Vice President", "Citizen", "Vice Beggar", "Beggar")
    points: Sequence[int] = (2, 1, 0, -1, -2)
    exchange: Sequence[int] = (2, 1)
    jokers: int = 0
    equal_rank: str = "no"
    clearing_ranks: Sequence[str] = ()
    bombs: bool = False
    decks: int = 1
    wild_jokers: bool = False
    passing: str = "free"
    larger_sets: bool = False
    complete_set: bool = False
    revolution: bool = False
    forbidden_finish: Sequence[str] = ()
    president_falls: bool = False
    # A rule written as a plain dataclass has no hash, and Rules must keep theirs.
    extra: Sequence[HouseRule] = field(default=(), hash=False)

    def __new__(cls, /, *unnamed: object, **given: object) -> Rules:
        if unnamed:
            raise RulesError(
                'Name each field, as in Rules(players=5), or use Rules.preset("scum").'
            )
        for name in given:
            if name not in _CHECKS:
                close = get_close_matches(name[:40].lower(), _CHECKS, n=1)
                hint = f"Did you mean {close[0]}? " if close else ""
                raise RulesError(
                    f"Rules has no field {name[:40]!r}. {hint}The fields are {', '.join(_CHECKS)}."
                )
        return super().__new__(cls)

    def __post_init__(self) -> None:
        for name, check in _CHECKS.items():
            object.__setattr__(self, name, check(name, getattr(self, name)))
        if self.wild_jokers and not self.jokers:
            raise RulesError("wild_jokers needs jokers to be 1 to 4.")
        if self.first_lead == JOKER and not self.jokers:
            raise RulesError('first_lead="JK" needs jokers to be 1 to 4.')
        if self.complete_set and self.equal_rank == "no":
            raise RulesError("complete_set needs equal_rank to be 'allow' or 'skip'.")

    @classmethod
    def preset(cls, name: str) -> Rules:
        """The rules called "classic" or "scum"."""
        return cls(**PRESETS[checks.choice("The preset", name, PRESETS)])

    def replace(self, /, **changes: Any) -> Rules:
        """These rules with some fields changed."""
        return replace(self, **changes)

    def describe(self) -> str:
        """These very rules in plain words."""
        sections = describe.sections(self).items()
        return "\n\n".join("\n- ".join([heading, *lines]) for heading, lines in sections)

    def __repr__(self) -> str:
        changed = [f.name for f in fields(self) if getattr(self, f.name) != f.default]
        return f"Rules({', '.join(f'{name}={getattr(self, name)!r}' for name in changed)})"

    def _repr_html_(self) -> str:
        rows = [[heading, " ".join(lines)] for heading, lines in describe.sections(self).items()]
        return table_html(["Topic", "Rules"], rows)


def as_rules(rules: object) -> Rules:
    """Rules from whatever stands for them: themselves, a preset's name, or None for classic."""
    if isinstance(rules, Rules):
        return rules
    if isinstance(rules, HouseRule):
        raise RulesError(f"A house rule goes inside the rules: write Rules(extra=[{rules!r}]).")
    if rules is not None and not isinstance(rules, str):
        hint = f" (a number needs its name, such as seed={brief(rules)})" * isinstance(rules, int)
        checks.refuse("rules", f"a Rules object or the name of a preset{hint}", rules)
    return Rules.preset("classic" if rules is None else rules)


def _rounds(name: str, value: object) -> int | None:
    if value is None:
        return None
    return checks.whole(f"{name} (unless None, for an endless match)", value, 1, MAX_ROUNDS)


def _card(name: str, value: object) -> str:
    try:
        return str(Card(str(value)))
    except NotationError:
        checks.refuse(name, "a card with its suit, such as '3C'", value)


def _ranks(name: str, value: object) -> tuple[str, ...]:
    try:
        names = read_cards(() if value is None else value)
        return tuple(map(str, sorted({Rank(card or rank) for rank, card in names})))
    except NotationError:
        checks.refuse(name, "a list of ranks, such as ('2', '8')", value)


def _title(name: str, value: object) -> str:
    if not isinstance(value, str) or len(value) > MAX_TITLE:
        checks.refuse(name, f"text of at most {MAX_TITLE} characters", value)
    return checks.sendable(value)


def _numbers(size: int, low: int, high: int) -> Callable[[str, object], object]:
    each = partial(checks.whole, low=low, high=high)
    return partial(checks.row, size=size, noun="whole number", check=each)


_CHECKS: dict[str, Callable[[str, object], object]] = {
    "players": partial(checks.whole, low=MIN_PLAYERS, high=MAX_PLAYERS),
    "rounds": _rounds,
    "first_lead": _card,
    "later_lead": partial(checks.choice, options=("president", "last")),
    "titles": partial(checks.row, size=5, noun="text", check=_title),
    "points": _numbers(5, -MAX_POINTS, MAX_POINTS),
    "exchange": _numbers(2, 0, 4),
    "jokers": partial(checks.whole, low=0, high=4),
    "equal_rank": partial(checks.choice, options=("no", "allow", "skip")),
    "clearing_ranks": _ranks,
    "bombs": checks.switch,
    "decks": partial(checks.whole, low=1, high=2),
    "wild_jokers": checks.switch,
    "passing": partial(checks.choice, options=("free", "final", "one_lap")),
    "larger_sets": checks.switch,
    "complete_set": checks.switch,
    "revolution": checks.switch,
    "forbidden_finish": _ranks,
    "president_falls": checks.switch,
    "extra": as_house_rules,
}
