"""Entries and their processes: the referee's side of the protocol, and a Python entry's."""
