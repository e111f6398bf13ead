"""From a seat's view to whole games that agree with it.

`knowledge` reads what the seat has seen, `routes` finds a way for every card through the hands,
`trades` makes up the exchanges of others, `dealer` fills in the unseen cards, and `replay` plays
the round again with them.
"""
