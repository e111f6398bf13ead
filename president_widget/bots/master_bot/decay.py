"""A stand-in for `exp`, whose last bits differ from one machine or browser to the next."""

_SQUARINGS = 12


def decay(distance: float) -> float:
    """About e to the power of minus this, from operations that round alike everywhere."""
    left = 1 / (1 + distance / (1 << _SQUARINGS))
    for _ in range(_SQUARINGS):
        left *= left
    return left
