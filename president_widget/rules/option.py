"""How an option is declared. All that the package knows of an option, it reads from here."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import field
from typing import Any, NamedTuple

from .values import Values
from .when import When


class Needs(NamedTuple):
    """An option means nothing, and so is refused, unless the rules pass `test`."""

    test: Callable[[Any], object]
    # What follows "<option> needs", which names the other field.
    text: str


class Option(NamedTuple):
    values: Values
    group: str  # Its heading on the start screen.
    label: str  # Its name there.
    meaning: str  # Its row in the docs, and its help on the start screen.
    needs: tuple[Needs, ...] = ()
    # These two are asked only when it differs from its default. Each gets the `Rules`.
    says: Callable[[Any], str] | str | None = None  # Its sentence among the house rules.
    when: Callable[[Any], Iterable[When]] | None = None  # Its effect, if `When` can express it.
    since: int = 2  # The first format of saved matches that has it.


def option(
    default: object, values: Values, group: str, label: str, meaning: str, **more: Any
) -> Any:
    """A field of `Rules`. `more` takes the other fields of `Option`."""
    return field(
        default=default, metadata={"option": Option(values, group, label, meaning, **more)}
    )
