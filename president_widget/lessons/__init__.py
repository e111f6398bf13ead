"""Lessons: steps with goals, a solver that judges them, and the built-in course."""

from .lesson import Lesson
from .progress import Progress
from .session import Session as Session

__all__ = ["Lesson", "Progress"]
