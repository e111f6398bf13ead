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


# Doctests in users' course material quote this path in their tracebacks, so it stays.
for _error in (PresidentError, NotationError, IllegalMove, RulesError, RecordError):
    _error.__module__ = "president_widget.engine.errors"
