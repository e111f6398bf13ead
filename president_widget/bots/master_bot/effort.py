"""How much Master searches. Work is counted and never timed, so a seed repeats."""

from typing import NamedTuple


class Effort(NamedTuple):
    is_compiled: bool
    work: int  # For one move at most, in about microseconds of a fast processor.
    moves: int  # How many it tries.
    weighs: bool  # Whether the deals are weighted by how the others have played.


COMPILED = Effort(is_compiled=True, work=280_000, moves=6, weighs=True)
INTERPRETED = Effort(is_compiled=False, work=400_000, moves=3, weighs=False)
