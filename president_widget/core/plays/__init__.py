"""Find the plays that a hand can make, and judge which of them are legal.

Each kind of play has a module that matches its patterns of ranks against the hand. `filling` finds
the cards for a pattern, `reading` and `wilds` say what they count as, and
`legality` judges the result.
"""
