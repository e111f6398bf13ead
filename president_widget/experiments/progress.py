"""Showing how far a long job has come, where tqdm is installed. Short ones stay silent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from .extras import has

QUIET_SECONDS = 1.0


@contextmanager
def progress_bar(total: int, unit: str, shown: bool) -> Iterator[Callable[[int], object]]:
    """Gives a function to call with each number of `unit` just finished."""
    if not (shown and has("tqdm")):
        yield lambda count: None
        return
    from tqdm.auto import tqdm

    with tqdm(
        total=total, unit=f" {unit}", unit_scale=total > 9_999, delay=QUIET_SECONDS, leave=False
    ) as bar:
        yield bar.update
