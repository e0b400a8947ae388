"""Fitting the weights to examples, by stochastic gradient descent on the squared error.

A weight is the sum of one that holds for the whole game and of those at the two nearest knots. So
a filling that is rare in one phase still learns from the others.
"""

import numpy as np
from numba import njit

from core.engines.reversi.kernels.patterns import (
    EMPTIES,
    GROUPS,
    OTHER_MOVES,
    OWN_MOVES,
    row_numbers,
)
from core.engines.reversi.kernels.state import DISC
from core.engines.reversi.weights import KNOTS, Weights, stored_indices

_WHOLE_GAME = len(KNOTS)
_COLUMNS = 16  # A weight's knots then share one cache line.
_FEATURES = len(GROUPS) + 3
# Chosen for the error on held-back positions, which hardly changes with them.
_RATE, _WHOLE_SHARE = 0.02, 0.5
_COMMON = 3e-4  # The share of the examples from which a filling's steps shrink.
_INNER = np.uint64(0x7E7E7E7E7E7E7E7E)


def fit(examples: np.ndarray, epochs: int, seed: int) -> Weights:
    random, places = np.random.default_rng(seed), stored_indices().astype(np.int32)
    weights = np.zeros((places.max() + 1, _COLUMNS), np.float32)
    knots = np.interp(np.arange(65), KNOTS, range(len(KNOTS))).clip(0, len(KNOTS) - 1.001)
    seen = _counts(examples[:: max(len(examples) // 2_000_000, 1)], places, len(weights))
    # A common filling is met so often that it needs only small steps.
    steps = (_RATE / np.sqrt(1 + seen / _COMMON)).astype(np.float32)
    for epoch in range(epochs):
        shuffled = examples[random.permutation(len(examples))]
        rates = (1 - epoch / epochs, 1 - (epoch + 1) / epochs)
        _descend(shuffled, _ROWS, places, knots, weights, steps, *rates)
    total = weights[:, :_WHOLE_GAME] + weights[:, _WHOLE_GAME, None]
    return np.rint(total.T).astype(np.int16)


def errors(stored: Weights, examples: np.ndarray) -> dict[int, float]:
    """The root of the mean squared error in discs, for each ten empty squares."""
    empties = 64 - np.bitwise_count(examples["own"] | examples["other"])
    features = _all_features(examples, _ROWS, stored_indices().astype(np.int32))
    knot, share = np.divmod(np.interp(empties, KNOTS, range(len(KNOTS))), 1)
    below, above = (stored[knot.astype(int)[:, None] + n, features].sum(axis=1) for n in (0, 1))
    off = (below + share * (above - below) - examples["value"]) / DISC
    return {
        n: round(float(np.sqrt(np.mean(off[empties // 10 == n // 10] ** 2))), 3)
        for n in range(0, 60, 10)
    }


#: What the mover's discs in a row, and the other's, add to each group's number.
_ROWS = (np.array([1, 2])[:, None, None, None] * row_numbers(len(GROUPS))).astype(np.int32)
_STARTS = np.array([start for start, _ in GROUPS], np.int32)


@njit
def _count(bits):
    number = 0
    while bits:
        bits &= bits - np.uint64(1)
        number += 1
    return number


@njit
def _mobility(own, other):
    reached = np.uint64(0)
    for step in (np.uint64(1), np.uint64(7), np.uint64(8), np.uint64(9)):
        bridge = other if step == 8 else other & _INNER
        up, down = own << step & bridge, own >> step & bridge
        for _ in range(5):
            up, down = up | up << step & bridge, down | down >> step & bridge
        reached |= up << step | down >> step
    return _count(reached & ~(own | other))


@njit
def _features(example, rows, places, into):
    """Gives the number of empty squares."""
    own, other = example["own"], example["other"]
    for lane in range(len(_STARTS)):
        into[lane] = _STARTS[lane]
    for row in range(8):
        ones = rows[0, row, own >> np.uint64(8 * row) & np.uint64(255)]
        twos = rows[1, row, other >> np.uint64(8 * row) & np.uint64(255)]
        for lane in range(len(_STARTS)):
            into[lane] += ones[lane] + twos[lane]
    empties = 64 - _count(own | other)
    into[-3] = OWN_MOVES + _mobility(own, other)
    into[-2] = OTHER_MOVES + _mobility(other, own)
    into[-1] = EMPTIES + empties
    for lane in range(_FEATURES):
        into[lane] = places[into[lane]]
    return empties


@njit
def _all_features(examples, rows, places):
    features = np.empty((len(examples), _FEATURES), np.int32)
    for n in range(len(examples)):
        _features(examples[n], rows, places, features[n])
    return features


def _counts(examples: np.ndarray, places: np.ndarray, size: int) -> np.ndarray:
    """How often each weight is met, for each example."""
    features = _all_features(examples, _ROWS, places)
    return np.bincount(features.ravel(), minlength=size) / len(examples)


@njit(fastmath=True)
def _descend(examples, rows, places, knots, weights, steps, first_rate, last_rate):
    features = np.empty(_FEATURES, np.int32)
    blend = np.zeros(_COLUMNS, np.float32)
    total = np.zeros(_COLUMNS, np.float32)
    for n in range(len(examples)):
        place = knots[_features(examples[n], rows, places, features)]
        knot = int(place)
        blend[:] = 0
        blend[knot], blend[knot + 1], blend[_WHOLE_GAME] = 1 - (place - knot), place - knot, 1
        total[:] = 0
        for feature in features:
            for column in range(_COLUMNS):
                total[column] += weights[np.uint32(feature), column]
        error = np.float32(examples[n]["value"])
        for column in range(_COLUMNS):
            error -= total[column] * blend[column]
        error *= np.float32(first_rate + (last_rate - first_rate) * n / len(examples))
        blend[_WHOLE_GAME] = _WHOLE_SHARE
        for feature in features:
            step = error * steps[np.uint32(feature)]
            for column in range(_COLUMNS):
                weights[np.uint32(feature), column] += step * blend[column]
