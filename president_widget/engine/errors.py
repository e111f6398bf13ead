"""The errors, under the path that their tracebacks show."""

from ..errors import IllegalMove, NotationError, PresidentError, RecordError, RulesError

__all__ = ["IllegalMove", "NotationError", "PresidentError", "RecordError", "RulesError"]
