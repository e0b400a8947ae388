"""The solver for the last few empty squares, where most nodes are, and where no bookkeeping pays.

Moves are ordered by parity: who moves first in a region with an odd number of empty squares tends
to move last there too. The regions are the board's quadrants, and `odd` is those that are odd.
"""

import numpy as np

from core.engines.compiler.intrinsics import popcount, select, trailing_zeros
from core.engines.compiler.kernel import inline, kernel
from core.engines.compiler.tables import constant_table
from core.engines.reversi.kernels.last_square import solve_1
from core.engines.reversi.kernels.moves import final_score, flips, legal_moves, play
from core.engines.reversi.kernels.ordering import CORNERS
from core.engines.reversi.kernels.stability import stability_bound
from core.engines.reversi.kernels.state import Searcher

#: The most empty squares that this solver takes.
LAST_SQUARES = 5
WORST_SCORE = -65  # Below every score.
_A1_QUADRANT = 0x0F0F0F0F
_QUADRANT_BITS = 32 | 4  # Of a square's number: in the lower half, and in the right half.
quadrant_of = constant_table(
    "quadrants",
    np.array([_A1_QUADRANT << (square & _QUADRANT_BITS) for square in range(64)], np.uint64),
    int,
)


@inline
def odd_quadrants(empty: int) -> int:
    """Return all squares of the quadrants that have an odd number of empty ones."""
    odd = 0
    for corner in (0, 7, 56, 63):
        quadrant = quadrant_of(corner)
        odd |= quadrant if popcount(empty & quadrant) & 1 else 0
    return odd


@inline
def solve_last_squares(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, empties: int
) -> int:
    """Solve from two to `LAST_SQUARES` empty squares.

    Each number has its own copy of the code, whose branches the processor predicts separately.
    """
    searcher.nodes += 1
    if empties == 5:
        return _solve_5(searcher, own, other, alpha, odd)
    if empties == 4:
        return _solve_4(searcher, own, other, alpha, odd)
    if empties == 3:
        return _solve_3(searcher, own, other, alpha, odd)
    return _solve_2(own, other, alpha)


@kernel
def _solve_5(searcher: Searcher, own: int, other: int, alpha: int, odd: int) -> int:
    return _solve_by_parity(searcher, own, other, alpha, odd, 5)


@kernel
def _solve_4(searcher: Searcher, own: int, other: int, alpha: int, odd: int) -> int:
    return _solve_by_parity(searcher, own, other, alpha, odd, 4)


@kernel
def _solve_3(searcher: Searcher, own: int, other: int, alpha: int, odd: int) -> int:
    return _solve_by_parity(searcher, own, other, alpha, odd, 3)


@inline
def _solve_by_parity(
    searcher: Searcher, own: int, other: int, alpha: int, odd: int, empties: int
) -> int:
    """Solve three or more empty squares, with no list of moves and no table."""
    best, moves = WORST_SCORE, legal_moves(own, other)
    upper = stability_bound(own, other, alpha)
    if upper <= alpha:
        return upper
    if not moves:
        if not legal_moves(other, own):
            return final_score(own, other)
        return -solve_last_squares(searcher, other, own, -alpha - 1, odd, empties)
    while moves and best <= alpha:
        square = next_by_parity(moves, odd)
        moves ^= 1 << square
        next_own, next_other = play(square, own, other)
        next_odd, left = odd ^ quadrant_of(square), empties - 1
        score = -solve_last_squares(searcher, next_own, next_other, -alpha - 1, next_odd, left)
        best = max(best, score)
    return best


@inline
def _solve_2(own: int, other: int, alpha: int) -> int:
    empty = ~(own | other)
    a, b = trailing_zeros(empty), trailing_zeros(empty & (empty - 1))
    best = _best_of_2(own, other, alpha, a, b)
    if best != WORST_SCORE:
        return best
    best = _best_of_2(other, own, -alpha - 1, a, b)
    return -best if best != WORST_SCORE else final_score(own, other)


@inline
def _best_of_2(own: int, other: int, alpha: int, a: int, b: int) -> int:
    """Return a bound on the better move's score, or `WORST_SCORE` if neither square is a move."""
    flips_a, flips_b = flips(a, own, other), flips(b, own, other)
    if not flips_a | flips_b:
        return WORST_SCORE
    # Which of them is legal cannot be predicted, so there is no branch on that.
    flipped, last = select(flips_a != 0, flips_a, flips_b), select(flips_a != 0, b, a)
    best = -solve_1(other ^ flipped, -alpha - 1, last)
    if (best > alpha) | (flips_a == 0) | (flips_b == 0):
        return best
    return max(best, -solve_1(other ^ flips_b, -alpha - 1, a))


@inline
def next_by_parity(moves: int, odd: int) -> int:
    """Return one of the moves: in an odd quadrant if possible, and of those a corner."""
    moves = select((moves & odd) != 0, moves & odd, moves)
    return trailing_zeros(select((moves & CORNERS) != 0, moves & CORNERS, moves))
