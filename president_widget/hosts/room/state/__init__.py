"""The part of a room that is saved: its people, seats and matches, and their standings."""
