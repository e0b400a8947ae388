"""The network of `core.engines.k_in_a_row.kernels.network` in floats, forwards and backwards."""

import numpy as np
from numba import njit

from core.engines.k_in_a_row.kernels.state import (
    HIDDEN_LAYER,
    LAYER_SIZE,
    MAX_POINTS,
    POLICY_LAYER,
    VALUE_LAYER,
)

#: How much the error in the choice of move counts, beside that in the value.
MOVE_SHARE = 0.25
_compiled = njit(fastmath=True, error_model="numpy")
_ZERO = np.float32(0)


@_compiled
def _row(made, direction):
    return (made >> 4 * direction & 15) | (made >> 16 + 4 * direction & 15) << 4


@_compiled
def _layer(head, part, outputs, inputs, result):
    for output in range(outputs):
        total = head[part + outputs, output]
        for n in range(LAYER_SIZE):
            total += head[part + output, n] * inputs[n]
        result[output] = total


@_compiled
def _layer_back(head, slopes, part, outputs, inputs, errors, input_errors):
    for output in range(outputs):
        error = errors[output]
        slopes[part + outputs, output] += error
        for n in range(LAYER_SIZE):
            slopes[part + output, n] += error * inputs[n]
            input_errors[n] += error * head[part + output, n]


@_compiled
def _see(pairs, shapes, features, total):
    for cell in range(len(shapes)):
        made = shapes[cell]
        a, b, c, d = _row(made, 0), _row(made, 1), _row(made, 2), _row(made, 3)
        for n in range(LAYER_SIZE):
            feature = max(pairs[a, n] + pairs[b, n] + pairs[c, n] + pairs[d, n], _ZERO)
            features[cell, n] = feature
            total[n] += feature


@_compiled
def _see_back(slopes, shapes, features, total_errors, move_errors, policy):
    for cell in range(len(shapes)):
        error = move_errors[cell]
        for n in range(LAYER_SIZE):
            slope = total_errors[n] + error * policy[n]
            features[cell, n] = slope if features[cell, n] > 0 else _ZERO
        for direction in range(4):
            row = _row(shapes[cell], direction)
            for n in range(LAYER_SIZE):
                slopes[row, n] += features[cell, n]


@_compiled
def _choose(features, moves, best, policy, errors, attention_errors):
    """The surprise at the best move."""
    for move in range(moves):
        appeal = _ZERO
        for n in range(LAYER_SIZE):
            appeal += policy[n] * features[move, n]
        errors[move] = appeal
    top, total = errors[:moves].max(), _ZERO
    for move in range(moves):
        errors[move] = np.exp(max(errors[move] - top, np.float32(-30)))
        total += errors[move]
    surprisal = np.log(total / errors[best])
    for move in range(moves):
        error = errors[move] = MOVE_SHARE * (errors[move] / total - (move == best))
        for n in range(LAYER_SIZE):
            attention_errors[n] += np.float32(error) * features[move, n]
    return surprisal


@_compiled
def slopes_of(pairs, heads, positions, starts, all_shapes, batch, exchanged):
    """The gradients for the positions in `batch`, and the sums of their two errors.

    Gomoku is the same game with the colours `exchanged`, so either view teaches as much.
    """
    pair_slopes, head_slopes, errors = np.zeros_like(pairs), np.zeros_like(heads), np.zeros(2)
    features = np.empty((MAX_POINTS, LAYER_SIZE), np.float32)
    for number in batch:
        it = positions[number]
        shapes, side = (
            all_shapes[starts[number] : starts[number] + it.cells].astype(np.int64),
            it.side,
        )
        if exchanged[number] and not it.renju:
            shapes, side = shapes >> 16 | (shapes & 0xFFFF) << 16, 1 - side
        head, slopes = heads[it.renju, side], head_slopes[it.renju, side]
        work, move_errors = np.zeros((7, LAYER_SIZE), np.float32), np.zeros(len(shapes), np.float32)
        total, hidden, policy, value = work[0], work[1], work[2], work[3]
        total_errors, hidden_errors, attention_errors = work[4], work[5], work[6]

        _see(pairs[it.renju], shapes, features, total)
        _layer(head, HIDDEN_LAYER, LAYER_SIZE, total, hidden)
        np.maximum(hidden, _ZERO, hidden)
        _layer(head, VALUE_LAYER, 1, hidden, value)
        value[0] = 1 / (1 + np.exp(-max(value[0], -30))) - it.chance
        errors[0] += value[0] ** 2
        if it.best >= 0:
            _layer(head, POLICY_LAYER, LAYER_SIZE, hidden, policy)
            errors[1] += _choose(features, it.moves, it.best, policy, move_errors, attention_errors)
            _layer_back(
                head, slopes, POLICY_LAYER, LAYER_SIZE, hidden, attention_errors, hidden_errors
            )
        _layer_back(head, slopes, VALUE_LAYER, 1, hidden, value, hidden_errors)
        hidden_errors *= hidden > 0
        _layer_back(head, slopes, HIDDEN_LAYER, LAYER_SIZE, total, hidden_errors, total_errors)
        _see_back(pair_slopes[it.renju], shapes, features, total_errors, move_errors, policy)
    return pair_slopes, head_slopes, errors
