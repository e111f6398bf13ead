"""`When`: a house rule made of conditions and effects, which needs no code and can be saved."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import astuple, dataclass, fields
from itertools import islice
from reprlib import repr as brief
from typing import Any

from .. import checks, words
from ..cards import DALMUTI, DECKS, STANDARD, CardName, Deck, read_cards, words_of
from ..core.tables import LARGEST_SIZE, MAX_SEATS
from ..errors import NotationError, RulesError, worded_twice
from .effects import EFFECTS, Allow, Demote, Discard, Effect, Forbid, Give, clause_of
from .hooks import HouseRule
from .kinds import KIND_WORDS, KINDS, SIZES_OF_KIND

_MOMENTS = {
    "leading": ("as a lead", "as an answer"),
    "going_out": ("as the last of a hand", "with cards left in the hand"),
    "reversed": ("while the ranks are reversed", "while the ranks are in their usual order"),
}


@dataclass(frozen=True, init=False, repr=False)
class When(HouseRule):
    """A house rule as data: when a play meets all the conditions given, `then` happens.

    The play has a card that counts as a `rank`, has a very `card`, is of a `kind`, has a `size`,
    or answers a play with a card of the rank `on`. Each takes one value or several. `leading`,
    `going_out` and `reversed` ask that it is, or with False is not, a lead, the whole hand, or
    made under a revolution. `then` is an effect or a list of them.
    """

    _is_data = True

    rank: tuple[str, ...] = ()
    card: tuple[str, ...] = ()
    kind: tuple[str, ...] = ()
    size: tuple[int, ...] = ()
    on: tuple[str, ...] = ()
    leading: bool | None = None
    going_out: bool | None = None
    reversed: bool | None = None
    then: tuple[Effect, ...] = ()

    def __init__(
        self,
        rank: object = None,
        *unnamed: object,
        card: object = None,
        kind: object = None,
        size: object = None,
        on: object = None,
        leading: bool | None = None,
        going_out: bool | None = None,
        reversed: bool | None = None,
        then: Effect | Iterable[Effect] = (),
        **unknown: object,
    ) -> None:
        if unnamed:
            raise RulesError('Name all but the rank, as in When("7", then=Give()).')
        checks.known_names("When", unknown, [field.name for field in fields(self)])
        moments = {"leading": leading, "going_out": going_out, "reversed": reversed}
        values: dict[str, object] = {
            "rank": _names("rank", rank, of_cards=False),
            "card": _names("card", card, of_cards=True),
            "kind": _distinct(checks.choice("kind", k, KINDS) for k in _several("kind", kind)),
            "size": _distinct(
                checks.whole("size", n, 1, LARGEST_SIZE) for n in _several("size", size)
            ),
            "on": _names("on", on, of_cards=False),
            **{n: None if v is None else checks.switch(n, v) for n, v in moments.items()},
            "then": _effects(then),
        }
        for name, value in values.items():
            object.__setattr__(self, name, value)
        for reason in self._contradictions():
            raise worded_twice(
                f"{self!r} can never hold: {reason}.", f"That rule can never hold: {reason}."
            )

    def describe(self, deck: str = "standard") -> str:
        """The rule as a sentence for players, in the words of a `deck`."""
        amount = "one card for each" if self.rank or self.card else "one card"
        clauses = words.listed([clause_of(effect, amount) for effect in self.then])
        reasons = [f" “{effect.reason}”" for effect in self.then if isinstance(effect, Forbid)]
        return f"When {' '.join(self._conditions(DECKS[deck]))}, {clauses}.{''.join(reasons)}"

    def to_data(self) -> dict[str, Any]:
        """The rule as JSON's values. An effect is its name and its argument."""
        data = {name: list(v) if isinstance(v, tuple) else v for name, v in self._given().items()}
        return data | {"then": [_effect_data(effect) for effect in self.then]}

    @classmethod
    def from_data(cls, data: object, deck: str = "standard") -> When:
        """The rule that `to_data` wrote. An effect with no argument may be its bare name."""
        if not isinstance(data, Mapping):
            checks.refuse("A When rule", 'a table, such as {rank = "7", then = ["Give"]}', data)
        given = {str(name).strip().lower(): value for name, value in data.items()}
        checks.known_names("When", given, [field.name for field in fields(cls)])
        if deck == "dalmuti" and "card" in given:
            # As mere text, these cards would be read as ranks of the standard deck.
            given["card"] = [name.card for name in read_cards(given["card"], DALMUTI)]
        then = given.pop("then", ())
        # One effect with its argument needs no list around it.
        is_one = isinstance(then, list) and len(then) == 2 and _is_argument(*then)
        effects = [then] if is_one else _several("then", then)
        return cls(**given, then=[_effect_from(entry) for entry in effects])

    def _given(self) -> dict[str, Any]:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return {name: value for name, value in values.items() if value not in (None, ())}

    def _conditions(self, deck: Deck) -> Iterator[str]:
        ranks = [words.of_rank(1, _in_deck(deck, text).rank) for text in self.rank]
        cards = [f"the {words.symbols([c])}" for t in self.card if (c := _in_deck(deck, t).card)]
        named = words.listed([words.listed(group, "or") for group in (ranks, cards) if group])
        if self.kind or self.size or not named:
            yield words.listed([KIND_WORDS[kind] for kind in self.kind], "or") or "a play"
            if self.size:
                sizes = words.listed([words.number(size) for size in self.size], "or")
                yield f"of {sizes} {'card' if self.size == (1,) else 'cards'}"
            yield f"with {named} is made" if named else "is made"
        else:
            yield f"{named} {'are' if ranks and cards else 'is'} played"
        if self.on:
            answered = [words.of_rank(1, _in_deck(deck, text).rank) for text in self.on]
            yield f"on {words.listed(answered, 'or')}"
        for name, (yes, no) in _MOMENTS.items():
            if getattr(self, name) is not None:
                yield yes if getattr(self, name) else no

    def _contradictions(self) -> Iterator[str]:
        effects = {type(effect) for effect in self.then}
        if self.leading and self.on:
            yield "a lead answers nothing, so it is never played on another card"
        if self.leading and Allow in effects:
            yield "a lead has no pile to beat, and any play may be led"
        if self.going_out and effects & {Give, Discard}:
            yield "a seat that is going out has no cards left to give or discard"
        if Forbid in effects and len(self.then) > 1:
            yield "a play that is forbidden is never made, so it can have no other effect"
        sizes = [size for size in self.size if any(size in SIZES_OF_KIND[k] for k in self.kind)]
        if self.kind and self.size and not sizes:
            yield f"{words.listed([KIND_WORDS[k] for k in self.kind], 'or')} never has that size"
        own_ranks = {text[:-1] if text[-1] in "CDHS" else text for text in self.card}
        if self.size == (1,) and self.rank and self.card and not own_ranks & set(self.rank):
            yield "a single card counts as its own rank"

    def __repr__(self) -> str:
        shown = {
            name: value if not isinstance(value, tuple) else list(value) if value[1:] else value[0]
            for name, value in self._given().items()
        }
        named = [f"{name}={value!r}" for name, value in shown.items()]
        return f"When({', '.join(named).removeprefix('rank=')})"


def _in_deck(deck: Deck, text: str) -> CardName:
    return deck.names.get(text) or STANDARD.names.get(text) or DALMUTI.name(text)


def _several(name: str, value: object) -> list[object]:
    if value is None:
        return []
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        return [value]
    items = list(islice(value, LARGEST_SIZE + 1))
    if not 0 < len(items) <= LARGEST_SIZE:
        checks.refuse(name, f"one value, or a list of 1 to {LARGEST_SIZE}", value)
    return items


def _distinct(values: Iterable[Any]) -> tuple[Any, ...]:
    return tuple(sorted(set(values)))


def _names(name: str, value: object, *, of_cards: bool) -> tuple[str, ...]:
    """Ranks or cards of either deck, in their one spelling."""
    if value is None:
        return ()
    accepted = "a card such as '3S'" if of_cards else "a rank such as '7'"
    try:
        # A bare number is a card of Dalmuti's deck. `Rules` refuses it with any other.
        deck = DALMUTI if of_cards else STANDARD
        names = [_in_deck(deck, word.upper()) for word in words_of(value)]
    except NotationError:
        names = []
    if not names or any(not card if of_cards else card and card.suit for _, card in names):
        hint = "rank takes no suit" if of_cards else "card takes a suit"
        checks.refuse(name, f"{accepted}, or a list of them ({hint})", value)
    return tuple(sorted({str(card if of_cards else rank) for rank, card in names}, key=_place))


def _place(text: str) -> tuple[int, str]:
    """By the text alone, so that a rule equals itself after saving, whatever its deck."""
    rank, card = _in_deck(STANDARD, text)
    return card.order if card else 4 * rank.order, text


def _effects(then: object) -> tuple[Effect, ...]:
    effects = []
    for effect in _several("then", then):
        if effect in EFFECTS and isinstance(effect, type):
            raise RulesError(f"then takes effects, not classes: write {effect.__name__}().")
        if not isinstance(effect, EFFECTS):
            checks.refuse("then", "an effect such as Clear(), or a list of them", effect)
        if isinstance(effect, Demote) and effect.seat is not None:
            effect = Demote(checks.whole("The seat to demote", effect.seat, 0, MAX_SEATS - 1))
        effects.append(effect)
    if not effects:
        checks.refuse("then", "an effect such as Clear(), or a list of them", then)
    return tuple(sorted(dict.fromkeys(effects), key=lambda effect: EFFECTS.index(type(effect))))


def _effect_data(effect: Effect) -> list[object]:
    defaults = tuple(field.default for field in fields(effect))
    return [type(effect).__name__, *(() if astuple(effect) == defaults else astuple(effect))]


def _effect_named(name: object) -> type[Effect] | None:
    return next((e for e in EFFECTS if e.__name__.lower() == str(name).strip().lower()), None)


def _is_argument(name: object, second: object) -> bool:
    if not isinstance(name, str) or isinstance(second, list):
        return False
    # "clear" is both an effect and how long a revolution lasts.
    return not _effect_named(second) or (name.lower(), second) == ("revolution", "clear")


def _effect_from(entry: object) -> Effect:
    name, *arguments = entry if isinstance(entry, list | tuple) and entry else [entry]
    effect = _effect_named(name)
    if effect is None:
        names = words.listed([effect.__name__ for effect in EFFECTS])
        raise RulesError(f"{brief(name)} is not an effect. The effects are {names}.")
    if len(arguments) > len(fields(effect)):
        most = "one argument at most" if fields(effect) else "no argument"
        raise RulesError(f"{effect.__name__} takes {most}, not {brief(arguments)}.")
    return effect(*arguments)
