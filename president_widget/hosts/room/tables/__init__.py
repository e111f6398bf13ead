"""One table of a room: its seats, its devices and its time."""
