"""The arithmetic of Expert's training, which no library checks for us."""

from pathlib import Path

import numpy as np
import pytest

from president_widget.bots import expert_bot
from president_widget.bots.expert_bot.network import (
    FAMILY,
    FILES,
    ROWS,
    SHIFT,
    UNIT,
    Network,
    weight_bytes,
)
from tools.training.expert_learning import add_gradient, file_of, from_bytes, random_model, to_bytes
from tools.training.expert_tape import TRACE, blank_tape, look_back

DECISIONS, OPTIONS, FACTS = 12, 3, 20


@pytest.fixture
def tape():
    rng, tape = np.random.default_rng(1), blank_tape(DECISIONS)
    for facts in (tape.tables[:DECISIONS], tape.options[: DECISIONS * OPTIONS]):
        facts[:, 0] = FACTS
        facts[:, 1 : FACTS + 1] = rng.integers(-ROWS[FAMILY], ROWS[FAMILY], (len(facts), FACTS))
    tape.spans[:DECISIONS] = [(OPTIONS * decision, OPTIONS) for decision in range(DECISIONS)]
    tape.chosen[:DECISIONS] = rng.integers(OPTIONS, size=DECISIONS)
    tape.chances[:DECISIONS] = rng.uniform(0.2, 0.5, DECISIONS)
    tape.returns[:DECISIONS] = rng.normal(size=DECISIONS)
    return tape


@pytest.mark.slow
@pytest.mark.parametrize("layer", ["first", "second", "bias", "third"])
def test_the_gradient_is_the_slope_of_the_loss(tape, layer):
    model, batch = random_model(np.random.default_rng(2)), np.arange(DECISIONS)
    slopes = np.zeros_like(model)
    add_gradient(model, slopes, tape, batch, 0.5)
    length, step = np.linalg.norm(slopes[layer]), 1e-3

    def loss(distance):
        moved = model.copy()
        moved[layer] += distance * slopes[layer] / length
        return add_gradient(moved, np.zeros_like(model), tape, batch, 0.5)

    assert (loss(step) - loss(-step)) / (2 * step) == pytest.approx(length, rel=0.02)


def test_integer_weights_keep_the_scores(tape):
    model = random_model(np.random.default_rng(3))
    network, layers = Network(to_bytes(model, FAMILY)), model[0]
    for facts in tape.tables[:DECISIONS]:
        rows = [
            layers["first"][f] if f >= 0 else -layers["first"][~f] for f in facts[1 : FACTS + 1]
        ]
        second = layers["second"] @ sum(rows).clip(0) + layers["bias"]
        score = network.score(network.summed(facts.tolist())) / (UNIT << SHIFT)
        assert score == pytest.approx(layers["third"][0] @ second.clip(0), abs=0.01)


@pytest.mark.parametrize("which", range(len(FILES)))
def test_training_resumes_from_the_very_weights_that_ship(which):
    shipped = Path(expert_bot.__file__).with_name(FILES[which]).read_bytes()
    assert file_of(from_bytes(weight_bytes(which)), which) == shipped


@pytest.mark.slow
def test_points_go_back_through_a_seats_own_decisions(tape):
    tape.used[0], tape.seats[:3], tape.returns[:3] = 3, [0, 1, 0], 9
    tape.expected[2] = 0.5, 1
    look_back(tape, 0, 0, 2)
    assert tape.returns[:3].tolist() == pytest.approx([0.5 + TRACE * (2 - 1), 9, 2])
