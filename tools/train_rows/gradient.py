"""The network of `core.engines.k_in_a_row.kernels.network` in floats, with backpropagation.

`d_x` is the derivative of the loss by `x`. The loss is the cross-entropy of the chance to win, and
`POLICY_LOSS_WEIGHT` times that of the choice of move.
"""

import numpy as np
from numba import njit

from core.engines.k_in_a_row.kernels.constants import (
    DIRECTIONS,
    HIDDEN_LAYER,
    LAYER_SIZE,
    MAX_POINTS,
    POLICY_LAYER,
    VALUE_LAYER,
)

POLICY_LOSS_WEIGHT = 0.25
Array = np.ndarray
_compiled = njit(fastmath=True, error_model="numpy")
_ZERO = np.float32(0)
_MIN_LOGIT = -30  # Lower ones would only overflow `exp`, or underflow it.


@_compiled
def _shape_pair(shapes: int, direction: int) -> int:
    """Return the row of weights for Black's and White's shapes in one direction."""
    black, white = (shapes >> (4 * direction)) & 15, (shapes >> (16 + 4 * direction)) & 15
    return black | white << 4


@_compiled
def _swap_colours(shapes: Array) -> Array:
    return shapes >> 16 | (shapes & 0xFFFF) << 16


@_compiled
def _layer_forward(head: Array, layer: int, outputs: int, inputs: Array, result: Array) -> None:
    for output in range(outputs):
        total = head[layer + outputs, output]
        for column in range(LAYER_SIZE):
            total += head[layer + output, column] * inputs[column]
        result[output] = total


@_compiled
def _layer_backward(
    head: Array,
    d_head: Array,
    layer: int,
    outputs: int,
    inputs: Array,
    d_result: Array,
    d_inputs: Array,
) -> None:
    for output in range(outputs):
        d_output = d_result[output]
        d_head[layer + outputs, output] += d_output
        for column in range(LAYER_SIZE):
            d_head[layer + output, column] += d_output * inputs[column]
            d_inputs[column] += d_output * head[layer + output, column]


@_compiled
def _features_forward(pairs: Array, shapes: Array, features: Array, accumulator: Array) -> None:
    for cell in range(len(shapes)):
        both = shapes[cell]
        a, b = _shape_pair(both, 0), _shape_pair(both, 1)
        c, d = _shape_pair(both, 2), _shape_pair(both, 3)
        for column in range(LAYER_SIZE):
            total = pairs[a, column] + pairs[b, column] + pairs[c, column] + pairs[d, column]
            features[cell, column] = feature = max(total, _ZERO)
            accumulator[column] += feature


@_compiled
def _features_backward(
    d_pairs: Array,
    shapes: Array,
    features: Array,
    d_accumulator: Array,
    d_logits: Array,
    policy: Array,
) -> None:
    """Add to `d_pairs`. The features are overwritten with their derivatives."""
    for cell in range(len(shapes)):
        d_logit = d_logits[cell]
        for column in range(LAYER_SIZE):
            d_feature = d_accumulator[column] + d_logit * policy[column]
            features[cell, column] = d_feature if features[cell, column] > 0 else _ZERO
        for direction in range(DIRECTIONS):
            row = _shape_pair(shapes[cell], direction)
            for column in range(LAYER_SIZE):
                d_pairs[row, column] += features[cell, column]


@_compiled
def _policy_loss(
    features: Array, moves: int, best: int, policy: Array, d_logits: Array, d_policy: Array
) -> float:
    """Return the best move's surprisal, and fill in the derivatives of the logits and policy."""
    scores = d_logits  # It holds the logits first, then their exponentials, then the derivatives.
    for move in range(moves):
        logit = _ZERO
        for column in range(LAYER_SIZE):
            logit += policy[column] * features[move, column]
        scores[move] = logit
    max_logit, total = scores[:moves].max(), _ZERO
    for move in range(moves):
        scores[move] = np.exp(max(scores[move] - max_logit, np.float32(_MIN_LOGIT)))
        total += scores[move]
    surprisal = np.log(total / scores[best])
    for move in range(moves):
        is_best = move == best
        d_logit = d_logits[move] = POLICY_LOSS_WEIGHT * (scores[move] / total - is_best)
        for column in range(LAYER_SIZE):
            d_policy[column] += np.float32(d_logit) * features[move, column]
    return surprisal


@_compiled
def gradients(
    pairs: Array,
    heads: Array,
    positions: Array,
    starts: Array,
    all_shapes: Array,
    batch: Array,
    swap_colours: Array,
) -> tuple[Array, Array, Array]:
    """Return the gradients of `pairs` and `heads` over a batch of positions, and its two errors.

    The errors are the sums of the chance's squared error and of the best move's surprisal. Gomoku
    is the same game with the colours swapped, so a position may be learnt either way.
    """
    d_pairs, d_heads, errors = np.zeros_like(pairs), np.zeros_like(heads), np.zeros(2)
    features = np.empty((MAX_POINTS, LAYER_SIZE), np.float32)
    for index in batch:
        position = positions[index]
        game, side = position.renju, position.side
        shapes = all_shapes[starts[index] : starts[index] + position.cells].astype(np.int64)
        if swap_colours[index] and not position.renju:
            shapes, side = _swap_colours(shapes), 1 - side
        head, d_head = heads[game, side], d_heads[game, side]
        vectors, d_logits = np.zeros((7, LAYER_SIZE), np.float32), np.zeros(len(shapes), np.float32)
        accumulator, hidden, policy, value = vectors[0], vectors[1], vectors[2], vectors[3]
        d_accumulator, d_hidden, d_policy = vectors[4], vectors[5], vectors[6]

        _features_forward(pairs[game], shapes, features, accumulator)
        _layer_forward(head, HIDDEN_LAYER, LAYER_SIZE, accumulator, hidden)
        np.maximum(hidden, _ZERO, hidden)
        _layer_forward(head, VALUE_LAYER, 1, hidden, value)
        d_value = value  # Overwritten in place.
        d_value[0] = 1 / (1 + np.exp(-max(value[0], _MIN_LOGIT))) - position.chance
        errors[0] += d_value[0] ** 2
        if position.best >= 0:
            _layer_forward(head, POLICY_LAYER, LAYER_SIZE, hidden, policy)
            errors[1] += _policy_loss(
                features, position.moves, position.best, policy, d_logits, d_policy
            )
            _layer_backward(head, d_head, POLICY_LAYER, LAYER_SIZE, hidden, d_policy, d_hidden)
        _layer_backward(head, d_head, VALUE_LAYER, 1, hidden, d_value, d_hidden)
        d_hidden *= hidden > 0  # The derivative of the ReLU.
        _layer_backward(
            head, d_head, HIDDEN_LAYER, LAYER_SIZE, accumulator, d_hidden, d_accumulator
        )
        _features_backward(d_pairs[game], shapes, features, d_accumulator, d_logits, policy)
    return d_pairs, d_heads, errors
