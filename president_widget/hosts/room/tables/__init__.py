"""One table of a room at work: its devices and its time."""
