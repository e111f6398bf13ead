"""Checks on the values that callers pass. Each returns the value in its one clean form."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Set
from contextlib import contextmanager
from itertools import islice
from numbers import Integral, Real
from operator import index
from reprlib import repr as brief
from typing import Any, NoReturn, TypeVar
from unicodedata import normalize

from . import words
from .errors import PresidentError, RulesError

MAX_NAME = 100

Item = TypeVar("Item")


def refuse(name: str, accepted: str, value: object) -> NoReturn:
    # Python refuses to print a number of thousands of digits.
    shown = (
        "a number that large"
        if isinstance(value, int) and value.bit_length() > 999
        else brief(value)
    )
    raise RulesError(f"{name} must be {accepted}, not {shown}.")


@contextmanager
def located(where: str, kind: type[PresidentError] = PresidentError) -> Iterator[None]:
    """Say where in a file or a lesson a refused value stands."""
    try:
        yield
    except ValueError as error:
        raise kind(f"{where}: {error}") from error


def whole(name: str, value: object, low: int, high: int) -> int:
    if type(value) is not bool and isinstance(value, Integral) and low <= index(value) <= high:
        return index(value)
    refuse(name, f"a whole number from {low:,} to {high:,}", value)


def seconds(name: str, value: Any, low: float, high: float) -> float:
    if type(value) is not bool and isinstance(value, Real) and value <= high and not value < low:
        return float(value)
    refuse(name, f"a number of seconds from {low:,} to {high:,}", value)


def switch(name: str, value: object) -> bool:
    if not isinstance(value, Hashable) or value not in (True, False):
        refuse(name, "True or False", value)
    return bool(value)


def json_object(name: str, value: object) -> dict[str, Any]:
    if not isinstance(value, dict):
        refuse(name, "an object", value)
    return value


def json_list(name: str, value: object) -> list[Any]:
    if not isinstance(value, list):
        refuse(name, "a list", value)
    return value


def choice(name: str, value: object, options: Iterable[str]) -> str:
    text = value.strip().lower() if isinstance(value, str) else ""
    text = text.replace("-", "_").replace(" ", "_")
    if text not in options:
        refuse(name, words.listed([repr(option) for option in options], "or"), value)
    return text


def row(
    name: str, value: object, size: int, noun: str, check: Callable[[str, object], Item]
) -> tuple[Item, ...]:
    """A list of exactly `size` items, each of which passes `check`."""
    if isinstance(value, Iterable) and not isinstance(value, str | Set | dict):
        items = list(islice(value, size + 1))
        if len(items) == size:
            return tuple(check(f"Each entry of {name}", item) for item in items)
    refuse(name, f"a list of {words.counted(size, noun)}", value)


def names(value: object, seats: int) -> tuple[str, ...]:
    """A name for each seat."""
    return row("names", value, seats, "name", _name)


def _name(field: str, name: object) -> str:
    if not isinstance(name, str) or not 0 < len(name.strip()) <= MAX_NAME:
        refuse(field, f"text of 1 to {MAX_NAME} characters", name)
    return sendable(name.strip())


def known_names(owner: str, given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            from difflib import get_close_matches

            close = get_close_matches(name[:40].lower(), known, n=1)
            hint = f"Did you mean {close[0]}? " if close else ""
            raise RulesError(
                f"{owner} has no field {name[:40]!r}. {hint}The fields are {', '.join(known)}."
            )


def sendable(text: str) -> str:
    """Text without lone surrogates, which could not be sent to a page."""
    return text.encode(errors="replace").decode()


def composed(text: str) -> str:
    """`sendable` text with each accent joined to its letter, which macOS stores apart."""
    return sendable(normalize("NFC", text))
