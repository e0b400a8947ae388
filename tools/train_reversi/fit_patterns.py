"""Fitting the patterns' weights to examples, by stochastic gradient descent on the squared error.

A weight is the sum of one that holds for the whole game and of those at the two nearest knots. So
a configuration that is rare in one phase still learns from the others.
"""

import numpy as np
from numba import njit

from core.engines.reversi.kernels.state import DISC
from core.engines.reversi.weights import KNOTS, Weights, stored_indices
from tools.train_reversi.pattern_features import (
    FEATURE_COUNT,
    ROW_TABLE,
    all_features,
    fill_features,
)

#: A weight has a column for each knot, and then this one.
_WHOLE_GAME = len(KNOTS)
_COLUMNS = 16  # With this padding, a weight's columns fill one cache line.
# Chosen for the error on held-back positions, which hardly changes with them.
_LEARNING_RATE, _WHOLE_GAME_SHARE = 0.02, 0.5
_COMMON_FREQUENCY = 3e-4  # The share of the examples from which a feature's steps shrink.
_FREQUENCY_SAMPLE = 2_000_000  # Examples.


def fit(examples: np.ndarray, epochs: int, seed: int) -> Weights:
    """Return weights in the form of the weights file, fitted from zero."""
    random, indices = np.random.default_rng(seed), stored_indices().astype(np.int32)
    weights = np.zeros((indices.max() + 1, _COLUMNS), np.float32)
    # For each number of empty squares, where it lies among the knots: 2.5 is between two.
    phases = np.interp(np.arange(65), KNOTS, range(len(KNOTS))).clip(0, len(KNOTS) - 1.001)
    sample = examples[:: max(len(examples) // _FREQUENCY_SAMPLE, 1)]
    counts = np.bincount(all_features(sample, ROW_TABLE, indices).ravel(), minlength=len(weights))
    # A common feature is met so often that it needs only small steps.
    frequencies = counts / len(sample)
    step_sizes = (_LEARNING_RATE / np.sqrt(1 + frequencies / _COMMON_FREQUENCY)).astype(np.float32)
    for epoch in range(epochs):
        shuffled = examples[random.permutation(len(examples))]
        rates = (1 - epoch / epochs, 1 - (epoch + 1) / epochs)
        _run_epoch(shuffled, ROW_TABLE, indices, phases, weights, step_sizes, *rates)
    total = weights[:, :_WHOLE_GAME] + weights[:, _WHOLE_GAME, None]
    return np.rint(total.T).astype(np.int16)


def errors(stored: Weights, examples: np.ndarray) -> np.ndarray:
    """Return by how many discs the value of each example is too high."""
    empties = 64 - np.bitwise_count(examples["own"] | examples["other"])
    features = all_features(examples, ROW_TABLE, stored_indices().astype(np.int32))
    knot, fraction = np.divmod(np.interp(empties, KNOTS, range(len(KNOTS))), 1)
    rows = knot.astype(int)[:, None]
    below, above = stored[rows, features].sum(axis=1), stored[rows + 1, features].sum(axis=1)
    return (below + fraction * (above - below) - examples["value"]) / DISC


@njit(fastmath=True)
def _run_epoch(
    examples: np.ndarray,
    row_table: np.ndarray,
    indices: np.ndarray,
    phases: np.ndarray,
    weights: np.ndarray,
    step_sizes: np.ndarray,
    first_rate: float,
    last_rate: float,
) -> None:
    """Take a step for each example, at a rate that falls evenly from the first to the last."""
    features = np.empty(FEATURE_COUNT, np.int32)
    blend = np.zeros(_COLUMNS, np.float32)  # How much each column counts in this example.
    total = np.zeros(_COLUMNS, np.float32)
    for index in range(len(examples)):
        phase = phases[fill_features(examples[index], row_table, indices, features)]
        knot = int(phase)
        blend[:] = 0
        blend[knot], blend[knot + 1], blend[_WHOLE_GAME] = 1 - (phase - knot), phase - knot, 1
        total[:] = 0
        for feature in features:
            for column in range(_COLUMNS):
                total[column] += weights[np.uint32(feature), column]
        error = np.float32(examples[index]["value"])
        for column in range(_COLUMNS):
            error -= total[column] * blend[column]
        error *= np.float32(first_rate + (last_rate - first_rate) * index / len(examples))
        blend[_WHOLE_GAME] = _WHOLE_GAME_SHARE
        for feature in features:
            step = error * step_sizes[np.uint32(feature)]
            for column in range(_COLUMNS):
                weights[np.uint32(feature), column] += step * blend[column]
