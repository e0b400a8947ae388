"""The stones, kept once for each direction, so that every line of the board is one word.

A point takes two bits of its line: 0 if it is empty, a stone's side plus one, or `OFF_BOARD`.
A window is a line shifted so that one cell is its sixth point, with `REACH` points on either side.
"""

import numpy as np

from core.engines.compiler.kernel import inline
from core.engines.compiler.tables import constant_table
from core.engines.k_in_a_row.kernels.constants import (
    DIRECTIONS,
    LINES_PER_DIRECTION,
    REACH,
    STRIDE,
    STRIDE_BITS,
)
from core.engines.k_in_a_row.kernels.shapes import in_direction, shape_in
from core.engines.k_in_a_row.kernels.state import Searcher

OFF_BOARD = 3
#: Where a window's own cell is.
MIDDLE_BIT = 2 * REACH
_POINT_MASK = 3
#: The lower bit of each point in a window, but for the middle one.
_NEIGHBOUR_BITS = int("01" * REACH + "00" + "01" * REACH, 2)
#: From a cell to the next: across, down, and along the two diagonals.
_step_of = constant_table("steps", np.array([1, STRIDE, STRIDE + 1, 1 - STRIDE], np.int8), int)


@inline
def column_of(cell: int) -> int:
    return cell & (STRIDE - 1)


@inline
def row_of(cell: int) -> int:
    return cell >> STRIDE_BITS


@inline
def locate(cell: int, direction: int) -> tuple[int, int]:
    """Return the index of the cell's line in this direction, and the cell's first bit in it."""
    x, y = column_of(cell), row_of(cell)
    if direction == 0:
        return y, 2 * x
    if direction == 1:
        return LINES_PER_DIRECTION + x, 2 * y
    if direction == 2:
        return 2 * LINES_PER_DIRECTION + STRIDE + x - y, 2 * x
    return 3 * LINES_PER_DIRECTION + x + y, 2 * x


@inline
def toggle(searcher: Searcher, cell: int, content: int) -> None:
    """Xor a point's two bits with `content`, in all four of its lines."""
    for direction in range(DIRECTIONS):
        line, shift = locate(cell, direction)
        searcher.lines[line] ^= content << shift


@inline
def toggle_stone(searcher: Searcher, cell: int, side: int) -> None:
    """Add or remove a stone in the lines only. The stored shapes and threats do not follow."""
    toggle(searcher, cell, side + 1)


@inline
def window_around(stones: int, shift: int) -> int:
    """Return the window of the point that begins at this bit of a line."""
    return stones >> (shift - MIDDLE_BIT)


@inline
def window_at(searcher: Searcher, cell: int, direction: int) -> int:
    line, shift = locate(cell, direction)
    return window_around(searcher.lines[line], shift)


@inline
def empty_in(window: int) -> int:
    """Return a bit for each empty point around the middle. `neighbour` gives a bit's cell."""
    return ~(window | window >> 1) & _NEIGHBOUR_BITS


@inline
def neighbour(cell: int, direction: int, bit: int) -> int:
    """Return the cell that this bit of a cell's window stands for."""
    return cell + ((bit >> 1) - REACH) * _step_of(direction)


@inline
def with_stone(window: int, bit: int, side: int) -> int:
    """Return the window with a stone on the empty point at this bit."""
    return window | (side + 1) << bit


@inline
def is_empty(searcher: Searcher, cell: int) -> bool:
    return ((window_at(searcher, cell, 0) >> MIDDLE_BIT) & _POINT_MASK) == 0


@inline
def read_shapes(searcher: Searcher, side: int, cell: int) -> int:
    """Return a side's shapes at a cell from the lines, so that toggled stones count too."""
    shapes = 0
    for direction in range(DIRECTIONS):
        shape = shape_in(window_at(searcher, cell, direction), side, searcher.rules[side])
        shapes |= in_direction(shape, direction)
    return shapes


@inline
def are_in_line(cell: int, other: int) -> bool:
    """Return whether two cells are on one line, and near enough to be in one five."""
    dx, dy = abs(column_of(cell) - column_of(other)), abs(row_of(cell) - row_of(other))
    return max(dx, dy) < REACH and (dx == dy or dx * dy == 0)
