"""Use the optional packages: ask for one that is missing, and show progress with tqdm."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any

from ..errors import PresidentError

if TYPE_CHECKING:
    from pandas import DataFrame

# A job that is shorter shows no progress bar.
QUIET_SECONDS = 1.0


class MissingExtra(PresidentError, ImportError):
    """A call needs a package that is not installed."""


def has(package: str) -> bool:
    try:
        import_module(package)
    except ImportError:
        return False
    return True


def need(package: str, purpose: str, extra: str = "experiments") -> None:
    if not has(package):
        raise MissingExtra(f"{purpose} needs {package}. To get it, {how_to_install(extra)}")


def how_to_install(extra: str = "experiments") -> str:
    return f'install president_widget with its extra "{extra}": pip install ".[{extra}]"'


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


def data_frame(data: Any, index: Any = None, columns: Any = None) -> "DataFrame":
    need("pandas", "to_pandas()")
    from pandas import DataFrame

    return DataFrame(data, index, columns)
