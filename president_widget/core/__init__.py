"""The rules, once: plain functions over integers, which Python interprets and numba compiles.

So nothing here builds a list, raises an error or calls itself. `state` has the records that the
functions read and change, and `round` is the place to start reading.
"""
