"""The errors of experiments. Each is also the built-in error that Python expects there."""

from collections.abc import Iterable
from reprlib import repr as brief

from ..errors import PresidentError, UnknownName


class MissingExtra(PresidentError, ImportError):
    """A call needs a package that is not installed."""


class NotANumber(PresidentError, TypeError):
    """An estimate was used as if it were one number."""


def not_among(name: object, names: Iterable[object]) -> UnknownName:
    return UnknownName(f"{brief(name)} is not among {', '.join(map(repr, names))}.")
