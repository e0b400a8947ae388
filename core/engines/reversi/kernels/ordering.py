"""Trying the likeliest move first, which is what makes alpha-beta quick.

A list of moves is a word for each: its promise times 64, plus its square.
"""

import numpy as np

from core.engines.compiler.cdata import to_signed
from core.engines.compiler.intrinsics import popcount, select
from core.engines.compiler.kernel import Words, inline
from core.engines.compiler.vectors import broadcast, constant_table, reduce_or
from core.engines.reversi.kernels.moves import axis_shifts, legal_moves

CORNERS = to_signed(0x8100000000000081)
TOP_PRIORITY = 1 << 24  # More promise than any move has by itself.
_INNER = 0x007E7E7E7E7E7E00
_QUARTER = np.array([[9, 2, 8, 6], [2, 0, 3, 4], [8, 3, 7, 5], [6, 4, 5, 5]], np.int64)
#: How good a square usually is.
square_value = constant_table("square_worth", np.pad(_QUARTER, (0, 4), "symmetric").ravel(), int)


@inline
def weighted_mobility(own: int, other: int) -> int:
    """How many moves the mover has, with a corner counting twice."""
    moves = legal_moves(own, other)
    return popcount(moves) + popcount(moves & CORNERS)


@inline
def potential_mobility(own: int, other: int) -> int:
    """The empty squares beside the other's inner discs, where the mover may come to have moves."""
    inner = broadcast(other & _INNER)
    return popcount(
        reduce_or((inner << axis_shifts(0)) | (inner >> axis_shifts(0))) & ~(own | other)
    )


@inline
def pick_next_move(moves: Words, done: int, length: int) -> int:
    """Bring the best of those not yet done to the front of them. Most lists are never finished."""
    best, place = moves[done], done
    for at in range(done + 1, length):
        place = select(moves[at] > best, at, place)
        best = max(best, moves[at])
    moves[place], moves[done] = moves[done], best
    return best & 63
