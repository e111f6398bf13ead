"""The facts of the network that plays the whole family of games.

Both engines run this, so it uses integers alone and builds no lists. Of a `State`
they read the pile, the order of play and the hand of the seat in turn, and no other hand.
"""
