"""The evaluation and the policy: one small network in integers, updated incrementally as in NNUE.

1. On each line through a live cell, Black's and White's shapes together pick a row of weights. The
   four rows are added, and after a ReLU they are that cell's *features*.
2. An active cell also has a *context*, which sees the threats that could follow a stone there. It
   adds up its neighbours' features on each line, times a row that the line's shapes pick: a gate.
3. The features and the contexts are each summed over the board. From those two sums, three layers
   of the mover's head give the value.
4. Other layers give a policy row for features, and one for contexts. Their dot products with a
   cell's own are its logit, and a softmax of the logits gives each move's chance to be the best.

The first two steps are in `features`, and `layout` says where the weights are.
"""

import numpy as np

from core.engines.compiler.constants import ROW_SIZE, WEIGHT_BITS
from core.engines.compiler.intrinsics import pointer_add, prefetch, shorts_at
from core.engines.compiler.kernel import Shorts, Words, inline, kernel
from core.engines.compiler.rows import (
    Row,
    add_up,
    apply_layer,
    clipped_relu,
    multiply_pairs,
    read_row,
    write_row,
)
from core.engines.compiler.tables import constant_table
from core.engines.k_in_a_row.kernels.constants import MAX_POINTS, UNIT
from core.engines.k_in_a_row.kernels.features import context_of, describe_position
from core.engines.k_in_a_row.kernels.history import history_bonus
from core.engines.k_in_a_row.kernels.layout import (
    FIRST_HEAD,
    HEAD_ROWS,
    NARROW,
    POLICY_CONTEXT,
    POLICY_FEATURES,
    POLICY_FIRST,
    VALUE_FIRST,
    VALUE_OUTPUT,
    VALUE_SECOND,
    WIDE,
)
from core.engines.k_in_a_row.kernels.scored_moves import add_value, value_of
from core.engines.k_in_a_row.kernels.state import EVAL_CACHE_ENTRIES, Searcher

_MAX_VALUE = 15 * UNIT
_NO_CLIPPING = 2**15 - 1
_UNIT_BITS = UNIT.bit_length() - 1

# The softmax, by tables. `_exp_table(n)` is 1024 * exp(-n / 16), and `_log_table(n)` is
# UNIT * log(n / 32). So a logit is shifted to index the first, and their sum to index the second.
_EXP_STEPS, _EXP_SHIFT, _LOG_SHIFT = 128, 3, 5
_EXPONENTIALS = 1024 * np.exp(-np.arange(_EXP_STEPS) / 16)
_LOGARITHMS = UNIT * np.log(np.arange(32 * MAX_POINTS + 1).clip(32) / 32)
_exp_table = constant_table("exponentials", np.rint(_EXPONENTIALS).astype(np.int16), int)
_log_table = constant_table("logarithms", np.rint(_LOGARITHMS).astype(np.int16), int)


@inline
def evaluate(searcher: Searcher) -> int:
    """Return the static evaluation: the logarithm of the mover's odds, times `UNIT`.

    The key's low bits choose an entry of the cache. That has the value in their place, made
    positive, under the key's other bits.
    """
    slot = searcher.key & (EVAL_CACHE_ENTRIES - 1)
    check = searcher.key - slot
    if searcher.eval_cache[slot] & -EVAL_CACHE_ENTRIES != check:
        searcher.eval_cache[slot] = check + _compute_value(searcher) + _MAX_VALUE
    return searcher.eval_cache[slot] - check - _MAX_VALUE


@inline
def prefetch_evaluation(searcher: Searcher, key: int) -> None:
    prefetch(pointer_add(searcher.eval_cache, key & (EVAL_CACHE_ENTRIES - 1)))


@kernel
def _compute_value(searcher: Searcher) -> int:
    describe_position(searcher)
    _apply_first_layer(searcher, VALUE_FIRST)
    second = clipped_relu(
        _apply_layer(searcher, searcher.hidden, NARROW, VALUE_SECOND), _NO_CLIPPING
    )
    weights, output = shorts_at(searcher.weights), _head_of(searcher) + VALUE_OUTPUT
    product = add_up(multiply_pairs(second, read_row(weights, output))) >> WEIGHT_BITS
    return max(-_MAX_VALUE, min(product + weights[(output + 1) * ROW_SIZE], _MAX_VALUE))


@kernel
def apply_policy(searcher: Searcher, moves: Words, count: int) -> None:
    """Score each of a list of cells by its surprisal: minus the log of its chance to be best."""
    describe_position(searcher)
    _apply_first_layer(searcher, POLICY_FIRST)
    for_features = _apply_layer(searcher, searcher.hidden, NARROW, POLICY_FEATURES)
    for_context = _apply_layer(searcher, searcher.hidden, NARROW, POLICY_CONTEXT)
    max_logit, total = -(1 << 30), 0
    for index in range(count):
        cell = moves[index]
        products = multiply_pairs(for_features, read_row(searcher.features, cell))
        products += multiply_pairs(for_context, context_of(searcher, cell))
        logit = (add_up(products) >> _UNIT_BITS) + history_bonus(searcher, cell)
        moves[index] = add_value(cell, -logit)
        max_logit = max(max_logit, logit)
    for index in range(count):
        below_max = max_logit + value_of(moves[index])
        total += _exp_table(min(below_max >> _EXP_SHIFT, _EXP_STEPS - 1))
    for index in range(count):
        moves[index] = add_value(moves[index], max_logit + _log_table(total >> _LOG_SHIFT))


@inline
def _apply_first_layer(searcher: Searcher, layer: int) -> None:
    """Apply a layer to the board's sums, and put its outputs in `hidden` after a ReLU."""
    outputs = _apply_layer(searcher, searcher.board_sums, WIDE, layer)
    write_row(searcher.hidden, 0, clipped_relu(outputs, _NO_CLIPPING))


@inline
def _apply_layer(searcher: Searcher, inputs: Shorts, input_count: int, layer: int) -> Row:
    """Return the outputs of a layer of the mover's head."""
    return apply_layer(shorts_at(searcher.weights), _head_of(searcher) + layer, inputs, input_count)


@inline
def _head_of(searcher: Searcher) -> int:
    return FIRST_HEAD + searcher.side * HEAD_ROWS
