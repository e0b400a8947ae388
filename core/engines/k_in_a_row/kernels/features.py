"""The network's first two layers, which describe each cell, and their sums over the board."""

from typing import Any

from llvmlite import ir

from core.engines.compiler.intrinsics import (
    WORD,
    Builder,
    intrinsic,
    pointer_add,
    select,
    shorts_at,
    trailing_zeros,
)
from core.engines.compiler.kernel import Ints, Shorts, inline, kernel
from core.engines.compiler.rows import (
    Row,
    clipped_relu,
    multiply_high,
    read_row,
    saturating_add,
    write_row,
    zero_row,
)
from core.engines.k_in_a_row.kernels.constants import CELLS, MAX_POINTS, STRIDE
from core.engines.k_in_a_row.kernels.layout import (
    CONTEXT_REACH,
    CONTEXT_ROWS,
    FEATURE_ROWS,
    GATE_BITS,
    GATE_ROWS,
    MAX_FEATURE,
)
from core.engines.k_in_a_row.kernels.moves import SCAN_CELLS, SCAN_START, add_active, move_list
from core.engines.k_in_a_row.kernels.shapes import TWO_OR_MORE, is_active, is_live, shape_pairs
from core.engines.k_in_a_row.kernels.state import Searcher

#: The rows of `Searcher.board_sums`.
_FEATURE_SUM, _CONTEXT_SUM = range(2)
_OFF_BOARD_CELL = 0  # Its context is always zero.


@kernel
def forget_features(searcher: Searcher) -> None:
    """Start again from a board without features, since the weights may be others now."""
    for cell in range(CELLS):
        searcher.feature_shapes[cell] = 0
        write_row(searcher.features, cell, zero_row())
    for part in range(CELLS // SCAN_CELLS):
        write_row(searcher.partial_sums, part, zero_row())
    searcher.described_key = ~searcher.key


@inline
def describe_position(searcher: Searcher) -> None:
    """Bring the features, the contexts and their sums up to date."""
    if searcher.described_key != searcher.key:
        searcher.described_key = searcher.key
        _update_features(searcher)
        _compute_contexts(searcher)


@inline
def context_of(searcher: Searcher, cell: int) -> Row:
    """Return a cell's context, which is zero unless the cell is active."""
    has_context = is_active(searcher.shapes[cell])
    return read_row(searcher.contexts, select(has_context, cell, _OFF_BOARD_CELL))


@kernel
def _update_features(searcher: Searcher) -> None:
    """Recompute the cells whose shapes have changed since the last time, and correct the sum.

    It is kept in parts of 40 cells or fewer, since only the sum of so few is sure to fit.
    """
    weights, total = shorts_at(searcher.weights), zero_row()
    for start in range(SCAN_START, SCAN_START + searcher.height * STRIDE, SCAN_CELLS):
        part = read_row(searcher.partial_sums, start // SCAN_CELLS)
        changed = _changed_cells(searcher.shapes, searcher.feature_shapes, start)
        while changed:
            cell = start + trailing_zeros(changed)
            # The row for dead lines is all zeros. So a larger board does not change the value.
            shapes = select(is_live(searcher.shapes[cell]), searcher.shapes[cell], 0)
            features = clipped_relu(_sum_of_rows(weights, FEATURE_ROWS, shapes), MAX_FEATURE)
            part += features - read_row(searcher.features, cell)
            write_row(searcher.features, cell, features)
            searcher.feature_shapes[cell] = shapes
            changed &= changed - 1
        write_row(searcher.partial_sums, start // SCAN_CELLS, part)
        total = saturating_add(total, part)
    write_row(searcher.board_sums, _FEATURE_SUM, total)


@kernel
def _compute_contexts(searcher: Searcher) -> None:
    """Compute every active cell's context afresh. A move changes nearly all of them."""
    weights, total = shorts_at(searcher.weights), zero_row()
    cells = pointer_add(move_list(searcher), MAX_POINTS)  # The next ply's list is free.
    for index in range(add_active(searcher, cells, 0)):
        cell = cells[index]
        across, down, falling, rising = shape_pairs(searcher.shapes[cell])
        context = _sum_of_rows(weights, CONTEXT_ROWS, searcher.shapes[cell])
        context = saturating_add(context, _gated_neighbours(searcher, cell, 1, across))
        context = saturating_add(context, _gated_neighbours(searcher, cell, STRIDE, down))
        context = saturating_add(context, _gated_neighbours(searcher, cell, STRIDE + 1, falling))
        context = saturating_add(context, _gated_neighbours(searcher, cell, STRIDE - 1, rising))
        context = clipped_relu(context, MAX_FEATURE)
        write_row(searcher.contexts, cell, context)
        total = saturating_add(total, context)  # A crowded 20x20 board can reach the limit.
    write_row(searcher.board_sums, _CONTEXT_SUM, total)


@inline
def _gated_neighbours(searcher: Searcher, cell: int, step: int, shape_pair: int) -> Row:
    """Return the sum of the neighbours' features on one line, times the gate of its shapes."""
    total = zero_row()
    for distance in range(1, CONTEXT_REACH + 1):
        total += read_row(searcher.features, cell + distance * step)
        total += read_row(searcher.features, cell - distance * step)
    gate = read_row(shorts_at(searcher.weights), GATE_ROWS + shape_pair)
    return multiply_high(total << (16 - GATE_BITS), gate)


@inline
def _sum_of_rows(weights: Shorts, block: int, shapes: int) -> Row:
    """Return the sum of a block's rows for a cell's four pairs of shapes."""
    across, down, falling, rising = shape_pairs(shapes)
    straight = read_row(weights, block + across) + read_row(weights, block + down)
    return straight + read_row(weights, block + falling) + read_row(weights, block + rising)


@intrinsic
def _changed_cells(builder: Builder, shapes: Ints, feature_shapes: Ints, start: int) -> int:
    """Return a bit for each of the 64 cells from `start` whose features are out of date."""
    vector = ir.VectorType(ir.IntType(32), SCAN_CELLS)

    def read(values: Any) -> Any:
        address = builder.bitcast(builder.gep(values, [start]), vector.as_pointer())
        return builder.load(address, align=4)

    present = read(shapes)
    live = builder.icmp_unsigned("!=", builder.and_(present, vector(TWO_OR_MORE)), vector(None))
    wanted = builder.select(live, present, vector(None))
    return builder.bitcast(builder.icmp_unsigned("!=", wanted, read(feature_shapes)), WORD)
