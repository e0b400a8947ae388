"""Stable discs, which can never be flipped and so limit the other side's score."""

import numpy as np

from core.engines.compiler.intrinsics import popcount
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.tables import constant_table
from core.engines.compiler.vectors import Lanes, broadcast, reduce_and
from core.engines.reversi.kernels.moves import axis_shifts

_A, _H = 0x0101010101010101, 0x8080808080808080  # Columns.
_ROWS_1_AND_8 = 0xFF000000000000FF
_EDGES = _A | _H | _ROWS_1_AND_8

#: For each axis, the squares at the ends of its lines.
_line_ends = constant_table(
    "line_ends", np.array([[_A | _H, _ROWS_1_AND_8, _EDGES, _EDGES]], np.uint64), Lanes
)
#: For each axis, where a shift up, or down, lands only by wrapping round.
_wrapped_up = constant_table("wrapped_up", np.array([[_A, 0, _A, _H]], np.uint64), Lanes)
_wrapped_down = constant_table("wrapped_down", np.array([[_H, 0, _H, _A]], np.uint64), Lanes)


@inline
def stability_bound(own: int, other: int, alpha: int, empties: int) -> int:
    """Return an upper bound on the mover's score: 64, unless it may be as low as `alpha`."""
    # With many squares empty, few discs are stable, and only a high `alpha` is worth the try.
    if alpha < 2 * empties or 64 - 2 * popcount(other) > alpha:
        return 64
    return 64 - 2 * popcount(stable_discs(other, ~(own | other)))


@kernel
def stable_discs(discs: int, empty: int) -> int:
    """Return those of one side's discs that are safe on all four axes.

    A disc is safe on an axis if that line is full, or ends at it, or has a stable disc beside it.
    """
    shift, safe = axis_shifts(0), _full_lines(empty) | _line_ends(0)
    stable, previous = reduce_and(safe) & discs, 0
    while stable != previous:
        previous = stable
        beside_stable = (broadcast(stable) << shift) | (broadcast(stable) >> shift)
        stable = reduce_and(safe | beside_stable) & discs
    return stable


@inline
def _full_lines(empty: int) -> Lanes:
    """Return, for each axis, the squares of the lines that have no empty square."""
    # The empty squares are smeared along each line, twice as far each time. What is left is full.
    shift, up, down = axis_shifts(0), broadcast(empty), broadcast(empty)
    mask_up, mask_down = _wrapped_up(0) ^ -1, _wrapped_down(0) ^ -1
    for _ in range(3):
        up |= (up << shift) & mask_up
        down |= (down >> shift) & mask_down
        mask_up &= mask_up << shift
        mask_down &= mask_down >> shift
        shift += shift
    return (up | down) ^ -1
