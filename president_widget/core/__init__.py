"""The rules, once: plain functions over integers, which Python interprets and numba compiles."""
