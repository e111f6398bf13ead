"""The figures of matches, from their rounds."""

import numpy as np

from president_widget.compiled.codes import DONE
from president_widget.core.tables import MAX_SEATS
from president_widget.experiments.simulation.counting import Ledger, count_rounds

from ..record_types import Record, numbers_of

MAX_ROUNDS, MAX_FIGURES = 8_192, 1 << 17
RECORDS = {
    "ledger": numbers_of(Ledger()),
    "played": [
        ("rounds", np.int64),
        ("places", np.int8, MAX_ROUNDS * MAX_SEATS),
        ("decisions", np.int32, MAX_ROUNDS),
        ("points", np.int32, MAX_ROUNDS * MAX_SEATS),
        ("figures", np.int64, MAX_FIGURES),
    ],
}


def count(ledger: Record, played: Record) -> int:
    places, decisions, points = played.places, played.decisions, played.points
    count_rounds(ledger, played.rounds, places, decisions, points, played.figures)
    return DONE
