"""Fitting the networks to examples, by Adam.

Each table is the sum of parts that are shared in different ways: by both games, or by all pairs
with the same black or white shape. So a rare pair still learns from its relations.
"""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from core.engines.k_in_a_row.kernels.state import (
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
from tools.train_rows.games import Examples
from tools.train_rows.gradient import slopes_of

Parts = dict[str, np.ndarray]
_PAIR_PARTS = {"pair": (1, 16, 16), "white": (1, 16, 1), "black": (1, 1, 16), "game": (2, 16, 16)}
_HEAD_PARTS = {"head": (1, 2, HEAD_ROWS), "game_head": (2, 2, HEAD_ROWS)}
# Chosen for the error on held-back positions.
_BATCH, _RATE, _DECAY = 256, 0.003, 0.01
_BIASES = [HIDDEN_LAYER + LAYER_SIZE, POLICY_LAYER + LAYER_SIZE, VALUE_LAYER + 1]
#: The hidden layer reads a sum over a hundred cells, so it takes smaller steps than the others.
_HEAD_SCALE = np.keep_where(np.arange(HEAD_ROWS) < HIDDEN_LAYER + LAYER_SIZE, 0.1, 1).astype(
    np.float32
)[:, None]


class Errors(NamedTuple):
    #: The root of the mean squared error.
    chance: float
    #: At the best move, on average.
    surprisal: float


def untrained(seed: int) -> Parts:
    random = np.random.default_rng(seed)
    spreads = {"white": 0.05, "black": 0.05, "head": 0.15}
    return {
        name: random.normal(0, spreads.get(name, 0), (*shape, LAYER_SIZE)).astype(np.float32)
        for name, shape in (_PAIR_PARTS | _HEAD_PARTS).items()
    }


def _tables(parts: Parts) -> tuple[np.ndarray, np.ndarray]:
    pairs = sum(parts[name] for name in _PAIR_PARTS).reshape(2, SHAPE_PAIRS, LAYER_SIZE)
    pairs[:, 0] = 0
    return pairs, sum(parts[name] for name in _HEAD_PARTS) * _HEAD_SCALE


def in_whole_numbers(parts: Parts) -> Weights:
    pairs, heads = _tables(parts)
    scale = np.full((HEAD_ROWS, 1), 2**WEIGHT_BITS)
    scale[_BIASES] = UNIT
    rows = np.concatenate([pairs * UNIT, (heads * scale).reshape(2, -1, LAYER_SIZE)], axis=1)
    return np.rint(rows).clip(-32767, 32767).astype(np.int16)


def _starts(examples: Examples) -> np.ndarray:
    return np.cumsum(examples.positions["cells"], dtype=np.int64) - examples.positions["cells"]


def fit(parts: Parts, examples: Examples, epochs: int, seed: int) -> Parts:
    random, count = np.random.default_rng(seed), len(examples.positions)
    parts, starts = {name: part.copy() for name, part in parts.items()}, _starts(examples)
    moments = {name: np.zeros((2, *part.shape), np.float32) for name, part in parts.items()}
    batches, step = max(count // _BATCH, 1), 0
    for _ in range(epochs):
        exchanged = random.random(count) < 0.5
        for batch in np.array_split(random.permutation(count), batches):
            pairs, heads, _ = slopes_of(
                *_tables(parts), examples.positions, starts, examples.shapes, batch, exchanged
            )
            pairs[:, 0] = 0
            slopes = dict.fromkeys(_PAIR_PARTS, pairs.reshape(2, 16, 16, LAYER_SIZE))
            slopes |= dict.fromkeys(_HEAD_PARTS, heads * _HEAD_SCALE)
            rate = _RATE * min(step / 200, 1 - step / (epochs * batches))
            for name, part in parts.items():
                _descend(part, slopes[name], moments[name], rate)
            step += 1
    return parts


def _descend(part: np.ndarray, slope: np.ndarray, moments: np.ndarray, rate: float) -> None:
    shared = tuple(axis for axis, length in enumerate(part.shape) if length == 1)
    _adam(part.ravel(), slope.sum(shared).ravel(), *moments.reshape(2, -1), np.float32(rate))


@njit(fastmath=True, error_model="numpy")
def _adam(weights, slopes, means, squares, rate):
    for n in range(len(weights)):
        slope = slopes[n] + np.float32(1e-12)  # Or an unused weight's moments would turn denormal.
        means[n] += np.float32(0.1) * (slope - means[n])
        squares[n] += np.float32(0.005) * (slope * slope - squares[n])
        step = means[n] / (np.sqrt(squares[n]) + np.float32(1e-2))
        weights[n] -= rate * (step + np.float32(_DECAY) * weights[n])


def errors(parts: Parts, examples: Examples) -> Errors:
    count = len(examples.positions)
    *_, (value, move) = slopes_of(
        *_tables(parts),
        examples.positions,
        _starts(examples),
        examples.shapes,
        np.arange(count),
        np.zeros(count, bool),
    )
    moves = np.count_nonzero(examples.positions["best"] >= 0)
    return Errors(round(math.sqrt(value / count), 4), round(float(move / moves), 3))
