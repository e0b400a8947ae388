"""The evaluation, and the guess at the best move: one small network, in whole numbers.

On each line through an empty cell, Black's and White's shapes together pick a row of weights. The
four rows are added, and what is above zero is that cell's features. The sum of all live cells'
features goes through a hidden layer, of which each side has its own, and that gives the value. It
also gives an attention: what to look for in a cell's features when choosing a move.

A move changes some twenty cells, so the sum is only corrected, and only when it is asked for.
"""

import numpy as np

from core.engines.compiler.intrinsics import select, shorts_at
from core.engines.compiler.kernel import Words, inline, kernel
from core.engines.compiler.vectors import constant_table
from core.engines.k_in_a_row.kernels.features import Features, dot, read_row, relu, write_row
from core.engines.k_in_a_row.kernels.history import appeal_from_history
from core.engines.k_in_a_row.kernels.moves import add_live, room_for_moves
from core.engines.k_in_a_row.kernels.state import (
    CELL_BITS,
    HEAD_ROWS,
    HIDDEN_LAYER,
    LAYER_SIZE,
    MAX_POINTS,
    POLICY_LAYER,
    SHAPE_PAIRS,
    UNIT,
    VALUE_LAYER,
    WEIGHT_BITS,
    Searcher,
)

_SUREST = 15 * UNIT
_TWO_OR_MORE = 0xCCCCCCCC
# The softmax, by tables: in steps of a sixteenth, and with 1024 for the likeliest move.
_odds = constant_table("odds", np.rint(1024 * np.exp(-np.arange(128) / 16)).astype(np.int16), int)
_LOGARITHMS = UNIT * np.log(np.arange(32 * MAX_POINTS + 1).clip(32) / 32)
_logarithm = constant_table("logarithms", np.rint(_LOGARITHMS).astype(np.int16), int)


@inline
def _features(searcher: Searcher, made: int) -> Features:
    weights = shorts_at(searcher.weights)
    even, odd = made & 0x0F0F | made >> 12 & 0xF0F0, made >> 4 & 0x0F0F | made >> 16 & 0xF0F0
    total = read_row(weights, even & 255) + read_row(weights, even >> 8)
    return relu(total + read_row(weights, odd & 255) + read_row(weights, odd >> 8))


@inline
def _if_live(made: int) -> int:
    """The row for dead lines is all zeros. So a larger board does not change the value."""
    return select(made & _TWO_OR_MORE != 0, made, 0)


@kernel
def sum_afresh(searcher: Searcher) -> None:
    total, cells = _features(searcher, 0), room_for_moves(searcher)
    for at in range(add_live(searcher, cells, 0)):
        total += _features(searcher, searcher.shapes[cells[at]])
    write_row(searcher.sums, 0, total)
    searcher.summed = 0


@inline
def _sum_now(searcher: Searcher) -> Features:
    total = read_row(searcher.sums, searcher.summed)
    for ply in range(searcher.summed, searcher.ply):
        for at in range(searcher.first_change[ply], searcher.first_change[ply + 1], 2):
            total += _features(searcher, _if_live(searcher.changes[at] >> 32))
            total -= _features(searcher, _if_live(searcher.changes[at]))
        write_row(searcher.sums, ply + 1, total)
    searcher.summed = searcher.ply
    return total


@inline
def _layer(searcher: Searcher, inputs: Features, part: int, outputs: int, to: int) -> None:
    """A part of the side's head has a row for each output, and then one of their biases."""
    weights, first = shorts_at(searcher.weights), SHAPE_PAIRS + searcher.side * HEAD_ROWS + part
    for output in range(outputs):
        product = dot(inputs, read_row(weights, first + output)) >> WEIGHT_BITS
        searcher.layers[to * LAYER_SIZE + output] = (
            product + weights[(first + outputs) * LAYER_SIZE + output]
        )


@kernel
def evaluate(searcher: Searcher) -> int:
    _layer(searcher, _sum_now(searcher), HIDDEN_LAYER, LAYER_SIZE, 0)
    _layer(searcher, relu(read_row(searcher.layers, 0)), VALUE_LAYER, 1, 1)
    return max(-_SUREST, min(searcher.layers[LAYER_SIZE], _SUREST))


@kernel
def apply_policy(searcher: Searcher, cells: Words, count: int) -> None:
    """Puts above each cell its surprise: minus the logarithm of its chance to be the best move.

    The last evaluation must have been of this position.
    """
    _layer(searcher, relu(read_row(searcher.layers, 0)), POLICY_LAYER, LAYER_SIZE, 1)
    policy, best, total = read_row(searcher.layers, 1), -(1 << 30), 0
    for at in range(count):
        appeal = dot(policy, _features(searcher, searcher.shapes[cells[at]])) >> 7
        appeal += appeal_from_history(searcher, cells[at])
        cells[at] -= appeal << CELL_BITS
        best = max(best, appeal)
    for at in range(count):
        total += _odds(min(best + (cells[at] >> CELL_BITS) >> 3, 127))
    for at in range(count):
        cells[at] += best + _logarithm(total >> 5) << CELL_BITS
