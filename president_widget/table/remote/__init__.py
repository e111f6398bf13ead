"""A table whose players each have a device of their own. Sockets and timers are the room's."""

from .intents import handle
from .table import Attendance, RemoteTable
from .viewer import Viewer

__all__ = ["Attendance", "RemoteTable", "Viewer", "handle"]
