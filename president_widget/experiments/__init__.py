"""Experiments: many games played by bots, and answers with error bars."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .coaching.analysis import Analysis, Outcome, analyse
    from .coaching.playouts import playouts
    from .coaching.reviews import Review, review
    from .coaching.verdicts import Verdict
    from .estimates import Estimate
    from .rl import env
    from .rl.encoder import Encoder
    from .simulation.comparisons import Comparison, Difference
    from .simulation.results import Result
    from .simulation.simulating import compare, simulate

__all__ = [
    "Analysis",
    "Comparison",
    "Difference",
    "Encoder",
    "Estimate",
    "Outcome",
    "Result",
    "Review",
    "Verdict",
    "analyse",
    "compare",
    "env",
    "playouts",
    "review",
    "simulate",
]

# Each is imported on first use, so that the process of a tournament's entry starts without them.
_HOMES = {
    "Analysis": "coaching.analysis",
    "Outcome": "coaching.analysis",
    "analyse": "coaching.analysis",
    "playouts": "coaching.playouts",
    "Review": "coaching.reviews",
    "review": "coaching.reviews",
    "Verdict": "coaching.verdicts",
    "Estimate": "estimates",
    "env": "rl",
    "Encoder": "rl.encoder",
    "Comparison": "simulation.comparisons",
    "Difference": "simulation.comparisons",
    "Result": "simulation.results",
    "compare": "simulation.simulating",
    "simulate": "simulation.simulating",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
