"""The errors that the package raises."""


class PresidentError(ValueError):
    """The base of every error of this package. A refused call changes nothing."""


class NotationError(PresidentError):
    """Text that cannot be read as cards or as a move."""


class IllegalMove(PresidentError):
    """A readable move that the rules refuse. The message gives the reason."""


class RulesError(PresidentError):
    """Rules or a position that cannot exist, or a house rule that raised an error."""


class RecordError(PresidentError):
    """A file that cannot be read or written."""


class UnknownName(PresidentError, KeyError):
    """A variant, a title or a move that a result does not hold."""

    __str__ = PresidentError.__str__


def worded_twice(in_python: str, plainly: str) -> RulesError:
    """A refusal that names fields as a cell does, and has other words for the start screen."""
    error = RulesError(in_python)
    vars(error)["plainly"] = plainly
    return error


def for_players(error: PresidentError) -> str:
    return str(vars(error).get("plainly", error))
