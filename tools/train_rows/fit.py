"""Fitting the networks to examples, by Adam with weight decay.

Each table of weights is the sum of parts that are shared in different ways: by both games, or by
all pairs with the same black or white shape. So a rare pair still learns from those like it.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from core.engines.k_in_a_row.kernels.constants import (
    HEAD_ROWS,
    HIDDEN_LAYER,
    LAYER_SIZE,
    POLICY_LAYER,
    SHAPE_PAIRS,
    UNIT,
    VALUE_LAYER,
    WEIGHT_BITS,
)
from core.engines.k_in_a_row.weights import Weights
from tools.train_rows.games import NO_BEST_MOVE, Examples
from tools.train_rows.gradient import gradients

Parts = dict[str, np.ndarray]
# A part is shared along each axis of length 1. The axes are the game, then White's and Black's
# shapes for a pair, and the side and the row for a head.
_PAIR_PARTS = {"pair": (1, 16, 16), "white": (1, 16, 1), "black": (1, 1, 16), "game": (2, 16, 16)}
_HEAD_PARTS = {"head": (1, 2, HEAD_ROWS), "game_head": (2, 2, HEAD_ROWS)}
# Chosen for the error on held-back positions.
_BATCH_SIZE, _LEARNING_RATE, _WEIGHT_DECAY, _WARM_UP_STEPS = 256, 0.003, 0.01, 200
_BIAS_ROWS = [HIDDEN_LAYER + LAYER_SIZE, POLICY_LAYER + LAYER_SIZE, VALUE_LAYER + 1]
#: The hidden layer reads a sum over a hundred cells, so it takes smaller steps than the others.
_HEAD_SCALE = np.ones((HEAD_ROWS, 1), np.float32)
_HEAD_SCALE[HIDDEN_LAYER : HIDDEN_LAYER + LAYER_SIZE] = 0.1


class Errors(NamedTuple):
    #: The root of the mean squared error of the chance to win.
    chance: float
    #: The best move's, on average.
    surprisal: float


def untrained(seed: int) -> Parts:
    """Return small random weights."""
    random = np.random.default_rng(seed)
    deviations = {"white": 0.05, "black": 0.05, "head": 0.15}
    return {
        name: random.normal(0, deviations.get(name, 0), (*shape, LAYER_SIZE)).astype(np.float32)
        for name, shape in (_PAIR_PARTS | _HEAD_PARTS).items()
    }


def quantise(parts: Parts) -> Weights:
    """Return the weights as the engine reads them, in 16-bit integers."""
    pairs, heads = _sum_parts(parts)
    scale = np.full((HEAD_ROWS, 1), 2**WEIGHT_BITS)
    scale[_BIAS_ROWS] = UNIT
    rows = np.concatenate([pairs * UNIT, (heads * scale).reshape(2, -1, LAYER_SIZE)], axis=1)
    return np.rint(rows).clip(-32767, 32767).astype(np.int16)


def fit(parts: Parts, examples: Examples, epochs: int, seed: int) -> Parts:
    """Return a copy of the parts that is trained further."""
    random, count = np.random.default_rng(seed), len(examples.positions)
    parts, starts = {name: part.copy() for name, part in parts.items()}, _shape_starts(examples)
    moments = {name: np.zeros((2, *part.shape), np.float32) for name, part in parts.items()}
    batches, step = max(count // _BATCH_SIZE, 1), 0
    for _ in range(epochs):
        swap_colours = random.random(count) < 0.5
        for batch in np.array_split(random.permutation(count), batches):
            d_pairs, d_heads, _ = gradients(
                *_sum_parts(parts), examples.positions, starts, examples.shapes, batch, swap_colours
            )
            d_pairs[:, 0] = 0
            d_parts = dict.fromkeys(_PAIR_PARTS, d_pairs.reshape(2, 16, 16, LAYER_SIZE))
            d_parts |= dict.fromkeys(_HEAD_PARTS, d_heads * _HEAD_SCALE)
            rate = _LEARNING_RATE * min(step / _WARM_UP_STEPS, 1 - step / (epochs * batches))
            for name, part in parts.items():
                _update_part(part, d_parts[name], moments[name], rate)
            step += 1
    return parts


def errors(parts: Parts, examples: Examples) -> Errors:
    count = len(examples.positions)
    _, _, (squared_error, surprisal) = gradients(
        *_sum_parts(parts),
        examples.positions,
        _shape_starts(examples),
        examples.shapes,
        np.arange(count),
        np.zeros(count, bool),
    )
    moves = np.count_nonzero(examples.positions["best"] != NO_BEST_MOVE)
    return Errors(round(math.sqrt(squared_error / count), 4), round(float(surprisal / moves), 3))


def _sum_parts(parts: Parts) -> tuple[np.ndarray, np.ndarray]:
    """Return each game's rows for the pairs of shapes, and its two heads."""
    pairs = sum(parts[name] for name in _PAIR_PARTS).reshape(2, SHAPE_PAIRS, LAYER_SIZE)
    pairs[:, 0] = 0  # The engine relies on a dead line adding nothing.
    return pairs, sum(parts[name] for name in _HEAD_PARTS) * _HEAD_SCALE


def _shape_starts(examples: Examples) -> np.ndarray:
    """Return where each position's cells begin in `examples.shapes`."""
    return np.cumsum(examples.positions["cells"], dtype=np.int64) - examples.positions["cells"]


def _update_part(part: np.ndarray, gradient: np.ndarray, moments: np.ndarray, rate: float) -> None:
    shared_axes = tuple(axis for axis, length in enumerate(part.shape) if length == 1)
    means, squares = moments.reshape(2, -1)
    _adam_step(part.ravel(), gradient.sum(shared_axes).ravel(), means, squares, np.float32(rate))


@njit(fastmath=True, error_model="numpy")
def _adam_step(
    weights: np.ndarray,
    gradient: np.ndarray,
    means: np.ndarray,
    squares: np.ndarray,
    rate: np.float32,
) -> None:
    for index in range(len(weights)):
        # Without the tiny addition, an unused weight's moments would turn denormal, which is slow.
        slope = gradient[index] + np.float32(1e-12)
        means[index] += np.float32(0.1) * (slope - means[index])
        squares[index] += np.float32(0.005) * (slope * slope - squares[index])
        step = means[index] / (np.sqrt(squares[index]) + np.float32(1e-2))
        weights[index] -= rate * (step + np.float32(_WEIGHT_DECAY) * weights[index])
