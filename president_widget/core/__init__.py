"""The rules of the game as functions over integers, which Python interprets and numba compiles.

Compiled code cannot build a list, raise an error or call itself, so nothing here does. The
functions read `Tables` and change a `State`. Start reading at `round`.
"""
