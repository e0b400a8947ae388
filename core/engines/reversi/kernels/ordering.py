"""Move ordering. Trying the likeliest move first is what makes alpha-beta quick.

A move list has one word for each move: its priority, and below that six bits for its square. So
comparing two words compares their priorities.
"""

import numpy as np

from core.engines.compiler.cdata import to_signed
from core.engines.compiler.constants import NO_MOVE
from core.engines.compiler.intrinsics import popcount, select
from core.engines.compiler.kernel import Words, inline
from core.engines.compiler.tables import constant_table
from core.engines.compiler.vectors import broadcast, reduce_or
from core.engines.reversi.kernels.moves import axis_shifts, legal_moves

CORNERS = to_signed(0x8100000000000081)
TOP_PRIORITY = 1 << 24  # More than any move gets on its merits.
_INNER_SQUARES = 0x007E7E7E7E7E7E00
_QUADRANT_VALUES = np.array([[9, 2, 8, 6], [2, 0, 3, 4], [8, 3, 7, 5], [6, 4, 5, 5]], np.int64)
#: How good a square usually is.
square_value = constant_table(
    "square_values", np.pad(_QUADRANT_VALUES, (0, 4), "symmetric").ravel(), int
)


@inline
def pack_move(priority: int, square: int) -> int:
    return priority * 64 + square


@inline
def square_of(move: int) -> int:
    return move & 63


@inline
def is_among(tt_move: int, legal: int) -> bool:
    """Return whether the table's move is legal. After a hash collision it may not be."""
    return tt_move != NO_MOVE and ((legal >> tt_move) & 1) != 0


@inline
def weighted_mobility(own: int, other: int) -> int:
    return count_moves(legal_moves(own, other))


@inline
def count_moves(moves: int) -> int:
    """Count the moves of a bitboard, with a corner counting twice."""
    return popcount(moves) + popcount(moves & CORNERS)


@inline
def potential_mobility(own: int, other: int) -> int:
    """Count the empty squares beside the other's inner discs, where the mover may get moves."""
    inner, shift = broadcast(other & _INNER_SQUARES), axis_shifts(0)
    return popcount(reduce_or((inner << shift) | (inner >> shift)) & ~(own | other))


@inline
def pick_next_move(moves: Words, start: int, end: int) -> int:
    """Swap the best of `moves[start:end]` to `start`, and return its square.

    This is one step of a selection sort, since a cutoff ends most lists early.
    """
    best, best_index = moves[start], start
    for index in range(start + 1, end):
        best_index = select(moves[index] > best, index, best_index)
        best = max(best, moves[index])
    moves[best_index], moves[start] = moves[start], best
    return square_of(best)
