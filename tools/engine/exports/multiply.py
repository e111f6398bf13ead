"""The sums of figures, and of their products."""

import numpy as np

from president_widget.compiled.codes import DONE
from president_widget.experiments.simulation.counting import SUMS, multiply_columns

from ..record_types import Record
from .count import MAX_FIGURES

_MAX_PAIRS = 512
RECORDS = {
    "factors": [
        *[(name, np.int64) for name in ("matches", "pairs")],
        ("widths", np.int64, 2),
        ("columns", np.int64, 2 * _MAX_PAIRS),
        ("sums", np.int64, SUMS * _MAX_PAIRS),
        *[(name, np.int64, MAX_FIGURES) for name in ("left", "right")],
    ]
}


def multiply(factors: Record) -> int:
    left, right, widths, columns = factors.left, factors.right, factors.widths, factors.columns
    multiply_columns(factors.matches, left, right, widths, factors.pairs, columns, factors.sums)
    return DONE
