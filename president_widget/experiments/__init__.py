"""Experiments: many games played by bots, and answers with error bars."""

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


def __dir__() -> list[str]:
    return __all__
