"""Expert's network in floating point, the gradient of its loss, and Adam.

Written out, one decision at a time, everything stays in the processor's cache, and the many moves
and units with no gradient cost nothing. That is about twice as fast as PyTorch on one core.
"""

from typing import Any, TypeAlias

import numpy as np
from numba import njit
from numba.extending import register_jitable

from president_widget.bots.expert_bot.family.workspace import MAX_OPTIONS
from president_widget.bots.expert_bot.network import (
    BIG_TWO,
    FAMILY,
    FIRST,
    MAX_ACTIVATION,
    MAX_WEIGHT,
    OUTPUTS,
    ROWS,
    SECOND,
    SHIFT,
    UNIT,
    header,
    weight_bytes,
)
from tools.engine.machine import OPTIONS
from tools.engine.record_types import Array

from .expert_tape import Tape

# Weights, their gradients and Adam's averages are each an array of one such record.
LAYERS = np.dtype(
    [
        ("first", np.float32, (max(ROWS), FIRST)),
        ("second", np.float32, (SECOND, FIRST)),
        ("bias", np.float32, SECOND),
        ("third", np.float32, (OUTPUTS, SECOND)),
    ]
)
Layers: TypeAlias = Any
CLIP = 0.2
NEGLIGIBLE = 2e-4
DIFFERENCE_STEP = 8

_CEILING, _ZERO = np.float32(MAX_ACTIVATION / UNIT), np.float32(0)
_fast = njit(cache=True, fastmath=True, error_model="numpy")
_inner = register_jitable(fastmath=True, **OPTIONS)


def random_model(rng: np.random.Generator) -> Array:
    model = np.zeros(1, LAYERS)
    for name, spread in [("first", 0.03), ("second", 0.07), ("third", 0.1)]:
        model[name] = rng.normal(0, spread, model[name].shape)
    return model


def to_bytes(model: Array, which: int) -> bytes:
    """The weights as the integers of `bots.expert_bot.network`."""
    layers = [
        model["first"][:, : ROWS[which]] * UNIT,
        (model["second"] * (1 << SHIFT)).clip(-MAX_WEIGHT, MAX_WEIGHT),
        model["bias"] * UNIT,
        model["third"] * (1 << SHIFT),
    ]
    numbers = np.concatenate([layer.ravel() for layer in layers])
    return numbers.round().clip(-32_768, 32_767).astype("<i2").tobytes()


def file_of(model: Array, which: int) -> bytes:
    """Big Two's holds its differences from the family's weights, rounded so that they pack well."""
    weights = np.frombuffer(to_bytes(model, which), "<i2").copy()
    if which == BIG_TWO:
        weights -= np.frombuffer(weight_bytes(FAMILY), "<i2")
        first = weights[: ROWS[which] * FIRST]
        first[:] = (first / DIFFERENCE_STEP).round() * DIFFERENCE_STEP
    return header(which) + weights.tobytes()


def from_bytes(weights: bytes) -> Array:
    """The reverse of `to_bytes`."""
    model, numbers = np.zeros(1, LAYERS), np.frombuffer(weights, "<i2")
    ends = -SECOND * np.array([FIRST + 1 + OUTPUTS, 1 + OUTPUTS, OUTPUTS])
    first, second, bias, third = np.split(numbers, ends)
    model["first"][0, : len(first) // FIRST] = first.reshape(-1, FIRST) / UNIT
    model["second"] = second.reshape(SECOND, FIRST) / (1 << SHIFT)
    model["bias"] = bias / UNIT
    model["third"] = third.reshape(OUTPUTS, SECOND) / (1 << SHIFT)
    return model


@_fast
def add_gradient(models: Array, slopes: Array, tape: Tape, batch: Array, curiosity: float) -> float:
    """Add the gradient of the loss on some decisions to `slopes`, and return that loss.

    It is PPO's clipped loss, less `curiosity` times the entropy, plus half the squared error of the
    points expected after the chosen move.
    """
    model, slope, loss = models[0], slopes[0], 0.0
    table, back = np.empty(FIRST, np.float32), np.empty(FIRST, np.float32)
    first, second = (
        np.empty((MAX_OPTIONS, FIRST), np.float32),
        np.empty((MAX_OPTIONS, SECOND), np.float32),
    )
    outputs, chances = np.empty((MAX_OPTIONS, OUTPUTS), np.float32), np.empty(MAX_OPTIONS)
    tables, options = tape.tables, tape.options
    for decision in batch:
        start, count, chosen = (
            tape.spans[decision, 0],
            tape.spans[decision, 1],
            tape.chosen[decision],
        )
        for unit in range(FIRST):
            table[unit] = 0
        _gather(model, tables[decision], table)
        top, whole, entropy = -1e9, 0.0, 0.0
        for move in range(count):
            for unit in range(FIRST):
                first[move, unit] = table[unit]
            _gather(model, options[start + move], first[move])
            _forward(model, first[move], second[move], outputs[move])
            top = max(top, outputs[move, 0])
        for move in range(count):
            chances[move] = np.exp(outputs[move, 0] - top)
            whole += chances[move]
        top += np.log(whole)
        for move in range(count):
            chances[move] /= whole
            entropy -= chances[move] * (outputs[move, 0] - top)

        advantage = tape.returns[decision] - tape.expected[decision, 0]
        error = outputs[chosen, 1] - tape.returns[decision]
        ratio = chances[chosen] / tape.chances[decision]
        gain, bound = ratio * advantage, advantage + CLIP * abs(advantage)
        loss += error**2 / 2 - min(gain, bound) - curiosity * entropy
        push = gain if gain < bound else 0.0

        for unit in range(FIRST):
            table[unit] = 0
        for move in range(count):
            by_score = chances[move] * (push + curiosity * (outputs[move, 0] - top + entropy))
            by_points = 0.0
            if move == chosen:
                by_score, by_points = by_score - push, error
            elif abs(by_score) < NEGLIGIBLE:
                continue
            _backward(model, slope, first[move], second[move], by_score, by_points, back)
            _scatter(slope, options[start + move], back)
            for unit in range(FIRST):
                table[unit] += back[unit]
        _scatter(slope, tables[decision], table)
    return loss


@_fast
def adam_step(weights: Array, slopes: Array, means: Array, squares: Array, rate: float) -> None:
    """Move the weights, and zero the slopes. All are flat arrays."""
    fast, slow, stride = np.float32(0.1), np.float32(0.004), np.float32(rate)
    for at in range(len(weights)):
        # The small terms keep unused rows from sinking into denormal numbers, which are slow.
        means[at] += fast * (slopes[at] + np.float32(1e-12) - means[at])
        squares[at] += slow * (slopes[at] * slopes[at] + np.float32(1e-4) - squares[at])
        weights[at] -= stride * means[at] / np.sqrt(squares[at])
        slopes[at] = 0


@_inner
def _row_of(fact: int) -> tuple[np.uint64, np.float32]:
    return np.uint64(max(fact, ~fact)), np.float32(1 if fact >= 0 else -1)


@_inner
def _gather(model: Layers, facts: Array, sums: Array) -> None:
    for index in range(1, facts[0] + 1):
        row, sign = _row_of(facts[index])
        for unit in range(FIRST):
            sums[unit] += sign * model.first[row, unit]


@_inner
def _scatter(slope: Layers, facts: Array, back: Array) -> None:
    for index in range(1, facts[0] + 1):
        row, sign = _row_of(facts[index])
        for unit in range(FIRST):
            slope.first[row, unit] += sign * back[unit]


@_inner
def _forward(model: Layers, first: Array, second: Array, outputs: Array) -> None:
    for unit in range(FIRST):
        first[unit] = min(max(first[unit], _ZERO), _CEILING)
    outputs[0] = outputs[1] = 0
    for row in range(SECOND):
        total = model.bias[row]
        for unit in range(FIRST):
            total += first[unit] * model.second[row, unit]
        second[row] = max(total, _ZERO)
        for output in range(OUTPUTS):
            outputs[output] += second[row] * model.third[output, row]


@_inner
def _backward(
    model: Layers,
    slope: Layers,
    first: Array,
    second: Array,
    by_score: float,
    by_points: float,
    back: Array,
) -> None:
    """From the slopes of the two outputs to those of the first layer's sums, in `back`."""
    for unit in range(FIRST):
        back[unit] = 0
    for row in range(SECOND):
        if second[row] > 0:
            slope.third[0, row] += by_score * second[row]
            slope.third[1, row] += by_points * second[row]
            by_row = np.float32(by_score * model.third[0, row] + by_points * model.third[1, row])
            slope.bias[row] += by_row
            for unit in range(FIRST):
                slope.second[row, unit] += by_row * first[unit]
            for unit in range(FIRST):
                back[unit] += by_row * model.second[row, unit]
    for unit in range(FIRST):
        back[unit] = back[unit] if (first[unit] > 0) & (first[unit] < _CEILING) else _ZERO
