"""Tournaments that rank students' bots, and carry on when a bot crashes or hangs."""
