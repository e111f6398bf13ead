"""Tracebacks of earlier releases name this module, so programs may import the errors from it."""

from ..errors import IllegalMove, NotationError, PresidentError, RecordError, RulesError

__all__ = ["IllegalMove", "NotationError", "PresidentError", "RecordError", "RulesError"]
