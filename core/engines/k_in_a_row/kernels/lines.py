"""The stones, kept four times over, so that every line of the board is one word."""

import numpy as np

from core.engines.compiler.kernel import inline
from core.engines.compiler.vectors import constant_table
from core.engines.k_in_a_row.kernels.shapes import shape_in
from core.engines.k_in_a_row.kernels.state import REACH, STRIDE, Searcher

#: Across, down, and the two diagonals.
step_of = constant_table("steps", np.array([1, STRIDE, STRIDE + 1, 1 - STRIDE], np.int8), int)
_LOW_BITS = int("01" * REACH + "00" + "01" * REACH, 2)


@inline
def place_on(cell: int, direction: int) -> tuple[int, int]:
    """Which line, and how far along it in bits."""
    x, y = cell & STRIDE - 1, cell >> 5
    if direction == 0:
        return y, 2 * x
    if direction == 1:
        return 64 + x, 2 * y
    if direction == 2:
        return 128 + STRIDE + x - y, 2 * x
    return 192 + x + y, 2 * x


@inline
def toggle(searcher: Searcher, cell: int, content: int) -> None:
    """Adds or removes a black stone (1), a white one (2) or the world beyond the edge (3)."""
    for direction in range(4):
        line, shift = place_on(cell, direction)
        searcher.lines[line] ^= content << shift


@inline
def window_at(searcher: Searcher, cell: int, direction: int) -> int:
    line, shift = place_on(cell, direction)
    return searcher.lines[line] >> shift - 2 * REACH


@inline
def empty_in(window: int) -> int:
    """A bit for each empty point within reach. `neighbour` says which cell it stands for."""
    return ~(window | window >> 1) & _LOW_BITS


@inline
def neighbour(cell: int, direction: int, bit: int) -> int:
    return cell + ((bit >> 1) - REACH) * step_of(direction)


@inline
def is_empty(searcher: Searcher, cell: int) -> bool:
    return not window_at(searcher, cell, 0) >> 2 * REACH & 3


@inline
def shapes_now(searcher: Searcher, side: int, cell: int) -> int:
    """Read afresh, so that it counts stones that have only been toggled."""
    made = 0
    for direction in range(4):
        shape = shape_in(window_at(searcher, cell, direction), side, searcher.rules[side])
        made |= shape << 4 * direction
    return made


@inline
def are_in_line(cell: int, other: int) -> bool:
    """And near enough to be in one five."""
    across, down = abs((cell & STRIDE - 1) - (other & STRIDE - 1)), abs((cell >> 5) - (other >> 5))
    return max(across, down) < REACH and (across == down or across * down == 0)
