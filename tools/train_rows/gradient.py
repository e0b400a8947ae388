"""The network of `core.engines.k_in_a_row.kernels.network` in floats, with backpropagation.

`d_x` is the derivative of the loss by `x`. The loss is the cross-entropy of the chance to win, and
`POLICY_LOSS_WEIGHT` times that of the choice of move. `weights` is laid out as the engine's table.
"""

from typing import Any, NamedTuple

import numpy as np
from numba import njit

from core.engines.compiler.cdata import aligned_zeros
from core.engines.compiler.constants import ROW_SIZE
from core.engines.k_in_a_row.kernels import layout
from core.engines.k_in_a_row.kernels.constants import (
    CELLS,
    DIRECTIONS,
    MAX_POINTS,
    STRIDE,
    UNIT,
)
from core.engines.k_in_a_row.kernels.layout import CONTEXT_REACH, NARROW, WIDE
from core.engines.k_in_a_row.kernels.shapes import THREE_OR_MORE
from tools.float_rows import (
    add_to_row,
    add_up,
    clipped_relu,
    read_row,
    through_relu,
    write_row,
    zero_row,
)
from tools.train_rows.examples import NO_BEST_MOVE

POLICY_LOSS_WEIGHT = 0.25
Array = np.ndarray
Row = Any
# Without reference counting, passing an array costs nothing, and none can be made.
_compiled = njit(fastmath=True, error_model="numpy", _nrt=False, forceinline=True)
_MAX_FEATURE, _NO_CLIPPING = np.float32(layout.MAX_FEATURE / UNIT), np.float32(1e9)
_STEPS = (1, STRIDE, STRIDE + 1, STRIDE - 1)
#: A move whose logit is this far below the highest has no chance worth computing.
_NEGLIGIBLE_LOGIT = -12
_MAX_VALUE = 15
#: The rows of `Workspace.sums`.
_FEATURE_SUM, _CONTEXT_SUM = range(2)


class Workspace(NamedTuple):
    """What is computed for one position. The first three have a row for each cell."""

    features: Array
    contexts: Array
    d_features: Array
    #: These are by a live cell's index in the position's list.
    shapes: Array
    d_logits: Array
    #: For each of its lines, the sum of its neighbours' features.
    neighbours: Array
    sums: Array
    d_sums: Array
    hidden: Array
    d_hidden: Array


def new_workspace() -> Workspace:
    def rows(count: int) -> Array:
        return aligned_zeros(count * ROW_SIZE, np.float32)

    by_index = np.zeros(MAX_POINTS, np.int64), np.zeros(MAX_POINTS, np.float32)
    by_cell = rows(CELLS), rows(CELLS), rows(CELLS)
    return Workspace(*by_cell, *by_index, *map(rows, (DIRECTIONS * MAX_POINTS, 2, 2, 1, 1)))


@_compiled
def _shape_pair(shapes: int, direction: int) -> int:
    """Return the row of weights for Black's and White's shapes in one direction."""
    black, white = (shapes >> (4 * direction)) & 15, (shapes >> (16 + 4 * direction)) & 15
    return black | white << 4


@_compiled
def _cells_forward(weights: Array, cells: Array, work: Workspace) -> None:
    """Compute the features, the contexts, and their sums."""
    feature_sum, context_sum = zero_row(), zero_row()
    for index, cell in enumerate(cells):
        row = zero_row()
        for direction in range(DIRECTIONS):
            row += read_row(
                weights, layout.FEATURE_ROWS + _shape_pair(work.shapes[index], direction)
            )
        row = clipped_relu(row, _MAX_FEATURE)
        write_row(work.features, cell, row)
        feature_sum += row
    for index, cell in enumerate(cells):
        if work.shapes[index] & THREE_OR_MORE:
            row = zero_row()
            for direction, step in enumerate(_STEPS):
                neighbours, pair = zero_row(), _shape_pair(work.shapes[index], direction)
                for distance in range(1, CONTEXT_REACH + 1):
                    neighbours += read_row(work.features, cell + distance * step)
                    neighbours += read_row(work.features, cell - distance * step)
                write_row(work.neighbours, DIRECTIONS * index + direction, neighbours)
                row += read_row(weights, layout.CONTEXT_ROWS + pair)
                row += read_row(weights, layout.GATE_ROWS + pair) * neighbours
            row = clipped_relu(row, _MAX_FEATURE)
            write_row(work.contexts, cell, row)
            context_sum += row
    write_row(work.sums, _FEATURE_SUM, feature_sum)
    write_row(work.sums, _CONTEXT_SUM, context_sum)


@_compiled
def _cells_backward(
    weights: Array,
    d_weights: Array,
    cells: Array,
    work: Workspace,
    for_features: Row,
    for_context: Row,
) -> None:
    """Add to the gradient of the shapes' rows, from `d_sums`, `d_logits` and the policy's rows."""
    for index, cell in enumerate(cells):
        d_features = read_row(work.d_sums, _FEATURE_SUM) + for_features * work.d_logits[index]
        write_row(work.d_features, cell, d_features)
    for index, cell in enumerate(cells):
        if work.shapes[index] & THREE_OR_MORE:
            d_context = read_row(work.d_sums, _CONTEXT_SUM) + for_context * work.d_logits[index]
            d_row = through_relu(d_context, read_row(work.contexts, cell), _MAX_FEATURE)
            for direction, step in enumerate(_STEPS):
                pair = _shape_pair(work.shapes[index], direction)
                neighbours = read_row(work.neighbours, DIRECTIONS * index + direction)
                add_to_row(d_weights, layout.CONTEXT_ROWS + pair, d_row)
                add_to_row(d_weights, layout.GATE_ROWS + pair, d_row * neighbours)
                d_neighbours = d_row * read_row(weights, layout.GATE_ROWS + pair)
                for distance in range(1, CONTEXT_REACH + 1):
                    add_to_row(work.d_features, cell + distance * step, d_neighbours)
                    add_to_row(work.d_features, cell - distance * step, d_neighbours)
    for index, cell in enumerate(cells):
        features = read_row(work.features, cell)
        d_row = through_relu(read_row(work.d_features, cell), features, _MAX_FEATURE)
        for direction in range(DIRECTIONS):
            pair = _shape_pair(work.shapes[index], direction)
            add_to_row(d_weights, layout.FEATURE_ROWS + pair, d_row)


@_compiled
def _layer_forward(head: Array, layer: int, inputs: Array, input_count: int) -> Row:
    outputs = read_row(head, layer + input_count)
    for index in range(input_count):
        outputs += read_row(head, layer + index) * inputs[index]
    return outputs


@_compiled
def _layer_backward(
    head: Array, d_head: Array, layer: int, inputs: Array, d_inputs: Array, d_outputs: Row
) -> None:
    add_to_row(d_head, layer + len(inputs), d_outputs)
    for index in range(len(inputs)):
        add_to_row(d_head, layer + index, d_outputs * inputs[index])
        d_inputs[index] += add_up(read_row(head, layer + index) * d_outputs)


@_compiled
def _first_layer_forward(head: Array, layer: int, work: Workspace) -> None:
    outputs = _layer_forward(head, layer, work.sums, WIDE)
    write_row(work.hidden, 0, clipped_relu(outputs, _NO_CLIPPING))
    write_row(work.d_hidden, 0, zero_row())


@_compiled
def _first_layer_backward(head: Array, d_head: Array, layer: int, work: Workspace) -> None:
    d_outputs = through_relu(read_row(work.d_hidden, 0), read_row(work.hidden, 0), _NO_CLIPPING)
    _layer_backward(head, d_head, layer, work.sums, work.d_sums, d_outputs)


@_compiled
def _learn_value(head: Array, d_head: Array, target: float, work: Workspace) -> float:
    """Add to the gradient of the value's layers and to `d_sums`, and return the chance's error."""
    _first_layer_forward(head, layout.VALUE_FIRST, work)
    second = _layer_forward(head, layout.VALUE_SECOND, work.hidden, NARROW)
    second, output = clipped_relu(second, _NO_CLIPPING), read_row(head, layout.VALUE_OUTPUT)
    value = add_up(second * output) + head[layout.VALUE_OUTPUT + 1, 0]
    d_value = np.float32(1 / (1 + np.exp(-max(-_MAX_VALUE, min(value, _MAX_VALUE)))) - target)

    add_to_row(d_head, layout.VALUE_OUTPUT, second * d_value)
    d_head[layout.VALUE_OUTPUT + 1, 0] += d_value
    d_second = through_relu(output * d_value, second, _NO_CLIPPING)
    _layer_backward(head, d_head, layout.VALUE_SECOND, work.hidden, work.d_hidden, d_second)
    _first_layer_backward(head, d_head, layout.VALUE_FIRST, work)
    return d_value


@_compiled
def _softmax_loss(logits: Array, best: int) -> float:
    """Return the best move's surprisal, and replace the logits by their derivatives."""
    max_logit, best_logit, total = logits[0], logits[best], np.float32(0)
    for logit in logits:
        max_logit = max(max_logit, logit)
    for move, logit in enumerate(logits):
        logits[move] = np.exp(logit - max_logit) if logit - max_logit > _NEGLIGIBLE_LOGIT else 0
        total += logits[move]
    for move, odds in enumerate(logits):
        logits[move] = POLICY_LOSS_WEIGHT * (odds / total - (move == best))
    return np.log(total) + max_logit - best_logit


@_compiled
def _learn_policy(
    head: Array, d_head: Array, moves: Array, best: int, work: Workspace
) -> tuple[float, Row, Row]:
    """Do as `_learn_value`, and fill in `d_logits`. Return the surprisal and the policy's rows."""
    _first_layer_forward(head, layout.POLICY_FIRST, work)
    for_features = _layer_forward(head, layout.POLICY_FEATURES, work.hidden, NARROW)
    for_context = _layer_forward(head, layout.POLICY_CONTEXT, work.hidden, NARROW)
    for index, cell in enumerate(moves):
        products = for_features * read_row(work.features, cell)
        work.d_logits[index] = add_up(products + for_context * read_row(work.contexts, cell))
    surprisal = _softmax_loss(work.d_logits[: len(moves)], best)

    d_for_features, d_for_context = zero_row(), zero_row()
    for index, cell in enumerate(moves):
        d_for_features += read_row(work.features, cell) * work.d_logits[index]
        d_for_context += read_row(work.contexts, cell) * work.d_logits[index]
    hidden, d_hidden = work.hidden, work.d_hidden
    _layer_backward(head, d_head, layout.POLICY_FEATURES, hidden, d_hidden, d_for_features)
    _layer_backward(head, d_head, layout.POLICY_CONTEXT, hidden, d_hidden, d_for_context)
    _first_layer_backward(head, d_head, layout.POLICY_FIRST, work)
    return surprisal, for_features, for_context


@_compiled
def _clear(cells: Array, work: Workspace) -> None:
    for index, cell in enumerate(cells):
        write_row(work.features, cell, zero_row())
        write_row(work.contexts, cell, zero_row())
        work.d_logits[index] = 0
    write_row(work.d_sums, _FEATURE_SUM, zero_row())
    write_row(work.d_sums, _CONTEXT_SUM, zero_row())


@njit(fastmath=True, error_model="numpy", _nrt=False)
def add_gradient(
    tables: Array,
    d_tables: Array,
    positions: Array,
    all_cells: Array,
    all_shapes: Array,
    swap_colours: Array,
    work: Workspace,
) -> tuple[float, float]:
    """Add the positions' gradient to `d_tables`, which has a table for each game.

    Return the sums of the chance's squared error and of the best move's surprisal. Gomoku is the
    same game with the colours swapped, so a position may be learnt either way.
    """
    squared_errors = surprisals = 0.0
    for position, may_swap in zip(positions, swap_colours):  # noqa: B905 (Numba has no `strict`)
        swaps = may_swap and not position.renju
        cells = all_cells[position.start : position.start + position.cells]
        for index in range(position.cells):
            shapes = np.int64(all_shapes[position.start + index])
            work.shapes[index] = shapes >> 16 | (shapes & 0xFFFF) << 16 if swaps else shapes
        weights, d_weights = tables[position.renju], d_tables[position.renju]
        first_row = layout.FIRST_HEAD + (position.side ^ swaps) * layout.HEAD_ROWS
        head, d_head = weights[first_row:], d_weights[first_row:]

        _cells_forward(weights, cells, work)
        squared_errors += _learn_value(head, d_head, position.chance, work) ** 2
        for_features, for_context = zero_row(), zero_row()
        if position.best != NO_BEST_MOVE:
            surprisal, for_features, for_context = _learn_policy(
                head, d_head, cells[: position.moves], position.best, work
            )
            surprisals += surprisal
        _cells_backward(weights, d_weights, cells, work, for_features, for_context)
        _clear(cells, work)
    return squared_errors, surprisals
