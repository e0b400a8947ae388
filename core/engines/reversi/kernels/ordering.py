"""Trying the likeliest move first, which is what makes alpha-beta quick.

A list of moves is a word for each: its promise times 64, plus its square.
"""

import numpy as np

from core.engines.compiler.instructions import count, either
from core.engines.compiler.kernel import Words, inline
from core.engines.compiler.record import signed
from core.engines.compiler.vectors import in_any_lane, lanes, table
from core.engines.reversi.kernels.moves import legal_moves, steps

CORNERS = signed(0x8100000000000081)
FIRST = 1 << 24  # More promise than any move has by itself.
_INNER = 0x007E7E7E7E7E7E00
_QUARTER = np.array([[9, 2, 8, 6], [2, 0, 3, 4], [8, 3, 7, 5], [6, 4, 5, 5]], np.int64)
#: How good a square usually is.
square_worth = table("square_worth", np.pad(_QUARTER, (0, 4), "symmetric").ravel(), int)


@inline
def replies(own: int, other: int) -> int:
    """How many moves the mover has, with a corner counting twice."""
    moves = legal_moves(own, other)
    return count(moves) + count(moves & CORNERS)


@inline
def openings(own: int, other: int) -> int:
    """The empty squares beside the other's inner discs, where the mover may come to have moves."""
    inner = lanes(other & _INNER)
    return count(in_any_lane((inner << steps(0)) | (inner >> steps(0))) & ~(own | other))


@inline
def take_best(moves: Words, done: int, length: int) -> int:
    """Bring the best of those not yet done to the front of them. Most lists are never finished."""
    best, place = moves[done], done
    for at in range(done + 1, length):
        place = either(moves[at] > best, at, place)
        best = max(best, moves[at])
    moves[place], moves[done] = moves[done], best
    return best & 63
