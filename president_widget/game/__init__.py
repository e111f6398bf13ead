"""The game as Python objects, on top of the core's integers. It needs only the standard library.

A `Position` is one moment of a round, and `round.advance` gives the next. A `Match` strings
rounds together. Neither changes once it is made: `Game` is the one object that does.
"""
