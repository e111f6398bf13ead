"""Tournaments among bots that nobody has to trust to be correct."""
