"""Fitting the networks to examples, by Adam with weight decay."""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from core.engines.compiler.cdata import aligned_zeros
from core.engines.compiler.constants import ROW_SIZE
from core.engines.k_in_a_row.kernels.layout import TABLE_ROWS
from tools.train_rows.examples import NO_BEST_MOVE, Examples
from tools.train_rows.gradient import add_gradient, new_workspace
from tools.train_rows.parts import Parts, split_gradient, sum_parts

# Chosen for the error on held-back positions.
_BATCH_SIZE, _LEARNING_RATE, _WEIGHT_DECAY, _WARM_UP_STEPS = 512, 0.005, 0.01, 100


class Errors(NamedTuple):
    #: The root of the mean squared error of the chance to win.
    chance: float
    #: The best move's, on average.
    surprisal: float


def fit(parts: Parts, examples: Examples, epochs: int, seed: int) -> Parts:
    """Return a copy of the parts that is trained further. The rate falls evenly to zero."""
    random, (positions, cells, shapes) = np.random.default_rng(seed), examples
    parts = {name: part.copy() for name, part in parts.items()}
    moments = {name: np.zeros((2, part.size), np.float32) for name, part in parts.items()}
    tables, d_tables, work = _zero_tables(), _zero_tables(), new_workspace()
    batches, step = max(len(positions) // _BATCH_SIZE, 1), 0
    for _ in range(epochs):
        for batch in np.array_split(random.permutation(positions), batches):
            tables[:], d_tables[:] = sum_parts(parts), 0
            swap_colours = random.random(len(batch)) < 0.5
            add_gradient(tables, d_tables, batch, cells, shapes, swap_colours, work)
            rate = _LEARNING_RATE * min(step / _WARM_UP_STEPS, 1 - step / (epochs * batches))
            for name, gradient in split_gradient(d_tables).items():
                _adam_step(parts[name].ravel(), gradient.ravel(), *moments[name], np.float32(rate))
            step += 1
    return parts


def errors(parts: Parts, examples: Examples) -> Errors:
    count = len(examples.positions)
    squared_errors, surprisals = add_gradient(
        sum_parts(parts), _zero_tables(), *examples, np.zeros(count, bool), new_workspace()
    )
    moves = np.count_nonzero(examples.positions["best"] != NO_BEST_MOVE)
    return Errors(round(math.sqrt(squared_errors / count), 4), round(float(surprisals / moves), 3))


def _zero_tables() -> np.ndarray:
    return aligned_zeros(2 * TABLE_ROWS * ROW_SIZE, np.float32).reshape(2, TABLE_ROWS, ROW_SIZE)


@njit(fastmath=True, error_model="numpy")
def _adam_step(
    weights: np.ndarray,
    gradient: np.ndarray,
    means: np.ndarray,
    squares: np.ndarray,
    rate: np.float32,
) -> None:
    """Move each weight against the running mean of its slope, scaled by that of its square."""
    for index in range(len(weights)):
        # Without the tiny addition, an unused weight's moments would turn denormal, which is slow.
        slope = gradient[index] + np.float32(1e-12)
        means[index] += np.float32(0.1) * (slope - means[index])
        squares[index] += np.float32(0.005) * (slope * slope - squares[index])
        step = means[index] / (np.sqrt(squares[index]) + np.float32(1e-2))
        weights[index] -= rate * (step + np.float32(_WEIGHT_DECAY) * weights[index])
