"""The evaluation and the policy: one small network in integers, updated incrementally as in NNUE.

On each line through an empty cell, Black's and White's shapes together pick a row of weights. The
four rows are added, and after a ReLU they are that cell's features. The accumulator is the sum of
all live cells' features. It goes through a hidden layer, of which each side has its own, and from
there to two outputs: the value, and a policy vector. That vector's dot product with a cell's
features is the cell's logit, and a softmax of the logits gives each move's chance to be the best.

A move changes some twenty cells, so the accumulator is only corrected, and only when it is needed.
"""

import numpy as np

from core.engines.compiler.intrinsics import select, shorts_at
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.tables import constant_table
from core.engines.k_in_a_row.kernels.changes import shapes_after, shapes_before
from core.engines.k_in_a_row.kernels.constants import (
    HEAD_ROWS,
    HIDDEN_LAYER,
    LAYER_SIZE,
    MAX_POINTS,
    POLICY_LAYER,
    SHAPE_PAIRS,
    UNIT,
    VALUE_LAYER,
    WEIGHT_BITS,
)
from core.engines.k_in_a_row.kernels.features import Features, dot, read_row, relu, write_row
from core.engines.k_in_a_row.kernels.history import history_bonus
from core.engines.k_in_a_row.kernels.moves import add_live, move_list
from core.engines.k_in_a_row.kernels.scored_moves import add_value, value_of
from core.engines.k_in_a_row.kernels.shapes import is_live, shape_pairs
from core.engines.k_in_a_row.kernels.state import CHANGE_WORDS, Searcher

_MAX_VALUE = 15 * UNIT
_UNIT_BITS = UNIT.bit_length() - 1
#: The rows of `Searcher.activations`. The value and the policy vector take turns in the second.
_HIDDEN_ROW, _OUTPUT_ROW = range(2)

# The softmax, by tables. `_exp_table(n)` is 1024 * exp(-n / 16), and `_log_table(n)` is
# UNIT * log(n / 32). So a logit is shifted to index the first, and their sum to index the second.
_EXP_STEPS, _EXP_SHIFT, _LOG_SHIFT = 128, 3, 5
_EXPONENTIALS = 1024 * np.exp(-np.arange(_EXP_STEPS) / 16)
_LOGARITHMS = UNIT * np.log(np.arange(32 * MAX_POINTS + 1).clip(32) / 32)
_exp_table = constant_table("exponentials", np.rint(_EXPONENTIALS).astype(np.int16), int)
_log_table = constant_table("logarithms", np.rint(_LOGARITHMS).astype(np.int16), int)


@kernel
def evaluate(searcher: Searcher) -> int:
    """Return the static evaluation: the logarithm of the mover's odds, times `UNIT`."""
    _apply_layer(searcher, _update_accumulator(searcher), HIDDEN_LAYER, LAYER_SIZE, _HIDDEN_ROW)
    hidden = relu(read_row(searcher.activations, _HIDDEN_ROW))
    _apply_layer(searcher, hidden, VALUE_LAYER, 1, _OUTPUT_ROW)
    return max(-_MAX_VALUE, min(searcher.activations[_OUTPUT_ROW * LAYER_SIZE], _MAX_VALUE))


@kernel
def apply_policy(searcher: Searcher, moves: Words, count: int) -> None:
    """Score a list of cells, each by its surprisal: minus the logarithm of its chance to be best.

    The last evaluation must have been of this position.
    """
    hidden = relu(read_row(searcher.activations, _HIDDEN_ROW))
    _apply_layer(searcher, hidden, POLICY_LAYER, LAYER_SIZE, _OUTPUT_ROW)
    policy = read_row(searcher.activations, _OUTPUT_ROW)
    max_logit, total = -(1 << 30), 0
    for index in range(count):
        cell = moves[index]
        logit = dot(policy, _cell_features(searcher, searcher.shapes[cell])) >> _UNIT_BITS
        logit += history_bonus(searcher, cell)
        moves[index] = add_value(cell, -logit)
        max_logit = max(max_logit, logit)
    for index in range(count):
        below_max = max_logit + value_of(moves[index])
        total += _exp_table(min(below_max >> _EXP_SHIFT, _EXP_STEPS - 1))
    for index in range(count):
        moves[index] = add_value(moves[index], max_logit + _log_table(total >> _LOG_SHIFT))


@kernel
def refresh_accumulator(searcher: Searcher) -> None:
    """Compute the root's accumulator from all live cells."""
    total, cells = _cell_features(searcher, 0), move_list(searcher)  # Which is all zeros.
    for index in range(add_live(searcher, cells, 0)):
        total += _cell_features(searcher, searcher.shapes[cells[index]])
    write_row(searcher.accumulators, 0, total)
    searcher.accumulated_ply = 0


@inline
def _update_accumulator(searcher: Searcher) -> Features:
    """Apply the changes of the moves since the last accumulator, and return the present one."""
    total = read_row(searcher.accumulators, searcher.accumulated_ply)
    for ply in range(searcher.accumulated_ply, searcher.ply):
        start, end = searcher.first_change[ply], searcher.first_change[ply + 1]
        for change in range(start, end, CHANGE_WORDS):
            total += _cell_features(searcher, _zero_unless_live(shapes_after(searcher, change)))
            total -= _cell_features(searcher, _zero_unless_live(shapes_before(searcher, change)))
        write_row(searcher.accumulators, ply + 1, total)
    searcher.accumulated_ply = searcher.ply
    return total


@inline
def _cell_features(searcher: Searcher, shapes: int) -> Features:
    weights = shorts_at(searcher.weights)
    a, b, c, d = shape_pairs(shapes)
    return relu(
        read_row(weights, a) + read_row(weights, b) + read_row(weights, c) + read_row(weights, d)
    )


@inline
def _zero_unless_live(shapes: int) -> int:
    """Return a cell's shapes, or dead ones if it is not live.

    The row for dead lines is all zeros. So a larger board does not change the value.
    """
    return select(is_live(shapes), shapes, 0)


@inline
def _apply_layer(searcher: Searcher, inputs: Features, layer: int, outputs: int, row: int) -> None:
    """Apply a layer of the mover's head, and write its outputs to a row of `activations`."""
    weights = shorts_at(searcher.weights)
    first_row = SHAPE_PAIRS + searcher.side * HEAD_ROWS + layer
    biases = (first_row + outputs) * LAYER_SIZE
    for output in range(outputs):
        product = dot(inputs, read_row(weights, first_row + output)) >> WEIGHT_BITS
        searcher.activations[row * LAYER_SIZE + output] = product + weights[biases + output]
