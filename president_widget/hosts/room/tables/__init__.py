"""Run one table of a room: send snapshots to its devices, and time its bots and clocks."""
