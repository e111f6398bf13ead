"""A table whose people each have a device of their own. It knows no sockets and no time."""

from .intents import handle
from .table import Attendance, RemoteTable
from .viewer import Viewer

__all__ = ["Attendance", "RemoteTable", "Viewer", "handle"]
