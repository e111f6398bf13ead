"""The one solver: what can be proved about a position with every hand in sight.

`search` is the search itself, which both engines run. `engines` puts a question to one of them, and
`forcing` finds the best place or points that a seat can force. `solve`, lessons and bots use those.
"""
