"""A match as Python objects: a readable shell over the core, with the standard library alone.

A `Position` is one moment of a round, and `round.advance` gives the next. A `Match` strings
rounds together. Neither changes once it is made: `Game` is the one object that does.
"""
