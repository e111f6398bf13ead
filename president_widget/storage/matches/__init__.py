"""Saving a match while it is played, and opening a stored one again."""
